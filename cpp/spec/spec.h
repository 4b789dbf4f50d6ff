#pragma once

#include "core/vocabulary.h"
#include "pipeline/facts.h"
#include "spec/stages.h"
#include "text/tags.h"

namespace scitok {
namespace spec {

// From text to ids, in this order: added tokens, normalizers, normalized added tokens, splitters, the model.
struct Pipeline {
  Pipeline();
  Pipeline(Pipeline&& other) noexcept;
  Pipeline& operator=(Pipeline&& other) noexcept;
  ~Pipeline();

  void setModel(Model&& chosen);

  // Which of the Spec's added tokens are found in the text.
  bool findsSpecialTokens = true;
  bool findsOrdinaryTokens = true;
  Stages normalizers;
  // What the normalized added tokens go through, if not the normalizers.
  std::optional<Stages> addedTokenNormalizers;
  Stages splitters;
  Model model;
  // What the model gives for text that has no token. With kNoId such text is an error.
  Id unknown = kNoId;
  // The model reads the base tokens. With a prefix it reads all tokens that have it, as if they had not.
  std::optional<std::string> tokenPrefix;
};

// Text between tags goes to its entity's pipeline. models/tag_router.h explains the rest.
struct Tags {
  Pipeline& operator[](Entity entity) { return entities[static_cast<size_t>(entity)]; }

  uint32_t count = kEntityTags.size();
  CharacterClass padding = CharacterClass::kBlank;
  bool stripsProse = false;
  bool acceptsStrayClose = true;
  std::array<Pipeline, kEntityCount> entities;
};

// Equal bins for numbers, in the place of a pipeline for text.
struct Bins {
  uint32_t count;
  double min;
  double max;
  double divisor;
};

}  // namespace spec

// All there is to know about a tokenizer, as plain data. A loader fills one in, or it is read from
// JSON, and `build` makes the stages.
struct Spec : Facts {
  Spec();
  Spec(Spec&& other) noexcept;
  Spec& operator=(Spec&& other) noexcept;
  ~Spec();

  Vocabulary vocabulary;
  // The tokens that are found in the text before a model sees it. See spec/added_tokens.h.
  std::vector<AddedToken> addedTokens;
  TokenMap addedTokenIndices;
  Id nextAddedId = 0;

  // What the model's authors do to a text before their tokenizer gets it.
  spec::Stages preparation;
  // With tags, this one is for prose.
  spec::Pipeline pipeline;
  std::optional<spec::Tags> tags;
  std::optional<spec::Bins> bins;
  std::vector<spec::Decoder> decoders;

  // If absent, it is told from the vocabulary.
  std::optional<Kind> kind;
  // A general tokenizer, which may know residues or k-mers only as words with spaces between them.
  bool mayNeedSpaces = false;

  // The file to name if a stage cannot be built, as for a pattern that cannot run. It must be a literal.
  std::string_view file;
};

std::optional<Kind> kindNamed(std::string_view name);

// Gives each bin a token, and adds the pad, mask and cls tokens. The Spec must have bins, and no token yet.
void addBinTokens(Spec& spec);

// Frames a pair as the single sequence, then `between`, then the second sequence and the closing tokens
// again. All that follows the first part has the token type `secondType`.
void framePair(Framing& framing, std::span<const Id> between, Id secondType, bool followsPython = false);

}  // namespace scitok
