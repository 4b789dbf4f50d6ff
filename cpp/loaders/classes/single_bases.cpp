// The classes that give each base a token.
#include "loaders/learned.h"
#include "loaders/loaders.h"
#include "loaders/tokenizer_config.h"
#include "text/byte_spelling.h"

namespace scitok {
namespace {

void readBases(const TokenizerConfig& config, spec::Model&& model, Spec& spec) {
  config.applyAsPython(spec);
  config.requirePlainMatching(spec);
  spec.pipeline.setModel(std::move(model));
  spec.kind = Kind::kDna;
}

}  // namespace

void loadHyenaDna(const Files& files, Options& /*options*/, Spec& spec) {
  const TokenizerConfig config(files, {"[BOS]", "[SEP]", "[UNK]", "[SEP]", "[PAD]", "[CLS]", "[MASK]"});
  for (const char* token : {"[CLS]", "[SEP]", "[BOS]", "[MASK]", "[PAD]", "[RESERVED]", "[UNK]"})
    spec.vocabulary.append(token);
  if (const Json listed = config.config["characters"]) {
    for (const Json& character : listed.items()) spec.vocabulary.append(character.string());
  } else {
    for (const char* base : {"A", "C", "G", "T", "N"}) spec.vocabulary.append(base);
  }
  spec.padsLeft = true;
  readBases(config, spec::Characters{}, spec);
  frameWith(spec, {}, kSep);
  framePair(spec.framing, {}, 1, true);
}

void loadCaduceus(const Files& files, Options& options, Spec& spec) {
  loadHyenaDna(files, options, spec);
  spec.pipeline.normalizers.add(spec::Uppercase{});
}

void loadNucleotideTransformer3(const Files& files, Options& /*options*/, Spec& spec) {
  const TokenizerConfig config(
      files,
      {.bos = "<bos>", .eos = "<eos>", .unk = "<unk>", .pad = "<pad>", .cls = "<cls>", .mask = "<mask>"});
  readVocabularyJson(files, spec.vocabulary);
  spec.pipeline.normalizers.add(spec::Uppercase{});
  readBases(config, spec::Characters{}, spec);
}

void loadEvo(const Files& files, Options& /*options*/, Spec& spec) {
  constexpr size_t kSize = 512;
  const TokenizerConfig config(files, {});
  for (size_t id = 0; id < kSize; ++id) {
    if (id < 256) {
      spec.vocabulary.append(id < 128 ? std::string(1, static_cast<char>(id)) : fallbackToken(id));
    } else {
      spec.vocabulary.append(concat({"<unused_", id, ">"}));
    }
  }
  for (Id id = 0; const Role role : {kEos, kPad}) {
    spec.vocabulary.setAdded(std::string(1, static_cast<char>(id)), id, true);
    spec.specialIds[role] = id++;
  }
  spec.decoders.push_back({spec::Decoder::kByteFallback});
  readBases(config, spec::Bytes{}, spec);
}

}  // namespace scitok
