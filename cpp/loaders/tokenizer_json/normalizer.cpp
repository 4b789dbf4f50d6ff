#include "formats/base64.h"
#include "loaders/tokenizer_json/sections.h"
#include "normalizers/normalizers.h"

namespace scitok {
namespace {

NormalizerPtr readPrecompiled(const Json& map) {
  const std::optional<std::string> bytes = decodeBase64(map.string());
  if (!bytes) map.reject({"is not Base64"});
  return makePrecompiled(*bytes);
}

NormalizerPtr readSimple(const Json& component) {
  const std::string_view type = component["type"].string();
  if (type == "NFC") return makeNormalForm(host::Transform::kNfc);
  if (type == "NFD") return makeNormalForm(host::Transform::kNfd);
  if (type == "NFKC") return makeNormalForm(host::Transform::kNfkc);
  if (type == "NFKD") return makeNormalForm(host::Transform::kNfkd);
  if (type == "Lowercase") return makeLowercase();
  if (type == "Strip")
    return makeStrip(component["strip_left"].boolean(), component["strip_right"].boolean());
  if (type == "StripAccents") return makeStripAccents(unicode::kMark);
  if (type == "Replace") return makeReplace(readPattern(component["pattern"]), component["content"].string());
  if (type == "Prepend") return makePrepend(component["prepend"].string());
  if (type == "Nmt") return makeNmtCleanup();
  if (type == "Precompiled") return readPrecompiled(component["precompiled_charsmap"]);
  if (type == "ByteLevel") return makeByteLevel();
  rejectType(component);
}

BertFlags readBertFlags(const Json& component) {
  BertFlags flags{component["lowercase"].boolean(), component["handle_chinese_chars"].boolean(),
                  std::nullopt};
  if (component["strip_accents"]) flags.stripsAccents = component["strip_accents"].boolean();
  return flags;
}

}  // namespace

void readNormalizer(const Json& section, const Overrides& overrides, Blueprint& blueprint) {
  for (const Json& component : componentsOf(section, "normalizers")) {
    if (component["type"].string() != "BertNormalizer") {
      blueprint.normalizers.push_back(readSimple(component));
      continue;
    }
    const bool cleans = component["clean_text"].boolean();
    if (overrides.bert && section["type"].string() != "Sequence") {
      addBertNormalizer(blueprint.overruledNormalizers.emplace(), cleans, readBertFlags(component));
      addBertNormalizer(blueprint.normalizers, cleans, *overrides.bert);
    } else {
      addBertNormalizer(blueprint.normalizers, cleans, readBertFlags(component));
    }
  }
}

}  // namespace scitok
