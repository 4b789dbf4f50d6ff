#pragma once

#include <string>
#include <string_view>

#include "text/pattern.h"

// What the core asks of its host, in place of shipping Unicode tables and a regex engine.
// cpp/bindings answers from JavaScript; a native program links its own.
namespace scitok::host {

enum class Transform : uint8_t { kNfc, kNfd, kNfkc, kNfkd, kUpper, kLower };

// The `unicode::Property` bits of a character.
uint16_t propertiesOf(char32_t code);

std::string transform(Transform how, std::string_view text);

// `source` is in Oniguruma's syntax, where `\X` is a grapheme cluster. Throws if the host cannot run it.
PatternPtr compile(std::string_view source);

}  // namespace scitok::host
