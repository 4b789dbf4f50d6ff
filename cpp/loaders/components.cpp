#include "loaders/components.h"

#include "text/byte_spelling.h"

namespace scitok {

void addBertNormalizer(spec::Stages& normalizers, bool cleans, const BertFlags& flags) {
  if (cleans) normalizers.add(spec::BertCleanup{});
  if (flags.spacesIdeographs) normalizers.add(spec::IdeographSpacing{});
  if (flags.stripsAccents.value_or(flags.lowercases)) {
    normalizers.add(spec::NormalForm{host::Transform::kNfd});
    normalizers.add(spec::StripAccents{unicode::kNonspacingMark});
  }
  if (flags.lowercases) normalizers.add(spec::Lowercase{});
}

void addBertSplitter(spec::Stages& splitters) {
  splitters.add(spec::Split{spec::anyOf(spec::CharacterClass::kSpace), SplitBehaviour::kRemoved});
  splitters.add(spec::Split{spec::anyOf(spec::CharacterClass::kPunctuation), SplitBehaviour::kIsolated});
}

void addByteLevelSplitter(spec::Stages& splitters, bool addsPrefixSpace, bool splits) {
  if (addsPrefixSpace) splitters.add(spec::Prepend{" ", PrependWhen::kMissing});
  if (splits) splitters.add(spec::Split{{spec::Pattern::kGpt2}, SplitBehaviour::kIsolated});
  splitters.add(spec::ByteLevel{});
}

void addMetaspace(spec::Stages& splitters, std::string_view replacement, PrependScheme scheme, bool splits) {
  splitters.add(spec::Replace{spec::literal(" "), std::string(replacement)});
  if (scheme != PrependScheme::kNever) {
    splitters.add(spec::Prepend{std::string(replacement), scheme == PrependScheme::kFirst
                                                              ? PrependWhen::kMissingFromFirstSegment
                                                              : PrependWhen::kMissing});
  }
  if (splits) splitters.add(spec::Split{spec::literal(replacement), SplitBehaviour::kMergedWithNext});
}

spec::Decoder metaspaceDecoder(std::string_view replacement, PrependScheme scheme) {
  return {.type = spec::Decoder::kMetaspace,
          .content = std::string(replacement),
          .fromStart = scheme != PrependScheme::kNever ? 1U : 0U};
}

void addWordMarks(spec::Stages& normalizers, bool hasPrefixSpace) {
  if (hasPrefixSpace) normalizers.add(spec::Prepend{std::string(kMetaspace)});
  normalizers.add(spec::Replace{spec::literal(" "), std::string(kMetaspace)});
}

void addLlamaDecoders(Spec& spec, bool hasPrefixSpace) {
  using spec::Decoder;
  spec.decoders.push_back({Decoder::kReplace, " ", spec::literal(kMetaspace)});
  spec.decoders.push_back({Decoder::kByteFallback});
  spec.decoders.push_back({Decoder::kFuse});
  spec.decoders.push_back({.type = Decoder::kStrip, .content = " ", .fromStart = hasPrefixSpace ? 1U : 0U});
}

}  // namespace scitok
