#pragma once

#include "core/vocabulary.h"
#include "formats/sentencepiece.h"
#include "models/bpe/merge_table.h"

// A SentencePiece model lists no merges: any two tokens merge if together they spell a piece, the piece with
// the best score first. The two libraries break ties differently.
namespace scitok {

// Throws for a repeated piece.
void fillVocabulary(const SentencePieceModel& model, Vocabulary& vocabulary);

// As transformers converts them: of equal scores, the longer left half first.
std::vector<Merge> convertedMerges(const SentencePieceModel& model, const TokenMap& tokens);
// As SentencePiece runs them: of equal scores, the leftmost first.
std::vector<Merge> nativeMerges(const SentencePieceModel& model, const TokenMap& tokens);

}  // namespace scitok
