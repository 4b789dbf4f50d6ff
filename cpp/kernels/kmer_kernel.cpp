#include "kernels/kmer_kernel.h"

#include <algorithm>
#include <bit>

#include "kernels/simd.h"

namespace scitok {
namespace {

constexpr size_t kBlock = 64;

// A bit for each byte of a block.
struct Planes {
  uint64_t low = 0;
  uint64_t high = 0;
  uint64_t valid = 0;
};

Planes planesOf(const char* block, v128_t bases) {
  Planes planes;
  for (size_t at = 0; at < kBlock; at += kLanes) {
    const v128_t bytes = wasm_v128_load(block + at);
    const v128_t expected = wasm_i8x16_swizzle(bases, wasm_v128_and(bytes, wasm_u8x16_splat(0x0F)));
    planes.low |= uint64_t{wasm_i8x16_bitmask(wasm_i16x8_shl(bytes, 6))} << at;
    planes.high |= uint64_t{wasm_i8x16_bitmask(wasm_i16x8_shl(bytes, 5))} << at;
    planes.valid |= uint64_t{wasm_i8x16_bitmask(wasm_i8x16_eq(bytes, expected))} << at;
  }
  return planes;
}

size_t indexOf(std::string_view kmer) {
  size_t index = 0;
  for (size_t i = 0; i < kmer.size(); ++i) {
    const size_t byte = byteAt(kmer, i);
    index |= (((byte >> 1) & 1) << i) | (((byte >> 2) & 1) << (kmer.size() + i));
  }
  return index;
}

}  // namespace

KmerKernel::KmerKernel(std::string_view alphabet, size_t k) : k_(k), ids_(size_t{1} << (2 * k), kNoId) {
  bases_[0] = 1;  // or a NUL would equal its entry
  for (const char base : alphabet) bases_[base % 16] = base;
}

std::optional<KmerKernel> KmerKernel::over(const TokenMap& tokens, size_t k) {
  if (k == 0 || k > kLongest || tokens.size() < size_t{1} << (2 * k)) return std::nullopt;
  for (const std::string_view alphabet : {"ACGT", "ACGU"}) {
    KmerKernel kernel(alphabet, k);
    for (const Token token : tokens) {
      if (kernel.isKmer(token.text)) kernel.ids_[indexOf(token.text)] = token.id;
    }
    if (std::ranges::count(kernel.ids_, kNoId) == 0) return kernel;
  }
  return std::nullopt;
}

bool KmerKernel::isKmer(std::string_view text) const {
  return text.size() == k_ && std::ranges::all_of(text, [&](char byte) { return isBase(byte); });
}

size_t KmerKernel::run(std::string_view text, size_t stride, Id* out) const {
  const size_t k = k_;
  const Id* ids = ids_.data();
  const v128_t bases = wasm_v128_load(bases_.data());
  const uint32_t mask = (1U << k) - 1;
  const size_t perBlock = ((kBlock - k) / stride) + 1;

  size_t count = 0;
  size_t at = 0;
  // A run of other letters is turned away by its first byte, before a whole block is read.
  while (at + kBlock <= text.size() && isBase(byteAt(text, at))) {
    auto [low, high, valid] = planesOf(&text[at], bases);
    size_t windows = perBlock;
    if (valid != ~uint64_t{0}) [[unlikely]] {
      const size_t clean = std::countr_one(valid);
      if (clean < k) return count;
      windows = ((clean - k) / stride) + 1;
    }
    at += windows * stride;
    for (const size_t end = count + windows; count < end; ++count, low >>= stride, high >>= stride) {
      out[count] = ids[(static_cast<uint32_t>(low) & mask) | ((static_cast<uint32_t>(high) & mask) << k)];
    }
  }
  for (; at + k <= text.size() && isKmer(slice(text, at, at + k)); at += stride) {
    out[count++] = ids[indexOf(slice(text, at, at + k))];
  }
  return count;
}

}  // namespace scitok
