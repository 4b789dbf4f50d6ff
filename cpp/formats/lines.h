#pragma once

#include <string_view>

#include "core/string_list.h"

// Model files that are lines of text.
namespace scitok {

// Without a byte-order mark, and without their ends: LF, CRLF or CR. Throws unless the text is UTF-8.
StringList parseLines(std::string_view text);

// Adds the two halves of "left right". Returns false if it is not that.
bool addMerge(std::string_view merge, StringList& halves);

// merges.txt, as left, right, left, right.
StringList parseMerges(std::string_view text);

}  // namespace scitok
