#pragma once

#include <array>
#include <span>

#include "core/stage.h"
#include "core/vocabulary.h"
#include "text/tags.h"
#include "text/unicode.h"

namespace scitok {

struct TagGrammar {
  std::span<const Tag> tags;  // those that the vocabulary lacks are prose
  // Stripped from both ends of an entity, and with `stripsProse` of prose too.
  unicode::Predicate isPadding;
  bool stripsProse;
  // Whether a closing tag with no opening one ends an entity, or is an error.
  bool acceptsStrayClose;
};

struct Routes {
  EncoderPtr prose;
  std::array<EncoderPtr, kEntityCount> entities;
};

// Hands the text inside each pair of tags to its entity's encoder, and the rest to the one for prose.
EncoderPtr makeTagRouter(const Vocabulary& vocabulary, const TagGrammar& grammar, Routes routes);

}  // namespace scitok
