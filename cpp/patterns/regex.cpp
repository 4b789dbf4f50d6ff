#include "core/error.h"
#include "patterns/patterns.h"
#include "text/host.h"

namespace scitok {
namespace {

constexpr std::string_view kGpt2 =
    R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)";

constexpr std::string_view kGalactica = R"([\(\)\[\]\{\}]|([!"\#\$%\&'\*\+,\-\./:;<=>\?\\\^_`\|\~])\1*)";

std::string llama3(std::string_view repeats) {
  return concat({R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N})", repeats,
                 R"(| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)"});
}

std::string smiles(std::string_view bracket, std::string_view arrow) {
  return concat({R"((\[[^\]]+)", bracket,
                 R"(|Br?|Cl?|N|O|S|P|F|I|b|c|n|o|s|p|\(|\)|\.|=|#|-|\+|\\|\/|:|~|@|\?|)", arrow,
                 R"(|\*|\$|\%[0-9]{2}|[0-9]))"});
}

}  // namespace

PatternPtr compileRegex(std::string_view source) {
  if (source == kGpt2) return makeGpt2Pattern();
  if (source == kGalactica) return makeGalacticaPattern();
  if (source == llama3("{1,3}")) return makeLlama3Pattern(3);
  if (source == llama3("")) return makeLlama3Pattern(1);
  for (const std::string_view bracket : {"]", "\\]"}) {
    if (source == smiles(bracket, ">")) return makeSmilesPattern(SmilesDialect::kPlain);
    if (source == smiles(bracket, ">>?")) return makeSmilesPattern(SmilesDialect::kArrow);
  }
  return host::compile(source);
}

}  // namespace scitok
