#include "spec/spec.h"

#include "core/error.h"
#include "spec/added_tokens.h"

namespace scitok {
namespace spec {

Stages::Stages() = default;
Stages::Stages(Stages&& other) noexcept = default;
Stages& Stages::operator=(Stages&& other) noexcept = default;
Stages::~Stages() = default;

void Stages::add(Stage&& stage) { list.push_back(std::move(stage)); }

void Stages::putFirst(Stages first) {
  for (Stage& stage : list) first.add(std::move(stage));
  list.swap(first.list);
}

Pipeline::Pipeline() = default;
Pipeline::Pipeline(Pipeline&& other) noexcept = default;
Pipeline& Pipeline::operator=(Pipeline&& other) noexcept = default;
Pipeline::~Pipeline() = default;

void Pipeline::setModel(Model&& chosen) { model = std::move(chosen); }

}  // namespace spec

Spec::Spec() = default;
Spec::Spec(Spec&& other) noexcept = default;
Spec& Spec::operator=(Spec&& other) noexcept = default;
Spec::~Spec() = default;

std::optional<Kind> kindNamed(std::string_view name) {
  for (size_t kind = 0; kind < kKindNames.size(); ++kind) {
    if (kKindNames[kind] == name) return static_cast<Kind>(kind);
  }
  return std::nullopt;
}

void addBinTokens(Spec& spec) {
  for (uint32_t bin = 0; spec.bins && bin < spec.bins->count; ++bin) spec.vocabulary.append(concat({bin}));
  for (const Role role : {kPad, kMask, kCls})
    spec.specialIds[role] = addToken(spec, specialToken(concat({"<", kRoleNames[role], ">"})));
}

void framePair(Framing& framing, std::span<const Id> between, Id secondType, bool followsPython) {
  std::vector<PairPart> parts;
  const auto add = [&](std::span<const Id> opening, PairPart::Source sequence, Id type) {
    for (const Id id : opening) parts.push_back({PairPart::kSpecialToken, id, type});
    parts.push_back({sequence, kNoId, type});
    for (const Id id : framing.closing) parts.push_back({PairPart::kSpecialToken, id, type});
  };
  add(framing.opening, PairPart::kFirst, 0);
  add(between, PairPart::kSecond, secondType);
  framing.pair = {std::move(parts), followsPython};
}

}  // namespace scitok
