#include "loaders/components.h"

#include "normalizers/normalizers.h"
#include "patterns/patterns.h"
#include "text/byte_spelling.h"

namespace scitok {

void addBertNormalizer(Normalizers& normalizers, bool cleans, const BertFlags& flags) {
  if (cleans) normalizers.push_back(makeBertCleanup());
  if (flags.spacesIdeographs) normalizers.push_back(makeIdeographSpacing());
  if (flags.stripsAccents.value_or(flags.lowercases)) {
    normalizers.push_back(makeNormalForm(host::Transform::kNfd));
    normalizers.push_back(makeStripAccents(unicode::kNonspacingMark));
  }
  if (flags.lowercases) normalizers.push_back(makeLowercase());
}

void addBertSplitter(Blueprint& blueprint) {
  blueprint.splitters.push_back(makeSplit(makeCharacterPattern(unicode::isSpace), SplitBehaviour::kRemoved));
  blueprint.splitters.push_back(
      makeSplit(makeCharacterPattern(unicode::isPunctuation), SplitBehaviour::kIsolated));
}

void addByteLevelSplitter(Blueprint& blueprint, bool addsPrefixSpace, bool splits) {
  if (addsPrefixSpace) blueprint.splitters.push_back(makePrepend(" ", PrependWhen::kMissing));
  if (splits) blueprint.splitters.push_back(makeSplit(makeGpt2Pattern(), SplitBehaviour::kIsolated));
}

void addMetaspace(Blueprint& blueprint, std::string_view replacement, PrependScheme scheme, bool splits) {
  std::vector<StagePtr>& stages = blueprint.splitters;
  stages.push_back(makeReplace(makeLiteralPattern(" "), replacement));
  if (scheme != PrependScheme::kNever) {
    stages.push_back(makePrepend(replacement, scheme == PrependScheme::kFirst
                                                  ? PrependWhen::kMissingFromFirstSegment
                                                  : PrependWhen::kMissing));
  }
  if (splits) stages.push_back(makeSplit(makeLiteralPattern(replacement), SplitBehaviour::kMergedWithNext));
}

std::vector<DecodeStep> llamaDecoding(bool hasPrefixSpace) {
  return {replaceInTokens(makeLiteralPattern(kMetaspace), " "), decodeByteFallback(), fuseTokens(),
          stripTokens(" ", hasPrefixSpace ? 1 : 0, 0)};
}

}  // namespace scitok
