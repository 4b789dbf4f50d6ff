#include "loaders/tokenizer_json/sections.h"

namespace scitok {
namespace {

DecodeStep readStep(const Json& component) {
  const std::string_view type = component["type"].string();
  const auto text = [&](std::string_view key) { return std::string(component[key].string()); };
  if (type == "ByteLevel") return decodeByteLevel();
  if (type == "ByteFallback") return decodeByteFallback();
  if (type == "Fuse") return fuseTokens();
  if (type == "WordPiece") return decodeWordPiece(text("prefix"), component["cleanup"].booleanOr(true));
  if (type == "BPEDecoder") return decodeWordSuffix(text("suffix"));
  if (type == "CTC")
    return decodeCtc(text("pad_token"), text("word_delimiter_token"), component["cleanup"].booleanOr(true));
  if (type == "Replace") return replaceInTokens(readPattern(component["pattern"]), text("content"));
  if (type == "Metaspace") {
    return decodeMetaspace(std::string(readCharacter(component["replacement"])),
                           readPrependScheme(component) != PrependScheme::kNever);
  }
  if (type == "Strip") {
    return stripTokens(std::string(readCharacter(component["content"])),
                       component["start"].integer(0, UINT32_MAX), component["stop"].integer(0, UINT32_MAX));
  }
  rejectType(component);
}

}  // namespace

void readDecoder(const Json& section, Blueprint& blueprint) {
  if (!section) blueprint.decoding.push_back(spaceWords());
  for (const Json& component : componentsOf(section, "decoders"))
    blueprint.decoding.push_back(readStep(component));
}

}  // namespace scitok
