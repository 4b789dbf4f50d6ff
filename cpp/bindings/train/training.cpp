// One training, step by step. js/src/train/merges.ts is the other side. It starts a module for each call of
// trainTokenizer and then drops it, as that is the only way to give the memory back.
#include <emscripten/bind.h>

#include <memory>

#include "bindings/views.h"
#include "train/bpe_trainer.h"

namespace scitok::bindings {
namespace {

struct Training {
  Buffer<char> text;
  std::unique_ptr<train::CorpusBuilder> builder;
  train::Corpus corpus;
  std::unique_ptr<train::BpeTrainer> trainer;
};

Training& training() {
  static Training state;
  return state;
}

// Only memory can run out here, which gives undefined.
template <typename Step>
val attempt(Step step) noexcept {
  try {
    return val(step(training()));
  } catch (...) {
    return val::undefined();
  }
}

val beginCorpus(uint32_t size) {
  return attempt([&](Training& state) {
    state.trainer.reset();
    state.builder = std::make_unique<train::CorpusBuilder>(size);
    return true;
  });
}

// Gives the room into which JavaScript writes the text for `addText`.
val reserveText(uint32_t size) {
  return attempt([&](Training& state) {
    state.text.resize(size);
    return viewOf(textOf(state.text));
  });
}

val addText() {
  return attempt([](Training& state) {
    state.builder->add(textOf(state.text));
    return true;
  });
}

// Gives the alphabet.
val finishCorpus() {
  return attempt([](Training& state) {
    state.corpus = state.builder->finish();
    return viewOf<uint32_t>(state.corpus.alphabet);
  });
}

// Gives whether there is more to do.
val advanceTraining(uint32_t mergeCount, uint32_t effort) {
  return attempt([&](Training& state) {
    if (!state.trainer) state.trainer = std::make_unique<train::BpeTrainer>(std::move(state.corpus));
    return state.trainer->advance(mergeCount, effort);
  });
}

// The left and the right token of each merge so far.
val learnedMerges() {
  const std::span<const train::Merge> merges = training().trainer->merges();
  return viewOf(std::span(reinterpret_cast<const uint32_t*>(merges.data()), 2 * merges.size()));
}

uint32_t corpusTokenCount() { return training().trainer->tokenCount(); }

}  // namespace

EMSCRIPTEN_BINDINGS(training) {
  emscripten::function("beginCorpus", &beginCorpus);
  emscripten::function("reserveText", &reserveText);
  emscripten::function("addText", &addText);
  emscripten::function("finishCorpus", &finishCorpus);
  emscripten::function("advance", &advanceTraining);
  emscripten::function("merges", &learnedMerges);
  emscripten::function("tokenCount", &corpusTokenCount);
}

}  // namespace scitok::bindings
