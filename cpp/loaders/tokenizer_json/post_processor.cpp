#include "core/limits.h"
#include "loaders/tokenizer_json/sections.h"

namespace scitok {
namespace {

Id readId(const Json& value, const Vocabulary& vocabulary) {
  const auto id = static_cast<Id>(value.integer(0, limits::kVocabulary - 1));
  if (!vocabulary.has(id)) value.reject({"is ", id, ", which is not in the vocabulary"});
  return id;
}

// From ["[CLS]", 101].
Id readPair(const Json& pair, const Vocabulary& vocabulary) {
  const std::vector<Json> items = pair.items();
  if (items.size() != 2) pair.reject({"must be a token and its id"});
  return readId(items[1], vocabulary);
}

Framing readTemplate(const Json& component, const Vocabulary& vocabulary) {
  Framing framing;
  size_t sequences = 0;
  for (const Json& part : component["single"].items()) {
    const Json special = part["SpecialToken"];
    const auto type =
        static_cast<Id>((special ? special : part["Sequence"])["type_id"].integer(0, INT32_MAX));
    if (!special) {
      sequences += part["Sequence"]["id"].string() == "A" ? 1 : 2;
      framing.types.push_back(type);
      continue;
    }
    const Json ids = component["special_tokens"][special["id"].string()]["ids"];
    if (!ids) ids.reject({"is missing"});
    for (const Json& id : ids.items()) {
      (sequences == 0 ? framing.opening : framing.closing).push_back(readId(id, vocabulary));
      framing.types.push_back(type);
      if (framing.types.size() > limits::kComponents)
        component.reject({"is over the limit of ", limits::kComponents, " tokens"}, ErrorCode::kLimit);
    }
  }
  if (sequences != 1) component["single"].reject({"must hold the sequence A once"}, ErrorCode::kUnsupported);
  return framing;
}

}  // namespace

void readPostProcessor(const Json& section, Blueprint& blueprint) {
  const Vocabulary& vocabulary = *blueprint.tokenizer.vocabulary;
  Framing& framing = blueprint.tokenizer.framing;
  bool framed = false;
  for (const Json& component : componentsOf(section, "processors")) {
    const std::string_view type = component["type"].string();
    if (type == "ByteLevel") continue;  // it trims offsets, and ours cover a token's spaces
    if (std::exchange(framed, true))
      section.reject({"adds special tokens twice, which is not supported"}, ErrorCode::kUnsupported);
    if (type == "TemplateProcessing") {
      framing = readTemplate(component, vocabulary);
    } else if (type == "BertProcessing" || type == "RobertaProcessing") {
      framing.opening = {readPair(component["cls"], vocabulary)};
      framing.closing = {readPair(component["sep"], vocabulary)};
    } else {
      rejectType(component);
    }
  }
}

}  // namespace scitok
