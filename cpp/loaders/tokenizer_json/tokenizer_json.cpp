#include "core/limits.h"
#include "loaders/tokenizer_json/sections.h"

namespace scitok {

void readTokenizerJson(const Files& files, const Overrides& overrides, TokenizerConfig& config, Spec& spec) {
  const TokenizerJson file = parseTokenizerJson(files.bytes(kTokenizerFile));
  const Json& root = file.root;
  spec.file = kTokenizerFile;
  inFile(kTokenizerFile, [&] {
    if (const Json version = root["version"]; version.stringOr("1.0") != "1.0") {
      version.reject({quote(version.string()), " is not supported"}, ErrorCode::kUnsupported);
    }
    readNormalizer(root["normalizer"], overrides, spec.pipeline);
    // SAFE's own splitter cannot be saved, so its file has this mark and a stand-in.
    if (root["custom_pre_tokenizer"].booleanOr(false)) {
      spec.pipeline.splitters.add(spec::keepMatches(spec::smiles(SmilesDialect::kArrow)));
    } else {
      readPreTokenizer(root["pre_tokenizer"], overrides, spec.pipeline.splitters);
    }
    readModel(file, spec);
    for (const Json& token : root["added_tokens"].items()) {
      // The Rust library numbers added tokens anew, so the id is only checked.
      std::ignore = token["id"].integerOr(0, 0, limits::kVocabulary - 1);
      addToken(spec, readAddedToken(token, false));
    }
    readPostProcessor(root["post_processor"], spec);
    readDecoder(root["decoder"], spec);
  });

  // The lengths saved here are left over from training, and transformers ignores them too.
  const Json padding = root["padding"];
  if (padding) spec.padsLeft = padding["direction"].stringOr("") == "Left";
  if (padding && !config.roles[kPad] && !config.names(kPad))
    config.roles[kPad] = specialToken(padding["pad_token"].stringOr(""));
  // SAFE names its special tokens here.
  for (size_t role = 0; role < kRoleCount; ++role) {
    const Json token = root["tokenizer_attrs"][concat({kRoleNames[role], "_token"})];
    if (token && !config.names(static_cast<Role>(role))) config.roles[role] = specialToken(token.string());
  }
  spec.truncatesLeft = root["truncation"]["direction"].stringOr("") == "Left";
}

}  // namespace scitok
