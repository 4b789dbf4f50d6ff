#pragma once

#include <optional>

#include "core/vocabulary.h"
#include "normalizers/normalizer.h"
#include "text/host.h"
#include "text/pattern.h"
#include "text/unicode.h"

namespace scitok {

NormalizerPtr makeUppercase();
NormalizerPtr makeLowercase();
// NFC, NFD, NFKC or NFKD.
NormalizerPtr makeNormalForm(host::Transform form);
NormalizerPtr makeStrip(bool left, bool right, unicode::Predicate isSpace = unicode::isSpace);
// Removes the characters that have this kind of mark.
NormalizerPtr makeStripAccents(unicode::Property marks);
NormalizerPtr makeReplace(PatternPtr pattern, std::string_view content);
// As replacing each space with SentencePiece's word mark, but quicker.
NormalizerPtr makeMarkSpaces();
// Reads each of some ASCII letters as the substitute in its place, which must be none of them. With
// a `loss`, that gets a notice.
NormalizerPtr makeSubstitute(std::string_view letters, std::string_view substitutes,
                             std::optional<NoticeCause> loss);
// Puts the separator between all characters. With `tags`, which are each an opening one and its closing one,
// it does so only between such a pair on one line, and at the tags too.
NormalizerPtr makeIntersperse(std::string_view separator, std::span<const std::string> tags);

enum class PrependWhen : uint8_t { kAlways, kMissing, kMissingFromFirstSegment };
NormalizerPtr makePrepend(std::string_view prefix, PrependWhen when = PrependWhen::kAlways);

// BERT's: removes control characters and turns white space into spaces.
NormalizerPtr makeBertCleanup();
// BERT's: puts spaces around each Chinese character.
NormalizerPtr makeIdeographSpacing();
// SentencePiece's clean-up for translation corpora.
NormalizerPtr makeNmtCleanup();
// SentencePiece's compiled character map, applied as that library does or as Hugging Face's does. Throws if
// it is malformed.
NormalizerPtr makePrecompiled(std::string_view map, bool followsSentencePiece);
// Spells each byte as GPT-2's vocabulary does.
NormalizerPtr makeByteLevel();

// Turns invalid UTF-8 into U+FFFD, marked unknown. It alone takes a segment of arbitrary bytes. With
// `reportsReplacements`, a U+FFFD that is already there is marked too: it stands for a lone surrogate.
NormalizerPtr makeRepair(bool reportsReplacements);

}  // namespace scitok
