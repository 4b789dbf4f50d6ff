#pragma once

#include <array>
#include <string_view>

#include "core/vocabulary.h"

namespace scitok {

enum class Kind : uint8_t { kDna, kRna, kProtein, kMolecule, kText, kExpression };

inline constexpr std::array<std::string_view, 6> kKindNames{"dna",      "rna",  "protein",
                                                            "molecule", "text", "expression"};

// What a vocabulary is for, by what its tokens look like.
Kind guessKind(const Vocabulary& vocabulary);

}  // namespace scitok
