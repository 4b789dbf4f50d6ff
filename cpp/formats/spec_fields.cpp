#include "formats/spec_fields.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/limits.h"
#include "core/utf8.h"
#include "formats/base64.h"
#include "spec/added_tokens.h"

namespace scitok {
namespace {

// A component of tokenizer.json takes several stages.
constexpr size_t kMostStages = 8 * limits::kComponents;
constexpr uint8_t kNotChosen = UINT8_MAX;

// `list` has a space after each name, in the order of their numbers.
uint8_t chosenIndex(SpecFields& fields, Key key, uint8_t index, const char* list) {
  const std::string_view names = list;
  const auto nameAt = [&](size_t place) {
    size_t start = 0;
    for (; place > 0 && start < names.size(); --place) start = names.find(' ', start) + 1;
    return slice(names, start, std::min(names.size(), names.find(' ', start)));
  };
  std::string name(nameAt(index));
  fields.text(key, name);
  uint8_t found = 0;
  while (!nameAt(found).empty() && nameAt(found) != name) ++found;
  if (kHasAllStages && nameAt(found).empty())
    fields.require(false, concat({"needs a ", key, " among: ", slice(names, 0, names.size() - 1)}).c_str());
  return found;
}

template <typename Enum>
void visitChoice(SpecFields& fields, Key key, Enum& value, const char* names) {
  value = static_cast<Enum>(chosenIndex(fields, key, static_cast<uint8_t>(value), names));
}

void visitCharacters(SpecFields& fields, Key key, spec::CharacterClass& characters, bool mayBeNone = false) {
  visitChoice(fields, key, characters,
              "none blank space python-space space-and-control punctuation number metaspace ");
  fields.require(mayBeNone || characters != spec::CharacterClass::kNone, "needs a class of characters");
}

// The reader replaces the items, if the JSON has the list.
template <typename Item, typename Visit>
void visitList(SpecFields& fields, Key key, std::vector<Item>& items, Visit visit) {
  if (!fields.has(key, true)) return;
  const size_t size = fields.enterList(key, items.size());
  if (fields.reads) items = std::vector<Item>(size);
  for (Item& item : items) visit(item);
  fields.leave();
}

void visitTokens(SpecFields& fields, Key key, std::vector<Id>& ids) {
  visitList(fields, key, ids, [&](Id& id) {
    fields.token("", id);
    fields.require(id != kNoId, "must not hold null");
  });
}

void visitType(SpecFields& fields, Key key, Id& type) {
  auto value = static_cast<uint32_t>(type);
  fields.count(key, value, 0, INT32_MAX);
  type = static_cast<Id>(value);
}

void visitLimit(SpecFields& fields, Key key, std::optional<uint32_t>& limit) {
  if (!fields.has(key, limit.has_value())) return;
  uint32_t value = limit.value_or(0);
  fields.count(key, value, 1, INT32_MAX);
  limit = value;
}

void visitPattern(SpecFields& fields, spec::Pattern& pattern) {
  fields.enterObject("pattern");
  visitChoice(fields, "type", pattern.type, "Literal Regex Character Word Gpt2 Smiles ");
  if (pattern.type <= spec::Pattern::kRegex) fields.text("text", pattern.text);
  if (pattern.type == spec::Pattern::kCharacter) visitCharacters(fields, "characters", pattern.characters);
  if (pattern.type == spec::Pattern::kSmiles)
    visitChoice(fields, "dialect", pattern.dialect, "plain arrow extended ");
  fields.leave();
}

// The fields of each stage and model.
struct Parameters {
  template <typename Empty>
    requires std::is_empty_v<Empty>
  void operator()(Empty& /*stage*/) const {}

  void operator()(spec::NormalForm& stage) const {
    visitChoice(fields, "form", stage.form, "NFC NFD NFKC NFKD ");
  }
  void operator()(spec::Strip& stage) const {
    fields.flag("left", stage.left);
    fields.flag("right", stage.right);
    visitCharacters(fields, "characters", stage.characters);
  }
  void operator()(spec::StripAccents& stage) const {
    bool nonspacingOnly = stage.marks == unicode::kNonspacingMark;
    fields.flag("nonspacingOnly", nonspacingOnly);
    stage.marks = nonspacingOnly ? unicode::kNonspacingMark : unicode::kMark;
  }
  void operator()(spec::Replace& stage) const {
    visitPattern(fields, stage.pattern);
    fields.text("content", stage.content);
  }
  void operator()(spec::Substitute& stage) const {
    fields.text("letters", stage.letters);
    fields.text("substitutes", stage.substitutes);
    const std::string both = stage.letters + stage.substitutes;
    fields.require(
        stage.letters.size() == stage.substitutes.size() && utf8::findNonAscii(both) == both.size(),
        "needs an ASCII substitute for each ASCII letter");
    const uint8_t known = stage.loss == NoticeCause::kLowerCased ? 2 : 1;
    const uint8_t loss = chosenIndex(fields, "loss", stage.loss ? known : 0, "none replaced lower-cased ");
    if (loss > 0) stage.loss = loss == 2 ? NoticeCause::kLowerCased : NoticeCause::kUnspecified;
  }
  void operator()(spec::Prepend& stage) const {
    fields.text("prefix", stage.prefix);
    visitChoice(fields, "when", stage.when, "always missing missing-from-first-segment ");
  }
  void operator()(spec::Intersperse& stage) const {
    fields.text("separator", stage.separator);
    visitList(fields, "tags", stage.tags, [&](std::string& tag) {
      fields.text("", tag);
      fields.require(!tag.empty(), "must not hold an empty tag");
    });
  }
  void operator()(spec::Precompiled& stage) const {
    fields.flag("followsSentencePiece", stage.followsSentencePiece);
    if (!fields.hasTables) return;
    std::string text = encodeBase64(stage.map);
    fields.text("map", text);
    stage.map = decodeBase64(text).value_or("");
  }
  void operator()(spec::Split& stage) const {
    visitPattern(fields, stage.pattern);
    visitChoice(fields, "behaviour", stage.behaviour,
                "Removed Isolated MergedWithPrevious MergedWithNext Contiguous ");
    fields.flag("invert", stage.invert);
  }
  void operator()(spec::FixedLength& stage) const { fields.count("length", stage.length, 1, INT32_MAX); }

  void operator()(spec::WordPiece& model) const {
    fields.text("prefix", model.prefix);
    fields.count("longestWord", model.longestWord, 0, UINT32_MAX);
  }
  void operator()(spec::Unigram& model) const {
    fields.flag("byteFallback", model.byteFallback);
    fields.flag("followsSentencePiece", model.followsSentencePiece);
    if (!fields.hasTables) return;
    fields.numbers("scores", model.scores);
    for (const Token token : vocabulary.base())
      fields.require(std::cmp_less(token.id, model.scores.size()), "needs a score for each token");
  }
  void operator()(spec::Bpe& model) const {
    fields.flag("dropsUnknown", model.dropsUnknown);
    fields.flag("fusesUnknown", model.fusesUnknown);
    fields.flag("byteFallback", model.byteFallback);
    fields.flag("ignoresMerges", model.ignoresMerges);
    fields.text("prefix", model.prefix);
    fields.text("suffix", model.suffix);
    if (!fields.hasTables) return;
    std::vector<double> numbers;
    for (const Merge& merge : model.merges) {
      for (const Id part : {merge.left, merge.right, merge.result, static_cast<Id>(merge.rank)})
        numbers.push_back(part);
    }
    fields.numbers("merges", numbers);
    if (fields.reads) takeMerges(numbers, model);
  }
  void operator()(spec::Characters& model) const { visitCharacters(fields, "skips", model.skipped, true); }
  void operator()(spec::Bytes& model) const { fields.text("refuses", model.refused); }
  void operator()(spec::Kmers& model) const {
    visitK(model.k);
    if (fields.reads) model.step = model.k;
    fields.count("step", model.step, 1, INT32_MAX);
    visitChoice(fields, "tail", model.tail, "dropped unknown refused ");
  }
  void operator()(spec::KmerOrSingle& model) const {
    visitK(model.k);
    fields.text("singles", model.singles);
  }
  void operator()(spec::LetterRuns& model) const { visitK(model.k); }
  void operator()(spec::FormulaItem& model) const {
    visitChoice(fields, "bare", model.bare, "space-groups markers numbers ");
  }

  void visitK(uint32_t& k) const { fields.count("k", k, 1, limits::kTokenBytes); }

  void takeMerges(std::span<const double> numbers, spec::Bpe& model) const {
    const auto isId = [](double number) {
      return number >= 0 && number < limits::kVocabulary && number == std::floor(number);
    };
    fields.require(numbers.size() % 4 == 0 && std::ranges::all_of(numbers, isId),
                   "needs four whole numbers for each merge");
    model.merges.resize(numbers.size() / 4);
    uint32_t lastRank = 0;
    for (Merge& merge : model.merges) {
      merge = {static_cast<Id>(numbers[0]), static_cast<Id>(numbers[1]), static_cast<Id>(numbers[2]),
               static_cast<uint32_t>(numbers[3])};
      numbers = numbers.subspan(4);
      fields.require(std::exchange(lastRank, merge.rank) <= merge.rank && joins(merge, model.prefix.size()),
                     "needs merges in order of rank, each of two tokens and the token that they spell");
    }
  }

  [[nodiscard]] bool joins(const Merge& merge, size_t prefixSize) const {
    if (!vocabulary.has(merge.left) || !vocabulary.has(merge.right)) return false;
    const std::string_view right = vocabulary.textOf(merge.right);
    const std::string_view rest = slice(right, std::min(prefixSize, right.size()), right.size());
    return vocabulary.base().find(concat({vocabulary.textOf(merge.left), rest})) == merge.result;
  }

  SpecFields& fields;
  const Vocabulary& vocabulary;
};

template <size_t Index = 0, typename Variant>
void visitAlternative(const Parameters& parameters, size_t index, Variant& variant) {
  if constexpr (Index < std::variant_size_v<Variant>) {
    if (index != Index) return visitAlternative<Index + 1>(parameters, index, variant);
    if constexpr (spec::Compiled<std::variant_alternative_t<Index, Variant>>) {
      if (parameters.fields.reads) variant.template emplace<Index>();
      parameters(*std::get_if<Index>(&variant));
    } else {
      parameters.fields.require(false, "is not in this module");
    }
  }
}

// An object whose `type` is among `names`, which are in the order of the variant.
template <typename Variant>
void visitVariant(const Parameters& parameters, Key key, Variant& variant, const char* names) {
  SpecFields& fields = parameters.fields;
  fields.enterObject(key);
  const uint8_t index = fields.reads ? kNotChosen : variant.index();
  visitAlternative(parameters, chosenIndex(fields, "type", index, names), variant);
  fields.leave();
}

// The reader puts the stages before those that are there.
void visitStages(const Parameters& parameters, Key key, spec::Stages& stages, bool maySplit) {
  SpecFields& fields = parameters.fields;
  spec::Stages read;
  const size_t size = fields.enterList(key, stages.list.size());
  fields.require(size <= kMostStages, "has too many stages");
  for (size_t i = 0; i < size; ++i) {
    if (fields.reads) read.add({});
    spec::Stage& stage = (fields.reads ? read : stages).list[i];
    visitVariant(parameters, "", stage,
                 "Uppercase Lowercase NormalForm Strip StripAccents Replace Substitute Prepend Intersperse "
                 "BertCleanup IdeographSpacing Nmt Precompiled ByteLevel Split FixedLength ");
    fields.require(maySplit || !spec::isOneOf<spec::Split, spec::FixedLength>(stage),
                   "must hold no splitter");
  }
  fields.leave();
  stages.putFirst(std::move(read));
}

void visitPipeline(SpecFields& fields, spec::Pipeline& pipeline, const Spec& spec) {
  const Parameters parameters{fields, spec.vocabulary};
  if (fields.has("model", true)) {
    if (fields.reads) {
      pipeline = {};
      pipeline.unknown = spec.specialIds[kUnk];
      pipeline.tokenPrefix = "";
    }
    visitVariant(
        parameters, "model", pipeline.model,
        "WordLevel WordPiece Unigram Bpe Characters Bytes LongestMatch Kmers KmerOrSingle LetterRuns "
        "FormulaItem ProseBytes ");
  }
  fields.flag("findsSpecialTokens", pipeline.findsSpecialTokens);
  fields.flag("findsOrdinaryTokens", pipeline.findsOrdinaryTokens);
  visitStages(parameters, "normalizers", pipeline.normalizers, false);
  if (auto& stages = pipeline.addedTokenNormalizers; fields.has("inlineNormalizers", stages.has_value()))
    visitStages(parameters, "inlineNormalizers", stages ? *stages : stages.emplace(), false);
  visitStages(parameters, "splitters", pipeline.splitters, true);
  fields.token("unknown", pipeline.unknown);
  fields.optionalText("tokenPrefix", pipeline.tokenPrefix);
}

void visitTags(SpecFields& fields, spec::Tags& tags, const Spec& spec) {
  constexpr std::array<const char*, kEntityCount> kNames{"molecule", "protein",  "formula",
                                                         "dna",      "dnaKmers", "rna"};
  fields.enterObject("tags");
  fields.count("count", tags.count, 0, kEntityTags.size());
  visitCharacters(fields, "padding", tags.padding);
  fields.flag("stripsProse", tags.stripsProse);
  fields.flag("acceptsStrayClose", tags.acceptsStrayClose);
  for (size_t i = 0; i < kEntityCount; ++i) {
    fields.enterObject(kNames[i]);
    visitPipeline(fields, tags.entities[i], spec);
    fields.leave();
  }
  fields.leave();
}

void visitDecoder(SpecFields& fields, spec::Decoder& decoder) {
  using enum spec::Decoder::Type;
  fields.enterObject("");
  visitChoice(fields, "type", decoder.type,
              "Spaces WordPiece WordSuffix Metaspace Ctc ByteLevel ByteFallback Replace Strip Fuse ");
  fields.text("content", decoder.content);
  if (decoder.type == kCtc || decoder.type == kReplace) visitPattern(fields, decoder.pattern);
  fields.flag("cleansUp", decoder.cleansUp);
  fields.count("fromStart", decoder.fromStart, 0, UINT32_MAX);
  fields.count("fromEnd", decoder.fromEnd, 0, UINT32_MAX);
  fields.require((decoder.type != kMetaspace && decoder.type != kStrip) || utf8::length(decoder.content) == 1,
                 "needs one character as its content");
  fields.leave();
}

void visitPair(SpecFields& fields, PairFraming& pair) {
  fields.enterObject("pair");
  std::array<size_t, 3> counts{};
  visitList(fields, "parts", pair.parts, [&](PairPart& part) {
    fields.enterObject("");
    visitChoice(fields, "source", part.source, "token first second ");
    if (part.source == PairPart::kSpecialToken) fields.token("token", part.id);
    fields.require(part.source != PairPart::kSpecialToken || part.id != kNoId, "needs a token");
    visitType(fields, "type", part.type);
    ++counts[part.source];
    fields.leave();
  });
  fields.require(counts[PairPart::kFirst] == 1 && counts[PairPart::kSecond] == 1, "needs each sequence once");
  fields.flag("followsPython", pair.followsPython);
  fields.leave();
}

void visitFraming(SpecFields& fields, Framing& framing) {
  if (fields.has("opening", false) || fields.has("closing", false)) framing.types.clear();
  visitTokens(fields, "opening", framing.opening);
  visitTokens(fields, "closing", framing.closing);
  visitList(fields, "types", framing.types, [&](Id& type) { visitType(fields, "", type); });
  if (auto& pair = framing.pair; fields.has("pair", pair.has_value()))
    visitPair(fields, pair ? *pair : pair.emplace());
  fields.flag("clsPerSegment", framing.clsPerSegment);
  fields.flag("closesOnce", framing.closesOnce);
  fields.flag("endsAreOptional", framing.endsAreOptional);
  fields.flag("opensByDefault", framing.opensByDefault);
  fields.flag("closesByDefault", framing.closesByDefault);
  const size_t opening = framing.opening.size();
  const size_t closing = framing.closing.size();
  fields.require((framing.types.empty() || framing.types.size() == opening + 1 + closing) &&
                     (!framing.clsPerSegment || opening == 1) && (!framing.closesOnce || closing == 1),
                 "has types, clsPerSegment or closesOnce that do not fit its opening and closing");
}

void visitInlineToken(SpecFields& fields, AddedToken& token, const Vocabulary& vocabulary) {
  fields.enterObject("");
  fields.text("content", token.content);
  fields.token(fields.has("token", true) ? "token" : "content", token.id);
  fields.require(!token.content.empty() && token.id != kNoId, "needs some content");
  if (fields.reads) token.special = vocabulary.isSpecial(token.id);
  fields.flag("special", token.special);
  fields.flag("normalized", token.normalized);
  fields.flag("singleWord", token.singleWord);
  fields.flag("stripsLeft", token.stripsLeft);
  fields.flag("stripsRight", token.stripsRight);
  fields.flag("stripsAsPython", token.stripsAsPython);
  fields.leave();
}

// The reader adds those that the model's files have not.
void visitInlineTokens(SpecFields& fields, Spec& spec) {
  const size_t size = fields.enterList("inline", spec.addedTokens.size());
  for (size_t i = 0; i < size; ++i) {
    AddedToken read;
    visitInlineToken(fields, fields.reads ? read : spec.addedTokens[i], spec.vocabulary);
    if (fields.reads) findInline(spec, std::move(read));
  }
  fields.leave();
}

}  // namespace

void visitBins(SpecFields& fields, spec::Bins& bins) {
  fields.enterObject("bins");
  fields.count("count", bins.count, 1, 1 << 20);
  fields.number("min", bins.min);
  fields.number("max", bins.max);
  fields.number("divisor", bins.divisor);
  fields.require(bins.min < bins.max && std::isfinite(bins.max - bins.min) && bins.divisor > 0,
                 "needs min under max, and a divisor over 0");
  fields.leave();
}

void visitFields(SpecFields& fields, Spec& spec) {
  if (fields.has("kind", spec.kind.has_value())) {
    spec.kind =
        static_cast<Kind>(chosenIndex(fields, "kind", static_cast<uint8_t>(spec.kind.value_or(Kind::kText)),
                                      "dna rna protein molecule text expression "));
  }
  if (fields.hasTables) visitInlineTokens(fields, spec);
  visitStages({fields, spec.vocabulary}, "preparation", spec.preparation, false);
  visitPipeline(fields, spec.pipeline, spec);
  if (auto& tags = spec.tags; fields.has("tags", tags.has_value()))
    visitTags(fields, tags ? *tags : tags.emplace(), spec);
  visitList(fields, "decoders", spec.decoders,
            [&](spec::Decoder& decoder) { visitDecoder(fields, decoder); });
  visitFraming(fields, spec.framing);
  visitLimit(fields, "maxLength", spec.maxLength);
  visitLimit(fields, "valueCount", spec.valueCount);
  fields.flag("padsLeft", spec.padsLeft);
  fields.flag("truncatesLeft", spec.truncatesLeft);
  fields.flag("takesTokenTypes", spec.takesTokenTypes);
  fields.flag("mayNeedSpaces", spec.mayNeedSpaces);
}

}  // namespace scitok
