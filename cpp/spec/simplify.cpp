#include "spec/simplify.h"

#include "core/utf8.h"
#include "normalizers/intersperse.h"
#include "spec/make_stages.h"

namespace scitok {
namespace {

// MoLFormer keeps the matches of a pattern, and then isolates them again.
bool repeatsSplit(const spec::Stage& first, const spec::Stage& second) {
  const auto* keeps = spec::getIf<spec::Split>(&first);
  const auto* isolates = spec::getIf<spec::Split>(&second);
  return keeps != nullptr && keeps->behaviour == SplitBehaviour::kRemoved && keeps->invert &&
         isolates != nullptr && isolates->behaviour == SplitBehaviour::kIsolated &&
         keeps->pattern == isolates->pattern && makePattern(keeps->pattern)->ignoresContext();
}

// The empty pattern matches between all characters, and so does nothing but cut there.
bool isolatesEveryCharacter(const spec::Stage& stage) {
  const auto* split = spec::getIf<spec::Split>(&stage);
  return split != nullptr && split->pattern.type <= spec::Pattern::kRegex && split->pattern.text.empty() &&
         (split->behaviour == SplitBehaviour::kIsolated ||
          (split->behaviour == SplitBehaviour::kRemoved && !split->invert));
}

// Whether the model gives a word of one character that character's token.
bool looksUpCharacters(const spec::Model& model) {
  const auto* wordPiece = spec::getIf<spec::WordPiece>(&model);
  return spec::isOneOf<spec::WordLevel>(model) || (wordPiece != nullptr && wordPiece->longestWord > 0);
}

bool cutsOneMers(const spec::Model& model) {
  if (const auto* kmers = spec::getIf<spec::Kmers>(&model)) return kmers->k == 1 && kmers->step == 1;
  const auto* kmers = spec::getIf<spec::KmerOrSingle>(&model);
  return kmers != nullptr && kmers->k == 1;
}

// Whether the ids of a text with this separator between ASCII characters are those of its parts.
bool onlyCutsAt(std::string_view separator, const Spec& spec) {
  const spec::Pipeline& pipeline = spec.pipeline;
  if (spec.tags || spec.framing.clsPerSegment || pipeline.splitters.list.empty()) return false;
  const auto* split = spec::getIf<spec::Split>(pipeline.splitters.list.data());
  if (split == nullptr || split->pattern.type != spec::Pattern::kLiteral ||
      split->pattern.text != separator || split->behaviour != SplitBehaviour::kRemoved || split->invert)
    return false;

  // It must reach that splitter as it is. With a last character of its own, two of it cannot overlap.
  const auto isVisible = [](char byte) { return byte > ' ' && byte <= '~'; };
  const auto isNormalForm = [](const spec::Stage& stage) { return spec::isOneOf<spec::NormalForm>(stage); };
  const auto staysClear = [&](const AddedToken& token) {
    const std::string_view text = token.content;
    return !text.empty() && !token.singleWord && utf8::findNonAscii(text) == text.size() &&
           separator.find(text.front()) == std::string_view::npos &&
           separator.find(text.back()) == std::string_view::npos &&
           text.find(separator) == std::string_view::npos;
  };
  return !separator.empty() && separator.find(separator.back()) == separator.size() - 1 &&
         std::ranges::all_of(separator, isVisible) && !pipeline.addedTokenNormalizers &&
         std::ranges::all_of(pipeline.normalizers.list, isNormalForm) &&
         std::ranges::all_of(spec.addedTokens, staysClear);
}

void simplifySplitters(spec::Pipeline& pipeline) {
  spec::Stages splitters;
  for (spec::Stage& stage : pipeline.splitters.list) {
    if (!splitters.list.empty() && repeatsSplit(splitters.list.back(), stage)) continue;
    splitters.add(isolatesEveryCharacter(stage) ? spec::FixedLength{1} : std::move(stage));
  }
  pipeline.splitters = std::move(splitters);

  // The model may do the last splitter's work.
  std::vector<spec::Stage>& stages = pipeline.splitters.list;
  if (stages.empty()) return;
  const auto* fixed = spec::getIf<spec::FixedLength>(&stages.back());
  auto* bpe = spec::getIf<spec::Bpe>(&pipeline.model);
  if (fixed != nullptr && fixed->length == 1 && looksUpCharacters(pipeline.model)) {
    pipeline.setModel(spec::Characters{});
    stages.pop_back();
  } else if (spec::isOneOf<spec::ByteLevel>(stages.back()) && bpe != nullptr && bpe->prefix.empty() &&
             bpe->suffix.empty() && !bpe->byteFallback) {
    bpe->byteLevel = true;
    stages.pop_back();
  }
}

}  // namespace

StagePtr separatorCutsOf(const Spec& spec, const Encoder& encoder) {
  const std::vector<spec::Stage>& stages = spec.preparation.list;
  const auto* stage = stages.size() == 1 ? spec::getIf<spec::Intersperse>(stages.data()) : nullptr;
  if (stage == nullptr || !onlyCutsAt(stage->separator, spec)) return nullptr;
  return makeSeparatorCuts(stage->separator, stage->tags, idsOfLetters(encoder));
}

void simplify(spec::Pipeline& pipeline) {
  if (cutsOneMers(pipeline.model)) pipeline.setModel(spec::Characters{});
  // A preset's own splitters are simple already.
  if (kHasAllStages) simplifySplitters(pipeline);
}

}  // namespace scitok
