#include "loaders/piece_merges.h"

#include <algorithm>
#include <tuple>

#include "core/error.h"
#include "core/limits.h"
#include "core/utf8.h"

namespace scitok {
namespace {

// Every way to cut a piece into two tokens, by falling score, and ranked in that order.
std::vector<Merge> allSplits(const SentencePieceModel& model, const TokenMap& tokens) {
  struct Split {
    // Python sorts by score and the halves' lengths, and keeps the order of ids among equals.
    std::tuple<float, int32_t, int32_t, Id> order;
    Merge merge;
  };
  std::vector<Split> splits;
  for (const Token token : tokens) {
    const std::string_view text = token.text;
    const auto length = static_cast<int32_t>(utf8::length(text));
    int32_t leftLength = 1;
    for (size_t at = utf8::sizeAt(text, 0); at < text.size(); at += utf8::sizeAt(text, at), ++leftLength) {
      const Id left = tokens.find(text.substr(0, at));
      const Id right = left != kNoId ? tokens.find(text.substr(at)) : kNoId;
      if (right == kNoId) continue;
      splits.push_back({{-model.pieces[token.id].score, -leftLength, leftLength - length, token.id},
                        {left, right, token.id}});
    }
    if (splits.size() > limits::kVocabulary)
      fail(ErrorCode::kLimit, {"the pieces imply over ", limits::kVocabulary, " merges, which is the limit"});
  }
  const auto before = [](const Split& a, const Split& b) { return a.order < b.order; };
  std::ranges::make_heap(splits, before);
  std::ranges::sort_heap(splits, before);

  std::vector<Merge> merges(splits.size());
  for (uint32_t rank = 0; rank < merges.size(); ++rank) (merges[rank] = splits[rank].merge).rank = rank;
  return merges;
}

}  // namespace

void fillVocabulary(const SentencePieceModel& model, Vocabulary& vocabulary) {
  for (const SentencePieceModel::Entry& piece : model.pieces) {
    if (vocabulary.find(piece.text) != kNoId)
      fail(ErrorCode::kInvalidModel, {"the piece ", quote(piece.text), " is listed twice"});
    vocabulary.append(piece.text);
  }
}

std::vector<Merge> convertedMerges(const SentencePieceModel& model, const TokenMap& tokens) {
  return allSplits(model, tokens);
}

std::vector<Merge> nativeMerges(const SentencePieceModel& model, const TokenMap& tokens) {
  std::vector<Merge> merges = allSplits(model, tokens);
  std::erase_if(merges, [&](const Merge& merge) {
    return model.pieces[merge.result].type != SentencePieceModel::PieceType::kNormal;
  });
  for (size_t i = 1; i < merges.size(); ++i) {
    if (model.pieces[merges[i].result].score == model.pieces[merges[i - 1].result].score)
      merges[i].rank = merges[i - 1].rank;
  }
  return merges;
}

}  // namespace scitok
