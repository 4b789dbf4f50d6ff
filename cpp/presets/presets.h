#pragma once

#include "loaders/files.h"
#include "loaders/options.h"
#include "pipeline/tokenizer.h"

// Tokenizers whose vocabulary follows from a rule. Users keep their ids, so no list here may ever change.
namespace scitok {

Tokenizer makeNucel(Options& options);
Tokenizer makeOmniGenomeKmer(Options& options);
Tokenizer loadOmniGenomeKmer(const Files& files, Options& options);
Tokenizer makeOmniGenome(Options& options);
Tokenizer makeNucleotideTransformer(Options& options);
Tokenizer makeDnabert(Options& options);
Tokenizer makeEsm2(Options& options);
Tokenizer makeProtbert(Options& options);
Tokenizer makeSmiles(Options& options);
Tokenizer makeTaggedText(Options& options);
Tokenizer makeBinned(Options& options);
Tokenizer makeBulkRnaBert(Options& options);

}  // namespace scitok
