// A cut lies between letters, where a token starts. It changes nothing if
//  - each stage before the model treats a run of letters the same wherever that run starts, and
//  - the model goes on from the start of a token as it would from the start of a text, and decides on a token
//    from a bounded stretch of what follows it.
#include "spec/chunking.h"

#include <algorithm>
#include <charconv>

namespace scitok {
namespace {

// Chunks would overlap by more than they are worth.
constexpr size_t kLongestLookahead = size_t{1} << 16;

using spec::isOneOf;

// For a pattern such as N{10,}, which takes a whole run of one letter: the length of the shortest match.
std::optional<size_t> shortestRunOf(const spec::Pattern& pattern) {
  const std::string_view text = pattern.text;
  if (pattern.type != spec::Pattern::kRegex || text.size() < 2 || !isAsciiLetter(text[0]))
    return std::nullopt;
  if (text.substr(1) == "+") return 1;
  if (text[1] != '{' || !text.ends_with(",}")) return std::nullopt;
  uint16_t count = 0;
  const char* const end = &text[text.size() - 2];
  return std::from_chars(&text[2], end, count).ptr == end && count > 0 ? std::optional(count) : std::nullopt;
}

bool leavesLettersTogether(const spec::Pattern& pattern) {
  if (pattern.type == spec::Pattern::kLiteral)
    return !pattern.text.empty() && std::ranges::none_of(pattern.text, isAsciiLetter);
  // GPT-2's pattern sets "'ll" apart, which kLettersBefore keeps a cut out of.
  return pattern.type == spec::Pattern::kCharacter || pattern.type == spec::Pattern::kWord ||
         pattern.type == spec::Pattern::kGpt2;
}
constexpr size_t kLettersBefore = 3;

// How far a stage looks ahead in a run of letters. Absent if it matters to it where the run starts.
std::optional<size_t> lookaheadOf(const spec::Stage& stage) {
  bool isLocal = isOneOf<spec::Uppercase, spec::Lowercase, spec::Strip, spec::StripAccents, spec::BertCleanup,
                         spec::IdeographSpacing, spec::Nmt>(stage);
  if (const auto* split = std::get_if<spec::Split>(&stage)) isLocal = leavesLettersTogether(split->pattern);
  if (const auto* substitute = std::get_if<spec::Substitute>(&stage))
    isLocal = std::ranges::all_of(substitute->substitutes, isAsciiLetter);
  if (const auto* replace = std::get_if<spec::Replace>(&stage);
      replace != nullptr && replace->content.size() == 1) {
    if (replace->pattern.type != spec::Pattern::kLiteral) return shortestRunOf(replace->pattern);
    isLocal = replace->pattern.text.size() == 1 && isAsciiLetter(replace->content[0]);
  }
  return isLocal ? std::optional(0) : std::nullopt;
}

// How many bytes past its end can decide whether a token stands. Merges apply one after another, so this
// follows each token through them: a merge lets the fate of its right part decide that of its left.
std::optional<size_t> lookaheadOf(const spec::Bpe& bpe, const Vocabulary& vocabulary) {
  if (!bpe.prefix.empty() || !bpe.suffix.empty() || bpe.ignoresMerges || bpe.byteFallback)
    return std::nullopt;
  struct Fate {
    int32_t reach = 0;
    bool hasMerged = false;
  };
  std::vector<Fate> fates(vocabulary.idLimit());
  int32_t longest = 0;
  for (const Merge& merge : bpe.merges) {
    Fate& left = fates[merge.left];
    Fate& right = fates[merge.right];
    Fate& result = fates[merge.result];
    // A token that is made after it was used sends the merges back to an earlier one.
    if (result.hasMerged || std::cmp_greater(longest, kLongestLookahead)) return std::nullopt;
    const auto size = static_cast<int32_t>(vocabulary.textOf(merge.right).size());
    const int32_t reach = std::max(right.reach, left.reach - size);
    result.reach = std::max(result.reach, reach);
    right.reach = reach;
    left.reach = reach + size;
    left.hasMerged = right.hasMerged = true;
    longest = std::max(longest, left.reach);
  }
  return longest;
}

// Beyond the length of a token.
std::optional<size_t> lookaheadOf(const spec::Model& model, const Vocabulary& vocabulary) {
  if (const auto* bpe = std::get_if<spec::Bpe>(&model)) return lookaheadOf(*bpe, vocabulary);
  if (const auto* kmers = std::get_if<spec::Kmers>(&model))
    return kmers->stride <= kmers->k ? std::optional(kmers->k) : std::nullopt;
  if (const auto* kmers = std::get_if<spec::KmerOrSingle>(&model)) return kmers->k;
  if (const auto* runs = std::get_if<spec::LetterRuns>(&model)) return runs->k;
  return isOneOf<spec::Characters, spec::Bytes, spec::LongestMatch>(model) ? std::optional(0) : std::nullopt;
}

bool mayRefuse(const spec::Pipeline& pipeline) {
  if (const auto* bytes = std::get_if<spec::Bytes>(&pipeline.model)) return !bytes->refused.empty();
  if (const auto* bpe = std::get_if<spec::Bpe>(&pipeline.model); bpe != nullptr && bpe->dropsUnknown)
    return false;
  const auto* kmers = std::get_if<spec::Kmers>(&pipeline.model);
  return pipeline.unknown == kNoId || (kmers != nullptr && kmers->tail == ShortTail::kRefused);
}

// `clean` leaves a word such as <mask> as it is, so no cut may lie in one, even if the model spells it out.
size_t longestRunInWord(std::string_view token) {
  size_t longest = 0;
  for (size_t run = 0; const char byte : token) {
    run = isAsciiLetter(byte) ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  return longest < token.size() ? longest : 0;
}

}  // namespace

std::optional<Chunking> chunkingOf(const Spec& spec, const Vocabulary& vocabulary) {
  const spec::Pipeline& pipeline = spec.pipeline;
  if (spec.tags || spec.bins || std::ranges::any_of(spec.addedTokens, &AddedToken::singleWord))
    return std::nullopt;

  // Words of a fixed length that are looked up are k-mers.
  std::span<const spec::Stage> splitters = pipeline.splitters.list;
  const auto* fixed = splitters.empty() ? nullptr : std::get_if<spec::FixedLength>(&splitters.back());
  const bool cutsKmers = fixed != nullptr && (fixed->length == 1 || isOneOf<spec::WordLevel>(pipeline.model));
  if (cutsKmers) splitters = splitters.first(splitters.size() - 1);
  const std::optional<size_t> ofModel = cutsKmers ? fixed->length : lookaheadOf(pipeline.model, vocabulary);
  if (!ofModel) return std::nullopt;

  size_t lookahead = *ofModel;
  for (const std::span<const spec::Stage> stages :
       {std::span(spec.preparation.list), std::span(pipeline.normalizers.list), splitters}) {
    for (const spec::Stage& stage : stages) {
      const std::optional<size_t> ofStage = lookaheadOf(stage);
      if (!ofStage) return std::nullopt;
      lookahead += *ofStage;
    }
  }

  size_t longestToken = 0;
  size_t lettersBefore = kLettersBefore;
  for (Id id = 0; static_cast<size_t>(id) < vocabulary.idLimit(); ++id) {
    if (!vocabulary.has(id)) continue;
    const std::string_view token = vocabulary.textOf(id);
    longestToken = std::max(longestToken, token.size());
    if (token.starts_with('<') || token.starts_with('[') || vocabulary.isSpecial(id))
      lettersBefore = std::max(lettersBefore, longestRunInWord(token) + 1);
  }
  // The end of a chunk can break an added token, then one of the model's, and a character.
  lookahead += (2 * longestToken) + 4;
  if (lookahead > kLongestLookahead) return std::nullopt;
  return Chunking{.lettersBefore = static_cast<uint32_t>(lettersBefore),
                  .lookahead = static_cast<uint32_t>(lookahead),
                  .mayRefuse = mayRefuse(pipeline),
                  .isSlow = isOneOf<spec::Bpe>(pipeline.model)};
}

}  // namespace scitok
