#pragma once

#include "loaders/blueprint.h"
#include "text/pattern.h"

// Hugging Face components that take several of our stages. tokenizer.json and the older layouts share them.
namespace scitok {

struct BertFlags {
  bool lowercases = true;
  bool spacesIdeographs = true;
  std::optional<bool> stripsAccents;  // by default, if it lowercases
};

void addBertNormalizer(Normalizers& normalizers, bool cleans, const BertFlags& flags);
void addBertSplitter(Blueprint& blueprint);

// ByteLevel without its respelling of the bytes, which BPE can do without.
void addByteLevelSplitter(Blueprint& blueprint, bool addsPrefixSpace, bool splits);

enum class PrependScheme : uint8_t { kAlways, kFirst, kNever };
void addMetaspace(Blueprint& blueprint, std::string_view replacement, PrependScheme scheme, bool splits);

// The way back from SentencePiece BPE with byte fallback.
std::vector<DecodeStep> llamaDecoding(bool hasPrefixSpace);

}  // namespace scitok
