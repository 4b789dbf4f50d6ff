#pragma once

#include "pipeline/tokenizer.h"
#include "spec/spec.h"

namespace scitok {

// Whether each stage changes letters one for one, and nothing else.
bool changesLettersOnly(const spec::Stages& stages);

// Sets the tokenizer's `plainLetters` and `letterIds`, where it has them. All else of it must be built, and
// `model` is the last of its stages.
void findPlainLetters(const Spec& spec, const Encoder& model, Tokenizer& tokenizer);

}  // namespace scitok
