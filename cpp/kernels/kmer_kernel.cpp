#include "kernels/kmer_kernel.h"

#include <algorithm>

#include "kernels/lanes.h"

namespace scitok {
namespace {

size_t indexOf(std::string_view kmer) {
  size_t index = 0;
  for (size_t i = 0; i < kmer.size(); ++i) index |= KmerKernel::codeOf(kmer[i]) << (2 * i);
  return index;
}

// Makes one byte of each two neighbours, which have `bits` bits each. The first gets the low bits.
v128_t joinPairs(v128_t front, v128_t back, int bits) {
  const v128_t factor = wasm_u16x8_splat(256 + (1 << bits));
  return wasm_u8x16_narrow_i16x8(wasm_u16x8_shr(wasm_i16x8_mul(front, factor), 8),
                                 wasm_u16x8_shr(wasm_i16x8_mul(back, factor), 8));
}

}  // namespace

KmerKernel::KmerKernel(std::string_view alphabet, size_t k) : k_(k), ids_(size_t{1} << (2 * k), kNoId) {
  for (const char base : alphabet) bases_[codeOf(base)] = base;
}

std::optional<KmerKernel> KmerKernel::over(const TokenMap& tokens, size_t k) {
  if (k == 0 || k > kLongest || tokens.size() < size_t{1} << (2 * k)) return std::nullopt;
  for (const std::string_view alphabet : {"ACGT", "ACGU"}) {
    KmerKernel kernel(alphabet, k);
    for (const Token token : tokens) {
      if (kernel.isKmer(token.text)) kernel.ids_[indexOf(token.text)] = token.id;
    }
    if (std::ranges::count(kernel.ids_, kNoId) > 0) continue;
    kernel.hasCodonIds_ = k == 3 && std::ranges::max(kernel.ids_) <= UINT8_MAX;
    if (kernel.hasCodonIds_) std::ranges::copy(kernel.ids_, kernel.codonIds_.begin());
    return kernel;
  }
  return std::nullopt;
}

bool KmerKernel::isKmer(std::string_view text) const {
  return text.size() == k_ && std::ranges::all_of(text, [&](char byte) { return isBase(byte); });
}

size_t KmerKernel::runCodons(std::string_view text, Id* out) const {
  const v128_t bases = wasm_v128_load(bases_.data());
  // For each of three vectors, and each place in a codon: the lanes that hold it, and none for other codons.
  static constexpr auto kPicks = [] {
    std::array<std::array<uint8_t, kLanes>, 9> picks{};
    for (size_t i = 0; i < picks.size(); ++i) {
      for (size_t codon = 0; codon < kLanes; ++codon) {
        const size_t at = (3 * codon) + (i % 3);
        picks[i][codon] = at / kLanes == i / 3 ? at % kLanes : 0x80;
      }
    }
    return picks;
  }();

  size_t count = 0;
  for (; 3 * (count + kLanes) <= text.size(); count += kLanes) {
    v128_t strays = wasm_u8x16_splat(0);
    v128_t indices = strays;
#pragma unroll
    for (size_t part = 0; part < 3; ++part) {
      const v128_t bytes = wasm_v128_load(&text[(3 * count) + (part * kLanes)]);
      const v128_t codes = wasm_v128_and(wasm_u16x8_shr(bytes, 1), wasm_u8x16_splat(3));
      strays = wasm_v128_or(strays, wasm_v128_xor(bytes, wasm_i8x16_swizzle(bases, codes)));
#pragma unroll
      for (size_t place = 0; place < 3; ++place) {
        const v128_t picked = wasm_i8x16_swizzle(codes, wasm_v128_load(kPicks[(3 * part) + place].data()));
        indices = wasm_v128_or(indices, wasm_i16x8_shl(picked, 2 * place));
      }
    }
    if (wasm_v128_any_true(strays)) break;
    v128_t ids = wasm_u8x16_splat(0);
#pragma unroll
    for (uint8_t first = 0; first < 64; first += kLanes)
      ids = wasm_v128_or(ids, lookUp(indices, wasm_v128_load(&codonIds_[first]), first));
    storeWide(ids, wasm_i32x4_splat(0), out + count);
  }
  return count;
}

size_t KmerKernel::run(std::string_view text, size_t step, Id* out) const {
  constexpr size_t kWindows = 8;
  const Id* ids = ids_.data();
  const v128_t bases = wasm_v128_load(bases_.data());
  const v128_t mask = wasm_u16x8_splat(ids_.size() - 1);
  // Puts a window in each half of a vector. Its last base fills the spare lanes, and the mask removes those.
  const v128_t spread =
      wasm_i8x16_add(wasm_u8x16_min(wasm_u8x16_const(0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7),
                                    wasm_u8x16_splat(k_ - 1)),
                     wasm_v128_and(wasm_i64x2_const(0, -1), wasm_u8x16_splat(step)));

  size_t count = hasCodonIds_ && step == 3 ? runCodons(text, out) : 0;
  // A block's last load starts at its last window but one. The last block steps back over windows that are
  // done, which leaves a short read few for the slow loop below.
  const size_t reach = ((kWindows - 2) * step) + kLanes;
  const size_t covered = reach <= text.size() ? ((text.size() - reach) / step) + kWindows : 0;
  while (count < covered) {
    const size_t first = std::min(count, covered - kWindows);
    const size_t at = first * step;
    v128_t strays = wasm_u8x16_splat(0);
    const auto codesOf = [&](size_t window) {
      const v128_t bytes = wasm_i8x16_swizzle(wasm_v128_load(&text[at + (window * step)]), spread);
      const v128_t codes = wasm_v128_and(wasm_u16x8_shr(bytes, 1), wasm_u8x16_splat(3));
      strays = wasm_v128_or(strays, wasm_v128_xor(bytes, wasm_i8x16_swizzle(bases, codes)));
      return codes;
    };
    const v128_t indices = wasm_v128_and(
        joinPairs(joinPairs(codesOf(0), codesOf(2), 2), joinPairs(codesOf(4), codesOf(6), 2), 4), mask);
    if (wasm_v128_any_true(strays)) break;
    std::array<uint16_t, kWindows> index;
    wasm_v128_store(index.data(), indices);
#pragma unroll
    for (size_t i = 0; i < kWindows; ++i) out[first + i] = ids[index[i]];
    count = first + kWindows;
  }
  for (size_t at = count * step; at + k_ <= text.size() && isKmer(slice(text, at, at + k_)); at += step) {
    out[count++] = ids[indexOf(slice(text, at, at + k_))];
  }
  return count;
}

}  // namespace scitok
