#pragma once

#include "loaders/tokenizer_config.h"
#include "normalizers/normalizer.h"

namespace scitok {

// The parts of a Hugging Face tokenizer, from tokenizer.json or from an older layout, before its class has
// had its say.
struct Blueprint {
  // Call it once the base vocabulary is complete.
  void startAdding(size_t baseSize) { added = AddedVocabulary(*tokenizer.vocabulary, baseSize); }
  // Adds the folder's tokens as transformers' fast classes do, and takes its settings.
  void apply(const TokenizerConfig& settings);
  // Sets the framing to these roles' tokens.
  void frame(std::optional<Role> opening, std::optional<Role> closing);
  // Sets it by add_bos_token and add_eos_token, for the classes that overrule tokenizer.json on this.
  void frameAsConfigured(const Json& config, bool opensByDefault);

  // Links the stages, and gives them away.
  EncoderPtr takeEncoder();
  Tokenizer finish() &&;

  Tokenizer tokenizer;
  AddedVocabulary added{*tokenizer.vocabulary, 0};
  Normalizers normalizers;
  // The file's own, if the class has put others in their place. transformers has by then spelled the added
  // tokens with these, and does not spell them again.
  std::optional<Normalizers> overruledNormalizers;
  std::vector<StagePtr> splitters;
  EncoderPtr model;
  std::vector<DecodeStep> decoding;

  bool findsSpecialTokens = true;
  // The token that tokenizer.json pads with.
  std::optional<std::string> padToken;
};

}  // namespace scitok
