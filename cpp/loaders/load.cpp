#include "loaders/loaders.h"
#include "presets/presets.h"

namespace scitok {
namespace {

struct Preset {
  std::string_view name;
  Tokenizer (*generate)(Options&);            // null if it needs files
  Tokenizer (*load)(const Files&, Options&);  // null if it takes none
};

// js/src/presets.ts describes the same names.
constexpr std::array<Preset, 13> kPresets{{
    {"nucel", makeNucel, loadNucel},
    {"omnigenome-kmer", makeOmniGenomeKmer, loadOmniGenomeKmer},
    {"omnigenome", makeOmniGenome, nullptr},
    {"nucleotide-transformer-v2", makeNucleotideTransformer, nullptr},
    {"dnabert", makeDnabert, nullptr},
    {"esm2", makeEsm2, nullptr},
    {"protbert", makeProtbert, nullptr},
    {"smiles", makeSmiles, nullptr},
    {"tagged-text", makeTaggedText, nullptr},
    {"naturelm-8x7b", nullptr, loadNatureLm8x7B},
    {"naturelm-1b", nullptr, loadNatureLm1B},
    {"binned", makeBinned, nullptr},
    {"bulkrnabert", makeBulkRnaBert, nullptr},
}};

Tokenizer build(std::string_view name, const Files* files, Options& options) {
  if (name.empty() && files != nullptr) return loadFolder(*files, options);
  for (const Preset& preset : kPresets) {
    if (preset.name != name) continue;
    if (files != nullptr && preset.load != nullptr) return preset.load(*files, options);
    if (files == nullptr && preset.generate != nullptr) return preset.generate(options);
    fail(ErrorCode::kInvalidArgument,
         {"the preset ", name,
          files != nullptr ? " takes no files" : " needs the option from, which says where its files are"});
  }
  fail(ErrorCode::kInvalidArgument, {"there is no preset ", quote(name)});
}

}  // namespace

Tokenizer load(std::string_view preset, const Files* files, const Json& options) {
  Options unread(options);
  Tokenizer tokenizer = build(preset, files, unread);
  if (const Json kind = unread["kind"]) {
    const auto* name = std::ranges::find(kKindNames, kind.string());
    if (name == kKindNames.end() || (*name == "expression") != tokenizer.bins.has_value()) {
      kind.reject(
          {quote(kind.string()), " does not fit a tokenizer of ", tokenizer.bins ? "numbers" : "text"});
    }
    tokenizer.kind = static_cast<Kind>(name - kKindNames.begin());
  }
  unread.rejectUnread();
  return tokenizer;
}

}  // namespace scitok
