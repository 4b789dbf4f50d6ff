// The module of scitok/cells. js/src/cells/core.ts is the other side. It holds genes and entries to limits
// under which memory cannot run out, so nothing here throws.
#include <emscripten/bind.h>

#include "cells/cell_encoder.h"

namespace scitok::cells {
namespace {

using emscripten::val;

// Good until the module's memory next grows.
template <typename Items>
val viewOf(const Items& items) {
  return val(emscripten::typed_memory_view(items.size(), items.data()));
}

template <typename T>
void copyInto(std::vector<T>& items, const val& array) {
  items.resize(array["length"].as<uint32_t>());
  viewOf(items).template call<void>("set", array);
}

CellEncoder* makeEncoder(const CellRule& rule, const val& geneOfColumn, const val& idOfGene,
                         const val& medianOfGene) {
  GeneMap map;
  copyInto(map.geneOfColumn, geneOfColumn);
  copyInto(map.idOfGene, idOfGene);
  copyInto(map.medianOfGene, medianOfGene);
  return new CellEncoder(rule, std::move(map));
}

CellTally encode(CellEncoder& encoder, const val& givenColumns, const val& givenCounts, uint32_t room) {
  static std::vector<int32_t> columns;
  static std::vector<double> counts;
  copyInto(columns, givenColumns);
  copyInto(counts, givenCounts);
  return encoder.encode(columns, counts, room);
}

template <auto kResult>
val resultOf(const CellEncoder& encoder) {
  return viewOf((encoder.*kResult)());
}

}  // namespace

EMSCRIPTEN_BINDINGS(cells) {
  emscripten::value_object<CellRule>("CellRule")
      .field("ranks", &CellRule::ranks)
      .field("shufflesTies", &CellRule::shufflesTies)
      .field("keepsZeros", &CellRule::keepsZeros)
      .field("binCount", &CellRule::binCount);
  emscripten::value_object<CellTally>("CellTally")
      .field("total", &CellTally::total)
      .field("unknownTotal", &CellTally::unknownTotal)
      .field("unknownGenes", &CellTally::unknownGenes)
      .field("firstBroken", &CellTally::firstBroken)
      .field("firstNegative", &CellTally::firstNegative)
      .field("firstFraction", &CellTally::firstFraction);
  emscripten::class_<CellEncoder>("CellEncoder")
      .constructor(&makeEncoder, emscripten::allow_raw_pointers())
      .function("seed", &CellEncoder::seed)
      .function("encode", &encode)
      .function("ids", &resultOf<&CellEncoder::ids>)
      .function("genes", &resultOf<&CellEncoder::genes>)
      .function("counts", &resultOf<&CellEncoder::counts>)
      .function("bins", &resultOf<&CellEncoder::bins>);
}

}  // namespace scitok::cells
