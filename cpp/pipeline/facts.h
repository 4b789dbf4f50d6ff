#pragma once

#include <array>
#include <optional>
#include <string>

#include "pipeline/framing.h"

namespace scitok {

enum class Kind : uint8_t { kDna, kRna, kProtein, kMolecule, kText, kExpression };

inline constexpr std::array<std::string_view, 6> kKindNames{"dna",      "rna",  "protein",
                                                            "molecule", "text", "expression"};

// In the order in which transformers adds them to a vocabulary.
enum Role : uint8_t { kBos, kEos, kUnk, kSep, kPad, kCls, kMask, kRoleCount };

inline constexpr std::array<const char*, kRoleCount> kRoleNames{"bos", "eos", "unk", "sep",
                                                                "pad", "cls", "mask"};

// What a Spec states and its Tokenizer keeps as it is.
struct Facts {
  Framing framing;
  std::array<Id, kRoleCount> specialIds{kNoId, kNoId, kNoId, kNoId, kNoId, kNoId, kNoId};
  std::optional<uint32_t> maxLength;
  // How many values the model takes, if it knows them by position.
  std::optional<uint32_t> valueCount;
  bool padsLeft = false;
  bool truncatesLeft = false;
  bool takesTokenTypes = false;
};

}  // namespace scitok
