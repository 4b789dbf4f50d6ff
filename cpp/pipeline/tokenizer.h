#pragma once

#include <memory>

#include "core/stage.h"
#include "core/vocabulary.h"
#include "decoders/decoder.h"
#include "kernels/bin_kernel.h"
#include "kernels/byte_kernel.h"
#include "normalizers/clean.h"
#include "pipeline/chunking.h"
#include "pipeline/facts.h"

namespace scitok {

// The capitals that no stage before the model acts on, and that cannot be miswritten. One scan shows that a
// sequence has only these, and spares it a scan by each stage.
struct PlainLetters {
  ByteSet others;
  const Encoder* model;
};

// What `build` makes of a Spec: the stages, and the facts that go with them.
struct Tokenizer : Facts {
  // On the heap, since stages refer to it.
  std::unique_ptr<const Vocabulary> vocabulary;
  // One of these two is set.
  EncoderPtr encoder;
  std::optional<BinKernel> bins;
  DecoderPtr decoder;
  // The `clean` option. Null unless the kind is DNA, RNA or protein.
  std::unique_ptr<const Cleaner> cleaner;
  // The bytes that may be lost for how they are written. pipeline/misfits.cpp finds them at the first loss.
  mutable std::optional<ByteSet> miswrittenBytes;
  // The bytes that may change the tokens around them. Absent unless a token can span several letters.
  std::optional<ByteSet> layoutBytes;

  Kind kind = Kind::kText;
  // The model was trained on residues or k-mers with spaces between them.
  bool needsSpaces = false;
  // A letter means one thing in upper case and another in lower case.
  bool caseMatters = false;
  // Advice on how to write input for a model whose tokens are no plain residues; else empty.
  std::string spelling;
  // Absent if the input must be tokenized whole.
  std::optional<Chunking> chunking;
  std::optional<PlainLetters> plainLetters;
  // Present if a text of these letters gets their ids, one for one.
  std::optional<ByteKernel> letterIds;
};

// Leaves out framing, padding and masks, unless `keepsSpecialTokens`. Throws for an id that has no token.
std::string decode(const Tokenizer& tokenizer, std::span<const Id> ids, bool keepsSpecialTokens);

}  // namespace scitok
