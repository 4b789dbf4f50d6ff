#pragma once

#include "presets/generate.h"

// What the `smiles` and `tagged-text` presets share.
namespace scitok {

// <pad> <unk> <bos> <eos> <mask>, with <bos> and <eos> as the framing.
void startOwnVocabulary(Tokenizer& tokenizer);

Words elementSymbols();

// Whole atoms, bonds and ring labels, then all that is needed to spell any other bracket atom.
Words smilesTokens();
// Gives each atom its token, or spells it out.
EncoderPtr makeSmilesEncoder(TokenMap tokens, Id unknown);

}  // namespace scitok
