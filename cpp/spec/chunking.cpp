// Decides whether a long input can be tokenized in chunks with the same ids, and where it may be cut.
//
// A chunk is tokenized as if it were the whole input. Its tokens are kept up to a cut, and the next chunk
// starts there. A cut is the start of a token, inside a run of ASCII letters. That is exact if two things
// hold.
//
// 1. The tokens after a cut do not depend on the text before it.
//    - A stage before the model either changes letters one for one, or acts only on other characters and at
//      the ends of the input. The letters on both sides of the cut give it nothing to act on. The one
//      exception, a pattern such as N{10,}, makes one character of a whole run, which no cut can lie in.
//    - An added token that was found is one token, so no cut lies in it. `lettersBefore` keeps a cut out of
//      words that are special to `clean` or to GPT-2's pattern, but that the model may spell out.
//    - A model that reads from left to right (characters, k-mers, the longest match) is in the same state at
//      the start of each token. In BPE no merge has crossed the start of a token, so the merges after it
//      would have been the same alone.
//
// 2. The tokens before a cut do not depend on the text after the chunk. Each stage and the model decides from
//    a bounded stretch of what follows, so the chunk's end can change only the last `lookahead` bytes, which
//    is the sum of those bounds. A stage can shorten text, so `ChunkEncoder` does not count bytes of input:
//    it counts tokens that start with a letter, each of which is at least one byte to every stage.
//
// Whatever is not shown to meet both, such as Unigram, WordPiece or an arbitrary regular expression, gets no
// chunking, and is tokenized whole. tests/js/stream.test.js holds tiny chunks against whole inputs.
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
  if (const auto* split = spec::getIf<spec::Split>(&stage)) isLocal = leavesLettersTogether(split->pattern);
  if (const auto* substitute = spec::getIf<spec::Substitute>(&stage))
    isLocal = std::ranges::all_of(substitute->substitutes, isAsciiLetter);
  if (const auto* replace = spec::getIf<spec::Replace>(&stage);
      replace != nullptr && replace->content.size() == 1) {
    if (replace->pattern.type != spec::Pattern::kLiteral) return shortestRunOf(replace->pattern);
    isLocal = replace->pattern.text.size() == 1 && isAsciiLetter(replace->content[0]);
  }
  return isLocal ? std::optional(0) : std::nullopt;
}

// Merges apply in the order of the list. A token's reach is how many bytes past its end can decide whether it
// stands after the merges so far, which at first is 0. Whether a merge happens depends on both its parts
// standing, so on the further of their reaches. That is from then on the reach of both parts, which the merge
// may have used up, and of its result. The longest reach bounds them all.
std::optional<size_t> lookaheadOf(const spec::Bpe& bpe, const Vocabulary& vocabulary) {
  if (!bpe.prefix.empty() || !bpe.suffix.empty() || bpe.ignoresMerges || bpe.byteFallback)
    return std::nullopt;
  struct Reach {
    int32_t bytes = 0;
    bool hasMerged = false;
  };
  std::vector<Reach> reaches(vocabulary.idLimit());
  int32_t longest = 0;
  for (const Merge& merge : bpe.merges) {
    Reach& left = reaches[merge.left];
    Reach& right = reaches[merge.right];
    Reach& result = reaches[merge.result];
    // A token that is made after it was used sends the merges back to an earlier one.
    if (result.hasMerged || std::cmp_greater(longest, kLongestLookahead)) return std::nullopt;
    const auto size = static_cast<int32_t>(vocabulary.textOf(merge.right).size());
    const int32_t reach = std::max(right.bytes, left.bytes - size);
    result.bytes = std::max(result.bytes, reach);
    right.bytes = reach;
    left.bytes = reach + size;
    left.hasMerged = right.hasMerged = true;
    longest = std::max(longest, left.bytes);
  }
  return longest;
}

// Beyond the length of a token.
std::optional<size_t> lookaheadOf(const spec::Model& model, const Vocabulary& vocabulary) {
  if (const auto* bpe = spec::getIf<spec::Bpe>(&model)) return lookaheadOf(*bpe, vocabulary);
  if (const auto* kmers = spec::getIf<spec::Kmers>(&model))
    return kmers->step <= kmers->k ? std::optional(kmers->k) : std::nullopt;
  if (const auto* kmers = spec::getIf<spec::KmerOrSingle>(&model)) return kmers->k;
  if (const auto* runs = spec::getIf<spec::LetterRuns>(&model)) return runs->k;
  return isOneOf<spec::Characters, spec::Bytes, spec::LongestMatch>(model) ? std::optional(0) : std::nullopt;
}

bool mayRefuse(const spec::Pipeline& pipeline) {
  if (const auto* bytes = spec::getIf<spec::Bytes>(&pipeline.model)) return !bytes->refused.empty();
  if (const auto* bpe = spec::getIf<spec::Bpe>(&pipeline.model); bpe != nullptr && bpe->dropsUnknown)
    return false;
  const auto* kmers = spec::getIf<spec::Kmers>(&pipeline.model);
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
  const auto* fixed = splitters.empty() ? nullptr : spec::getIf<spec::FixedLength>(&splitters.back());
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
