#include "kernels/bin_kernel.h"

#include <algorithm>
#include <cmath>

#include "core/simd.h"

namespace scitok {
namespace {

struct Four {
  v128_t values;  // as floats
  v128_t isZero;  // before they were rounded to floats
};

Four loadFour(const float* values) {
  const v128_t four = wasm_v128_load(values);
  return {four, wasm_f32x4_eq(four, wasm_f32x4_splat(0))};
}

Four loadFour(const double* values) {
  const v128_t low = wasm_v128_load(values);
  const v128_t high = wasm_v128_load(values + 2);
  const v128_t zero = wasm_f64x2_splat(0);
  return {wasm_i64x2_shuffle(wasm_f32x4_demote_f64x2_zero(low), wasm_f32x4_demote_f64x2_zero(high), 0, 2),
          wasm_i32x4_shuffle(wasm_f64x2_eq(low, zero), wasm_f64x2_eq(high, zero), 0, 2, 4, 6)};
}

}  // namespace

BinKernel::BinKernel(size_t bins, double min, double max, double factor)
    : edges_(bins, min), inputEdges_(bins, 0), factor_(factor) {
  const double step = (max - min) / static_cast<double>(std::max<size_t>(bins - 1, 1));
  for (size_t i = 1; i < bins; ++i) edges_[i] = i + 1 == bins ? max : (static_cast<double>(i) * step) + min;
  for (size_t i = 0; i < bins; ++i) inputEdges_[i] = edges_[i] * factor;

  const double shift = 1 - (min / step);
  const auto ordinary = [](double x) { return x > 1e-12 && x < 1e12; };
  const bool estimable = ordinary(step) && ordinary(factor) && std::abs(shift) < 1e12;
  scale_ = estimable ? static_cast<float>(1 / (step * factor)) : 0;
  shift_ = estimable ? static_cast<float>(shift) : 0;
  // The estimate and the definition are at most eight float roundings apart, each 2^-24 of the largest term.
  margin_ = estimable ? static_cast<float>((static_cast<double>(bins) + std::abs(shift)) * 0x1p-20) : 1;
  tiny_ = 1e-24F;
}

template <typename Value>
BinKernel::Bin BinKernel::binOf(Value value) const {
  const double scaled = value / static_cast<Value>(factor_);
  if (scaled == 0) return {0, true};
  // NaN is less than nothing, so it lands past the last edge, where NumPy sorts it.
  const auto bin = std::ranges::upper_bound(edges_, scaled);
  return {static_cast<Id>(bin - edges_.begin()), bin != edges_.begin() && bin != edges_.end()};
}

template <typename Value>
size_t BinKernel::run(std::span<const Value> values, Id* out) const {
  const v128_t scale = wasm_f32x4_splat(scale_);
  const v128_t shift = wasm_f32x4_splat(shift_ - 0.5F);
  const v128_t reach = wasm_f32x4_splat(0.5F - margin_);
  const v128_t tiny = wasm_f32x4_splat(tiny_);
  const v128_t lowest = wasm_f32x4_splat(1);
  const v128_t highest = wasm_f32x4_splat(static_cast<float>(edges_.size() - 1));
  // Adding 2^23 rounds a small float to a whole number, and leaves that number in the low bits.
  const v128_t magic = wasm_f32x4_splat(0x1p23F);

  size_t at = 0;
  for (; at + 4 <= values.size(); at += 4) {
    const auto [four, isZero] = loadFour(&values[at]);
    const v128_t centred = wasm_f32x4_add(wasm_f32x4_mul(four, scale), shift);
    const v128_t biased = wasm_f32x4_add(centred, magic);
    const v128_t bin = wasm_f32x4_sub(biased, magic);
    const v128_t clear = wasm_v128_and(wasm_f32x4_lt(wasm_f32x4_abs(wasm_f32x4_sub(centred, bin)), reach),
                                       wasm_f32x4_gt(wasm_f32x4_abs(four), tiny));
    const v128_t inRange = wasm_v128_and(wasm_f32x4_ge(bin, lowest), wasm_f32x4_le(bin, highest));
    if (!wasm_i32x4_all_true(wasm_v128_or(wasm_v128_and(clear, inRange), isZero))) break;
    wasm_v128_store(out + at, wasm_v128_andnot(wasm_i32x4_sub(biased, magic), isZero));
  }
  return at;
}

template BinKernel::Bin BinKernel::binOf(float) const;
template BinKernel::Bin BinKernel::binOf(double) const;
template size_t BinKernel::run(std::span<const float>, Id*) const;
template size_t BinKernel::run(std::span<const double>, Id*) const;

}  // namespace scitok
