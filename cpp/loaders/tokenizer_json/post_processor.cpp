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
Id readTokenAndId(const Json& pair, const Vocabulary& vocabulary) {
  const std::vector<Json> items = pair.items();
  if (items.size() != 2) pair.reject({"must be a token and its id"});
  return readId(items[1], vocabulary);
}

// The parts of the template for a single sequence, or for a pair.
std::vector<PairPart> readParts(const Json& component, std::string_view key, const Vocabulary& vocabulary) {
  std::vector<PairPart> parts;
  for (const Json& part : component[key].items()) {
    const Json special = part["SpecialToken"];
    const auto type =
        static_cast<Id>((special ? special : part["Sequence"])["type_id"].integer(0, INT32_MAX));
    if (!special) {
      parts.push_back(
          {part["Sequence"]["id"].string() == "A" ? PairPart::kFirst : PairPart::kSecond, kNoId, type});
      continue;
    }
    const Json ids = component["special_tokens"][special["id"].string()]["ids"];
    if (!ids) ids.reject({"is missing"});
    for (const Json& id : ids.items()) {
      parts.push_back({PairPart::kSpecialToken, readId(id, vocabulary), type});
      if (parts.size() > limits::kComponents)
        component.reject({"is over the limit of ", limits::kComponents, " tokens"}, ErrorCode::kLimit);
    }
  }
  return parts;
}

bool holds(std::span<const PairPart> parts, ptrdiff_t seconds) {
  return std::ranges::count(parts, PairPart::kFirst, &PairPart::source) == 1 &&
         std::ranges::count(parts, PairPart::kSecond, &PairPart::source) == seconds;
}

Framing readTemplate(const Json& component, const Vocabulary& vocabulary) {
  const std::vector<PairPart> single = readParts(component, "single", vocabulary);
  if (!holds(single, 0))
    component["single"].reject({"must hold the sequence A once"}, ErrorCode::kUnsupported);
  Framing framing;
  std::vector<Id>* side = &framing.opening;
  for (const PairPart& part : single) {
    framing.types.push_back(part.type);
    if (part.source == PairPart::kFirst) {
      side = &framing.closing;
    } else {
      side->push_back(part.id);
    }
  }
  if (std::vector<PairPart> pair = readParts(component, "pair", vocabulary); holds(pair, 1))
    framing.pair = {std::move(pair)};
  return framing;
}

}  // namespace

void readPostProcessor(const Json& section, Spec& spec) {
  const Vocabulary& vocabulary = spec.vocabulary;
  Framing& framing = spec.framing;
  framePair(framing, {}, 1);
  bool framed = false;
  for (const Json& component : componentsOf(section, "processors")) {
    const std::string_view type = component["type"].string();
    if (type == "ByteLevel") continue;  // it trims offsets, and ours cover a token's spaces
    if (std::exchange(framed, true))
      section.reject({"adds special tokens twice, which is not supported"}, ErrorCode::kUnsupported);
    if (type == "TemplateProcessing") {
      framing = readTemplate(component, vocabulary);
    } else if (type == "BertProcessing" || type == "RobertaProcessing") {
      framing.opening = {readTokenAndId(component["cls"], vocabulary)};
      framing.closing = {readTokenAndId(component["sep"], vocabulary)};
      type == "BertProcessing" ? framePair(framing, {}, 1) : framePair(framing, framing.closing, 0);
    } else {
      rejectType(component);
    }
  }
}

}  // namespace scitok
