#include "spec/spec.h"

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
