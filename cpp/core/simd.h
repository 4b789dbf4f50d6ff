#pragma once

#include <cstddef>

// Natively SIMDe stands in for the WebAssembly intrinsics, so the sanitizers see the kernels that ship.
#ifdef __wasm_simd128__
#include <wasm_simd128.h>  // IWYU pragma: export
#else
#define SIMDE_WASM_SIMD128_ENABLE_NATIVE_ALIASES
#include <simde/wasm/simd128.h>  // IWYU pragma: export
#endif

namespace scitok {

inline constexpr size_t kLanes = 16;

}  // namespace scitok
