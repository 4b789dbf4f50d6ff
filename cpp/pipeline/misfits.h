#pragma once

#include "pipeline/sequence.h"

// Tests for input that the model can read, but that is not written as the model's was.
namespace scitok {

// `findWrongForm`, `findMisreadLayout` and `splitsIntoKmers` look no further than this.
inline constexpr size_t kKmerSampleSize = 512;

// Whether the values are given as TPM, and are counts or logarithms.
bool hasWrongUnit(const Input& input);

// The start of a FASTA or FASTQ title, or of a protein in three-letter codes.
std::optional<Notice> findWrongForm(const Tokenizer& tokenizer, std::string_view text);

// A closing stop that the model has a token for, and so takes for a gap or a residue.
std::optional<Notice> findMisreadStop(const Tokenizer& tokenizer, std::string_view text);

// White space, numbering or a protein's lower case that is not lost, but gives other tokens than the plain
// sequence has: a line end shifts the k-mers after it, and keeps BPE from merging across it.
std::optional<Notice> findMisreadLayout(const Tokenizer& tokenizer, std::string_view text);

// Whether the text is overlapping k-mers with white space between them, and the model cuts a sequence itself.
// Its own k-mers, as `spans` show them, are known from fewer words. With no `spans`, any might be its own.
bool splitsIntoKmers(const Tokenizer& tokenizer, std::string_view text,
                     std::optional<std::span<const Span>> spans);

// The `lostSize` of a row that may be miswritten.
inline constexpr uint32_t kSuspectRow = UINT32_MAX;

// False if no notice of this input could refuse it. It needs no offsets, and spares sound input, and input
// that merely has an N or a rare atom, the search for notices. `hasLoss` is whether the stages counted any.
bool mayBeMiswritten(const Tokenizer& tokenizer, const Request& request, const Input& input, uint32_t size,
                     bool hasLoss);

}  // namespace scitok
