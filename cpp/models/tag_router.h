#pragma once

#include <array>
#include <span>

#include "core/stage.h"
#include "core/vocabulary.h"
#include "text/unicode.h"

namespace scitok {

// What a pair of tags holds.
enum class Entity : uint8_t { kMolecule, kProtein, kFormula, kDna, kDnaKmers, kRna };

struct Tag {
  std::string_view name;
  Entity entity;
};

// NatureLM 8x7B's tags. The first ten are all that 1B knows.
inline constexpr std::array<Tag, 15> kEntityTags{{
    {"mol", Entity::kMolecule},
    {"product", Entity::kMolecule},
    {"reactants", Entity::kMolecule},
    {"fragA", Entity::kMolecule},
    {"fragB", Entity::kMolecule},
    {"protein", Entity::kProtein},
    {"antibody", Entity::kProtein},
    {"material", Entity::kFormula},
    {"dna", Entity::kDna},
    {"rna", Entity::kRna},
    {"reagent", Entity::kMolecule},
    {"cf1", Entity::kFormula},
    {"cf2", Entity::kFormula},
    {"fcf", Entity::kFormula},
    {"dna6mer", Entity::kDnaKmers},
}};

struct TagGrammar {
  std::span<const Tag> tags;  // those that the vocabulary lacks are prose
  // Stripped from both ends of an entity, and with `stripsProse` of prose too.
  unicode::Predicate isPadding;
  bool stripsProse;
  // Whether a closing tag with no opening one ends an entity, or is an error.
  bool acceptsStrayClose;
};

struct Routes {
  EncoderPtr& operator[](Entity entity) { return entities[static_cast<size_t>(entity)]; }

  EncoderPtr prose;
  std::array<EncoderPtr, 6> entities;
};

// Hands the text inside each pair of tags to its entity's encoder, and the rest to the one for prose.
EncoderPtr makeTagRouter(const Vocabulary& vocabulary, const TagGrammar& grammar, Routes routes);

}  // namespace scitok
