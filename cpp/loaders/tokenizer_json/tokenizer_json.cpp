#include "core/limits.h"
#include "loaders/tokenizer_json/sections.h"

namespace scitok {

Blueprint readTokenizerJson(const Files& files, const Overrides& overrides) {
  const TokenizerJson file = parseTokenizerJson(files.bytes(kTokenizerFile));
  const Json& root = file.root;
  Blueprint blueprint;
  inFile(kTokenizerFile, [&] {
    if (const Json version = root["version"]; version.stringOr("1.0") != "1.0") {
      version.reject({quote(version.string()), " is not supported"}, ErrorCode::kUnsupported);
    }
    readNormalizer(root["normalizer"], overrides, blueprint);
    readModel(file, readPreTokenizer(root["pre_tokenizer"], overrides, blueprint), blueprint);
    for (const Json& token : root["added_tokens"].items()) {
      // The Rust library numbers added tokens anew, so the id is only checked.
      std::ignore = token["id"].integerOr(0, 0, limits::kVocabulary - 1);
      blueprint.added.add(readAddedToken(token, false));
    }
    readPostProcessor(root["post_processor"], blueprint);
    readDecoder(root["decoder"], blueprint);
  });

  // The lengths saved here are left over from training, and transformers ignores them too.
  const Json padding = root["padding"];
  if (padding) blueprint.tokenizer.padsLeft = padding["direction"].stringOr("") == "Left";
  if (padding) blueprint.padToken = padding["pad_token"].stringOr("");
  blueprint.tokenizer.truncatesLeft = root["truncation"]["direction"].stringOr("") == "Left";
  return blueprint;
}

}  // namespace scitok
