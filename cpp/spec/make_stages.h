#pragma once

#include "decoders/steps.h"
#include "spec/spec.h"

// From the parameters of one stage to the stage.
namespace scitok {

unicode::Predicate predicateOf(spec::CharacterClass characters);
PatternPtr makePattern(const spec::Pattern& pattern);
// Null for a splitter.
NormalizerPtr makeNormalizer(const spec::Stage& stage);
StagePtr makeStage(const spec::Stage& stage);
// Takes the model's tables out of the pipeline. The model must not outlive the vocabulary.
EncoderPtr makeModel(spec::Pipeline& pipeline, const Vocabulary& vocabulary);
DecodeStep makeDecodeStep(const spec::Decoder& decoder);

}  // namespace scitok
