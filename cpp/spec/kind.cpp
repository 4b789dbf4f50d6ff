#include "core/utf8.h"
#include "spec/alphabet.h"

namespace scitok {
namespace {

bool consistsOf(std::string_view text, std::string_view letters) {
  return text.find_first_not_of(letters) == std::string_view::npos;
}
bool hasOneOf(std::string_view text, std::string_view letters) {
  return text.find_first_of(letters) != std::string_view::npos;
}

// How many tokens of each look.
struct Census {
  void add(std::string_view token) {
    ++all;
    if (consistsOf(token, "ACGTUNacgtun")) {
      ++bases;
      purines += hasOneOf(token, "AGag") ? 1 : 0;  // C and N are atoms too
      withU += hasOneOf(token, "Uu") ? 1 : 0;
      withT += hasOneOf(token, "Tt") ? 1 : 0;
    }
    if (consistsOf(token, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")) {
      ++capitals;
      residues += hasOneOf(token, "EFILPQ") ? 1 : 0;  // no nucleotide code uses these
    }
    const bool bracketAtom = token.size() > 2 && token.front() == '[' && token.back() == ']';
    if (bracketAtom || consistsOf(token, "BCNOSPFIHbcnosplr()[].=#-+\\/:@%0123456789")) ++smiles;
    if (bracketAtom || hasOneOf(token, "=(")) ++bonds;
    if (hasOneOf(token, "hw")) ++english;
  }

  size_t all = 0;
  size_t bases = 0;
  size_t purines = 0;
  size_t withU = 0;
  size_t withT = 0;
  size_t capitals = 0;
  size_t residues = 0;
  size_t smiles = 0;
  size_t bonds = 0;
  size_t english = 0;
};

}  // namespace

Kind guessKind(const Vocabulary& vocabulary) {
  if (writesStructure(vocabulary)) return Kind::kProtein;
  Census letters;
  Census words;
  for (const Token token : vocabulary.base()) {
    const std::string_view text = lettersOf(vocabulary, token);
    if (text.empty()) continue;
    if (utf8::length(text) == 1) {
      letters.add(text);
    } else {
      words.add(text);
    }
  }
  // A vocabulary may list every letter for safety's sake, so the learned tokens decide where there are some.
  const bool byWords = words.all >= 8;
  const Census& census = byWords ? words : letters;
  const auto most = [&](size_t count) { return 10 * count > (byWords ? 7 : 5) * census.all; };

  const bool basesAlone =
      census.residues < 3 && census.english == 0 && census.bases >= 4 && census.purines >= 2;
  if (byWords ? most(census.bases) && census.purines > 0 : basesAlone) {
    return census.withU > 0 && census.withU >= census.withT ? Kind::kRna : Kind::kDna;
  }
  if (most(census.smiles) && census.bonds >= 2) return Kind::kMolecule;
  if (census.residues >= 5 && (most(census.capitals) || (!byWords && census.all < 60))) return Kind::kProtein;
  return Kind::kText;
}

}  // namespace scitok
