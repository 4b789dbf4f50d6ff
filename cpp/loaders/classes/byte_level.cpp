// The classes whose older layout is vocab.json with merges.txt.
#include "formats/lines.h"
#include "loaders/learned.h"
#include "loaders/loaders.h"
#include "loaders/tokenizer_json/tokenizer_json.h"
#include "models/bpe/bpe.h"

namespace scitok {
namespace {

constexpr RoleTokens kGpt2Tokens{.bos = "<|endoftext|>", .eos = "<|endoftext|>", .unk = "<|endoftext|>"};

Blueprint convertMerges(const Files& files, bool addsPrefixSpace) {
  constexpr std::string_view kMergesFile = "merges.txt";
  files.expect({"vocab.json", kMergesFile});
  Blueprint blueprint;
  readVocabularyJson(files, *blueprint.tokenizer.vocabulary);
  const TokenMap& tokens = blueprint.tokenizer.vocabulary->base();
  blueprint.startAdding(tokens.size());

  BpeOptions options;
  options.byteLevel = true;
  options.merges =
      inFile(kMergesFile, [&] { return resolveMerges(parseMerges(files.bytes(kMergesFile)), tokens, ""); });
  addByteLevelSplitter(blueprint, addsPrefixSpace, true);
  blueprint.model = makeBpe(tokens, std::move(options));
  blueprint.decoding.push_back(decodeByteLevel());
  return blueprint;
}

Blueprint readByteLevel(const Files& files, const TokenizerConfig& settings) {
  const bool addsPrefixSpace = settings.config["add_prefix_space"].booleanOr(false);
  Blueprint blueprint = files.has(kTokenizerFile) ? readTokenizerJson(files, {addsPrefixSpace, {}})
                                                  : convertMerges(files, addsPrefixSpace);
  blueprint.apply(settings);
  return blueprint;
}

}  // namespace

Tokenizer loadGpt2(const Files& files, Options& /*options*/) {
  const TokenizerConfig settings(files, kGpt2Tokens);
  Blueprint blueprint = readByteLevel(files, settings);
  if (!files.has(kTokenizerFile) && settings.config["add_bos_token"].booleanOr(false))
    blueprint.frame(kBos, {});
  return std::move(blueprint).finish();
}

Tokenizer loadGptNeoX(const Files& files, Options& /*options*/) {
  const TokenizerConfig settings(files, kGpt2Tokens);
  Blueprint blueprint = readByteLevel(files, settings);
  blueprint.frameAsConfigured(settings.config, false);
  return std::move(blueprint).finish();
}

Tokenizer loadRoberta(const Files& files, Options& /*options*/) {
  TokenizerConfig settings(files, {.bos = "<s>",
                                   .eos = "</s>",
                                   .unk = "<unk>",
                                   .sep = "</s>",
                                   .pad = "<pad>",
                                   .cls = "<s>",
                                   .mask = "<mask>"});
  if (auto& mask = settings.roles[kMask]; mask && !settings.hasFlags(kMask)) mask->stripsLeft = true;
  Blueprint blueprint = readByteLevel(files, settings);
  if (!files.has(kTokenizerFile)) blueprint.frame(kCls, kSep);
  return std::move(blueprint).finish();
}

}  // namespace scitok
