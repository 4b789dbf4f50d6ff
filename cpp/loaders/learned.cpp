#include "loaders/learned.h"

#include <cmath>

#include "core/limits.h"
#include "formats/lines.h"
#include "text/unicode.h"

namespace scitok {

void fillVocabulary(const ListedTokens& listed, Vocabulary& vocabulary) {
  if (listed.texts.size() == 0) fail(ErrorCode::kInvalidModel, {"the vocabulary is missing or empty"});
  for (size_t i = 0; i < listed.texts.size(); ++i) {
    const std::string_view text = listed.texts[i];
    const double number =
        listed.shape == ListedTokens::Shape::kIds ? listed.numbers[i] : static_cast<double>(i);
    if (number < 0 || number >= limits::kVocabulary || number != std::floor(number)) {
      fail(ErrorCode::kInvalidModel,
           {"the id of ", quote(text), " must be a whole number from 0 to ", limits::kVocabulary - 1});
    }
    const auto id = static_cast<Id>(number);
    if (vocabulary.has(id) && vocabulary.textOf(id) != text) {
      fail(ErrorCode::kInvalidModel,
           {quote(vocabulary.textOf(id)), " and ", quote(text), " both have the id ", id});
    }
    vocabulary.set(text, id);
  }
}

void readVocabularyJson(const Files& files, Vocabulary& vocabulary) {
  constexpr std::string_view kFile = "vocab.json";
  inFile(kFile, [&] { fillVocabulary(parseVocabularyJson(files.bytes(kFile), kFile), vocabulary); });
}

void readVocabularyLines(const Files& files, bool trimsLines, Vocabulary& vocabulary, std::string_view file) {
  inFile(file, [&] {
    const StringList lines = parseLines(files.bytes(file));
    if (lines.size() == 0) fail(ErrorCode::kInvalidModel, {"the file is empty"});
    for (size_t i = 0; i < lines.size(); ++i) {
      const Span kept =
          trimsLines ? unicode::trim(lines[i], unicode::isPythonSpace) : spanOf(0, lines[i].size());
      vocabulary.append(slice(lines[i], kept.start, kept.end));
    }
  });
}

std::vector<Merge> resolveMerges(const StringList& halves, const TokenMap& tokens, std::string_view prefix) {
  std::vector<Merge> merges(halves.size() / 2);
  std::string prefixless;
  for (uint32_t rank = 0; rank < merges.size(); ++rank) {
    const std::string_view left = halves[size_t{2} * rank];
    const std::string_view right = halves[(size_t{2} * rank) + 1];
    const auto idOf = [&](std::string_view text) {
      const Id id = tokens.find(text);
      if (id == kNoId) {
        fail(ErrorCode::kInvalidModel, {"merge ", rank + 1, ", of ", quote(left), " and ", quote(right),
                                        ", needs ", quote(text), ", which is not in the vocabulary"});
      }
      return id;
    };
    // The halves are neighbours in the list's one block.
    std::string_view joined(left.data(), left.size() + right.size());
    if (!prefix.empty())
      joined = prefixless.assign(left).append(right.substr(std::min(prefix.size(), right.size())));
    merges[rank] = {idOf(left), idOf(right), idOf(joined), rank};
  }
  return merges;
}

}  // namespace scitok
