#include "spec/entities.h"

#include "core/error.h"
#include "spec/added_tokens.h"

namespace scitok {
namespace {

constexpr uint32_t kEntityKmerSize = 6;

}  // namespace

void addEntityTokens(Spec& spec, bool withKmers) {
  const auto add = [&](std::string_view prefix, std::string_view text) {
    addTokenIfNew(spec, ordinaryToken(concat({prefix, text})));
  };
  constexpr std::string_view kCapitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  for (const char& residue : kCapitals) add("<a>", {&residue, 1});
  for (const char& base : std::string_view("ACTGURYSWKMBDHVN")) {
    add("<d>", {&base, 1});
    add("<r>", {&base, 1});
  }
  for (const char& sign : std::string_view("0123456789()+-")) add("<i>", {&sign, 1});
  for (const char& capital : kCapitals) {
    add("<i>", {&capital, 1});
    add("<i>", std::string(1, static_cast<char>(capital | 0x20)));
  }
  if (!withKmers) return;
  for (uint32_t number = 0; number < 1U << (2 * kEntityKmerSize); ++number) {
    std::string kmer;
    for (uint32_t digit = kEntityKmerSize; digit-- > 0;) kmer += "ATCG"[(number >> (2 * digit)) & 3];
    add("<d>", kmer);
  }
}

spec::Tags& addEntityTags(Spec& spec, BareItems bare) {
  spec::Tags& tags = spec.tags.emplace();
  const auto set = [&](Entity entity, const char* prefix, spec::Model&& model) {
    spec::Pipeline& pipeline = tags[entity];
    pipeline.findsSpecialTokens = pipeline.findsOrdinaryTokens = false;
    pipeline.tokenPrefix = prefix;
    pipeline.unknown = spec.specialIds[kUnk];
    pipeline.setModel(std::move(model));
  };
  set(Entity::kMolecule, "<m>", spec::WordLevel{});
  set(Entity::kProtein, "<a>", spec::Characters{});
  set(Entity::kFormula, "<i>", spec::FormulaItem{bare});
  set(Entity::kDna, "<d>", spec::Characters{});
  set(Entity::kDnaKmers, "<d>", spec::KmerOrSingle{kEntityKmerSize});
  set(Entity::kRna, "<r>", spec::Characters{});
  tags[Entity::kMolecule].splitters.add(spec::keepMatches(spec::smiles(SmilesDialect::kPlain)));
  tags[Entity::kFormula].splitters.add(spec::Split{spec::literal(" "), SplitBehaviour::kRemoved});
  spec.kind = Kind::kText;
  return tags;
}

}  // namespace scitok
