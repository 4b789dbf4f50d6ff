#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The two ways in which vocabularies spell raw bytes.
namespace scitok {

// GPT-2's: a printable character for each byte, such as "Ġ" for a space.
std::string_view byteLevelChar(uint8_t byte);
inline constexpr std::string_view kByteLevelSpace = "Ġ";
inline constexpr std::string_view kByteLevelLineFeed = "Ċ";
// The bytes that a token so spelled stands for; nothing if it has any other character.
std::optional<std::string> byteLevelBytes(std::string_view token);

// SentencePiece's: "<0x0A>".
std::string fallbackToken(uint8_t byte);
std::optional<uint8_t> fallbackByte(std::string_view token);

// SentencePiece's stand-in for a space.
inline constexpr std::string_view kMetaspace = "\xE2\x96\x81";

}  // namespace scitok
