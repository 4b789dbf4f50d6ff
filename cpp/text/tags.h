#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace scitok {

// What a pair of tags holds.
enum class Entity : uint8_t { kMolecule, kProtein, kFormula, kDna, kDnaKmers, kRna };
inline constexpr size_t kEntityCount = 6;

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

}  // namespace scitok
