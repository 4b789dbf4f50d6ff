#include "bindings/boundary.h"
#include "pipeline/tokenizer.h"

namespace scitok::bindings {
namespace {

// What JavaScript knows of a tokenizer. `Tokenizer`, `Framing` and `Chunking` say what the fields mean.
struct FactsView {
  std::span<const char> kind;
  std::span<const Id> specialIds;  // in the order of ROLES; -1 for none
  std::span<const char> spelling;
  std::optional<std::span<const double>> binEdges;
  std::optional<uint32_t> maxLength;
  uint32_t vocabSize;
  uint32_t idLimit;
  uint32_t openingSize;                   // special tokens before a sequence
  uint32_t closingSize;                   // special tokens after it
  std::optional<uint32_t> pairFrameSize;  // special tokens in a pair, if the model has a rule for one
  std::optional<uint32_t> lookahead;      // if a long input can be tokenized in chunks
  std::optional<bool> mayRefuse;          // likewise
  std::optional<bool> isSlow;             // likewise
  bool endsAreOptional;
  bool opensByDefault;
  bool closesByDefault;
  bool padsLeft;
  bool truncatesLeft;
  bool takesTokenTypes;
  bool needsSpaces;
  bool caseMatters;
};

}  // namespace

// The result is good until the next call.
SCITOK_EXPORT const FactsView* describe(const Tokenizer& tokenizer) {
  const Framing& framing = tokenizer.framing;
  static FactsView facts;
  facts = {.kind = kKindNames[static_cast<size_t>(tokenizer.kind)],
           .specialIds = tokenizer.specialIds,
           .spelling = tokenizer.spelling,
           .maxLength = tokenizer.maxLength,
           .vocabSize = tokenizer.vocabulary->size(),
           .idLimit = tokenizer.vocabulary->idLimit(),
           .openingSize = framing.opening.size(),
           .closingSize = framing.closing.size(),
           .endsAreOptional = framing.endsAreOptional,
           .opensByDefault = framing.opensByDefault,
           .closesByDefault = framing.closesByDefault,
           .padsLeft = tokenizer.padsLeft,
           .truncatesLeft = tokenizer.truncatesLeft,
           .takesTokenTypes = tokenizer.takesTokenTypes,
           .needsSpaces = tokenizer.needsSpaces,
           .caseMatters = tokenizer.caseMatters};
  if (tokenizer.bins) facts.binEdges = tokenizer.bins->edges();
  if (framing.pair) facts.pairFrameSize = framing.pair->parts.size() - 2;
  if (const auto& chunking = tokenizer.chunking) {
    facts.lookahead = chunking->lookahead;
    facts.mayRefuse = chunking->mayRefuse;
    facts.isSlow = chunking->isSlow;
  }
  return &facts;
}

}  // namespace scitok::bindings
