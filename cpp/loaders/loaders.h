#pragma once

#include "loaders/files.h"
#include "loaders/options.h"
#include "spec/spec.h"

// From a model's files to a Spec. Any of these may throw FilesNeeded.
namespace scitok {

// Runs the loader for a Python class, or with no name for the class that the folder names or implies.
void loadClass(std::string_view name, const Files& files, Options& options, Spec& spec);

// A vocabulary with a token on each line, and what a config beside it adds. `file` must outlive the call.
void loadVocabulary(std::string_view file, const Files& files, Spec& spec);

using Loader = void(const Files& files, Options& options, Spec& spec);

// transformers' own classes
Loader loadBareTokenizerJson, loadGenericFast, loadBert, loadDistilBert, loadEsm, loadGpt2, loadGptNeoX,
    loadRoberta, loadLlama, loadT5;

// Classes that come with a model, and whose rule is a preset
Loader loadNucel, loadHyenaDna, loadCaduceus, loadEvo, loadGenerator, loadNucleotideTransformer3;

// Other classes that come with a model
Loader loadOmniGenomeKmers, loadMultiMoleculeRna, loadMultiMoleculeDna, loadChemformer, loadBinned,
    loadNatureLm1B, loadNatureLm8x7B;

// Where lower-casing turns one token of the vocabulary into another, has that reported in each input.
void checkLowercasing(Spec& spec);

}  // namespace scitok
