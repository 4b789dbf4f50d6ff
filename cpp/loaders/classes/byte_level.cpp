// The classes whose older layout is vocab.json with merges.txt.
#include "formats/lines.h"
#include "loaders/learned.h"
#include "loaders/loaders.h"
#include "loaders/tokenizer_json/tokenizer_json.h"

namespace scitok {
namespace {

constexpr RoleTokens kGpt2Tokens{.bos = "<|endoftext|>", .eos = "<|endoftext|>", .unk = "<|endoftext|>"};

void convertMerges(const Files& files, bool usesFast, Spec& spec) {
  constexpr std::string_view kMergesFile = "merges.txt";
  files.expect({"vocab.json", kMergesFile});
  readVocabularyJson(files, spec.vocabulary);
  inFile(kMergesFile, [&] {
    // The Python class has an unknown token where the Rust one drops a character.
    spec.pipeline.setModel(
        spec::Bpe{.merges = resolveMerges(parseMerges(files.bytes(kMergesFile)), spec.vocabulary.base(), ""),
                  .dropsUnknown = usesFast});
  });
  spec.decoders.push_back({spec::Decoder::kByteLevel});
}

// Returns whether it read tokenizer.json, which has its own framing.
bool readByteLevel(const Files& files, bool usesFast, TokenizerConfig& config, Spec& spec) {
  const bool addsPrefixSpace = config.config["add_prefix_space"].booleanOr(false);
  const bool readsJson = usesFast && files.has(kTokenizerFile);
  if (readsJson) {
    readTokenizerJson(files, {addsPrefixSpace, {}}, config, spec);
  } else {
    convertMerges(files, usesFast, spec);
    addByteLevelSplitter(spec.pipeline.splitters, usesFast && addsPrefixSpace, true);
  }
  if (usesFast) {
    config.applyAsFast(spec);
  } else {
    if (addsPrefixSpace)
      config.config["add_prefix_space"].reject({"is not supported with useFast: false"},
                                               ErrorCode::kUnsupported);
    config.applyAsPython(spec);
    config.requirePlainMatching(spec);
  }
  return readsJson;
}

}  // namespace

void loadGpt2(const Files& files, Options& options, Spec& spec) {
  TokenizerConfig config(files, kGpt2Tokens);
  if (readByteLevel(files, options.usesFast, config, spec)) return;
  if (config.config["add_bos_token"].booleanOr(false)) frameWith(spec, kBos, {});
  framePair(spec.framing, options.usesFast ? std::span<const Id>() : spec.framing.opening, 1,
            !options.usesFast);
}

void loadGptNeoX(const Files& files, Options& /*options*/, Spec& spec) {
  TokenizerConfig config(files, kGpt2Tokens);
  readByteLevel(files, true, config, spec);
  // Unlike Llama, this class overrules tokenizer.json in transformers 5 too.
  config.frameAsConfigured(spec, false);
  framePair(spec.framing, spec.framing.opening, 1);
}

void loadRoberta(const Files& files, Options& options, Spec& spec) {
  TokenizerConfig config(files, {.bos = "<s>",
                                 .eos = "</s>",
                                 .unk = "<unk>",
                                 .sep = "</s>",
                                 .pad = "<pad>",
                                 .cls = "<s>",
                                 .mask = "<mask>"});
  if (auto& mask = config.roles[kMask]; mask && !config.hasFlags(kMask)) mask->stripsLeft = true;
  if (readByteLevel(files, options.usesFast, config, spec)) return;
  frameWith(spec, kCls, kSep);
  framePair(spec.framing, spec.framing.closing, 0, !options.usesFast);
}

}  // namespace scitok
