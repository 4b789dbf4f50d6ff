#pragma once

#include "spec/spec.h"

// Hugging Face components that take several of our stages. tokenizer.json and the older layouts share them.
namespace scitok {

struct BertFlags {
  bool lowercases = true;
  bool spacesIdeographs = true;
  std::optional<bool> stripsAccents;  // by default, if it lowercases
};

void addBertNormalizer(spec::Stages& normalizers, bool cleans, const BertFlags& flags);
void addBertSplitter(spec::Stages& splitters);
void addByteLevelSplitter(spec::Stages& splitters, bool addsPrefixSpace, bool splits);

enum class PrependScheme : uint8_t { kAlways, kFirst, kNever };

void addMetaspace(spec::Stages& splitters, std::string_view replacement, PrependScheme scheme, bool splits);
spec::Decoder metaspaceDecoder(std::string_view replacement, PrependScheme scheme);

// Writes SentencePiece's mark for each blank, and if asked before the text.
void addWordMarks(spec::Stages& normalizers, bool hasPrefixSpace);
// The way back from SentencePiece BPE with byte fallback.
void addLlamaDecoders(Spec& spec, bool hasPrefixSpace);

}  // namespace scitok
