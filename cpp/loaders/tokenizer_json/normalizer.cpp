#include "formats/base64.h"
#include "loaders/tokenizer_json/sections.h"

namespace scitok {
namespace {

spec::Stage readPrecompiled(const Json& map) {
  const std::optional<std::string> bytes = decodeBase64(map.string());
  if (!bytes) map.reject({"is not Base64"});
  return spec::Precompiled{*bytes};
}

spec::Stage readSimple(const Json& component) {
  const std::string_view type = component["type"].string();
  if (type == "NFC") return spec::NormalForm{host::Transform::kNfc};
  if (type == "NFD") return spec::NormalForm{host::Transform::kNfd};
  if (type == "NFKC") return spec::NormalForm{host::Transform::kNfkc};
  if (type == "NFKD") return spec::NormalForm{host::Transform::kNfkd};
  if (type == "Lowercase") return spec::Lowercase{};
  if (type == "Strip")
    return spec::Strip{component["strip_left"].boolean(), component["strip_right"].boolean()};
  if (type == "StripAccents") return spec::StripAccents{unicode::kMark};
  if (type == "Replace")
    return spec::Replace{readPattern(component["pattern"]), std::string(component["content"].string())};
  if (type == "Prepend") return spec::Prepend{std::string(component["prepend"].string())};
  if (type == "Nmt") return spec::Nmt{};
  if (type == "Precompiled") return readPrecompiled(component["precompiled_charsmap"]);
  if (type == "ByteLevel") return spec::ByteLevel{};
  rejectType(component);
}

BertFlags readBertFlags(const Json& component) {
  BertFlags flags{component["lowercase"].boolean(), component["handle_chinese_chars"].boolean(),
                  std::nullopt};
  if (component["strip_accents"]) flags.stripsAccents = component["strip_accents"].boolean();
  return flags;
}

}  // namespace

void readNormalizer(const Json& section, const Overrides& overrides, spec::Pipeline& pipeline) {
  for (const Json& component : componentsOf(section, "normalizers")) {
    if (component["type"].string() != "BertNormalizer") {
      pipeline.normalizers.add(readSimple(component));
      continue;
    }
    const bool cleans = component["clean_text"].boolean();
    if (overrides.bert && section["type"].string() != "Sequence") {
      // transformers has by then spelled the added tokens with the file's own flags.
      addBertNormalizer(pipeline.addedTokenNormalizers.emplace(), cleans, readBertFlags(component));
      addBertNormalizer(pipeline.normalizers, cleans, *overrides.bert);
    } else {
      addBertNormalizer(pipeline.normalizers, cleans, readBertFlags(component));
    }
  }
}

}  // namespace scitok
