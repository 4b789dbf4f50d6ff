#include "loaders/tokenizer_json/sections.h"

namespace scitok {
namespace {

spec::Decoder readStep(const Json& component) {
  using enum spec::Decoder::Type;
  const std::string_view type = component["type"].string();
  const auto text = [&](std::string_view key) { return std::string(component[key].string()); };
  if (type == "ByteLevel") return {kByteLevel};
  if (type == "ByteFallback") return {kByteFallback};
  if (type == "Fuse") return {kFuse};
  if (type == "WordPiece") return {kWordPiece, text("prefix"), {}, component["cleanup"].booleanOr(true)};
  if (type == "BPEDecoder") return {kWordSuffix, text("suffix")};
  if (type == "CTC")
    return {kCtc, text("pad_token"), spec::literal(text("word_delimiter_token")),
            component["cleanup"].booleanOr(true)};
  if (type == "Replace") return {kReplace, text("content"), readPattern(component["pattern"])};
  if (type == "Metaspace")
    return metaspaceDecoder(readCharacter(component["replacement"]), readPrependScheme(component));
  if (type == "Strip") {
    return {.type = kStrip,
            .content = std::string(readCharacter(component["content"])),
            .fromStart = component["start"].integer(0, UINT32_MAX),
            .fromEnd = component["stop"].integer(0, UINT32_MAX)};
  }
  rejectType(component);
}

}  // namespace

void readDecoder(const Json& section, Spec& spec) {
  if (!section) spec.decoders.push_back({spec::Decoder::kSpaces});
  for (const Json& component : componentsOf(section, "decoders"))
    spec.decoders.push_back(readStep(component));
}

}  // namespace scitok
