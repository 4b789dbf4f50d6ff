#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/stage.h"
#include "core/vocabulary.h"
#include "decoders/decoder.h"
#include "kernels/bin_kernel.h"
#include "normalizers/normalizer.h"
#include "pipeline/framing.h"
#include "pipeline/kind.h"

namespace scitok {

// In the order in which transformers adds them to a vocabulary.
enum Role : uint8_t { kBos, kEos, kUnk, kSep, kPad, kCls, kMask, kRoleCount };
inline constexpr std::array<const char*, kRoleCount> kRoleNames{"bos", "eos", "unk", "sep",
                                                                "pad", "cls", "mask"};

// What a loader or a preset makes: the stages, and the facts that go with them.
struct Tokenizer {
  Tokenizer() { specialIds.fill(kNoId); }

  // On the heap, since stages refer to it.
  std::unique_ptr<Vocabulary> vocabulary = std::make_unique<Vocabulary>();
  // One of these two is set.
  EncoderPtr encoder;
  std::optional<BinKernel> bins;
  DecoderPtr decoder = makeStepDecoder({});
  Framing framing;

  Kind kind = Kind::kText;
  std::array<Id, kRoleCount> specialIds{};
  std::optional<uint32_t> maxLength;
  bool padsLeft = false;
  bool truncatesLeft = false;
  bool takesTokenTypes = false;
  // The model was trained on residues or k-mers with spaces between them.
  bool needsSpaces = false;
  // What the user should know about how it was loaded.
  std::string warning;

  // Built when `clean` is first asked for.
  mutable NormalizerPtr cleaner;
};

// Leaves out framing, padding and masks, unless `keepsSpecialTokens`. Throws for an id that has no token.
std::string decode(const Tokenizer& tokenizer, std::span<const Id> ids, bool keepsSpecialTokens);

}  // namespace scitok
