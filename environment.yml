# The C++ toolchain. `npm test` installs it into the user's cache folder.
name: scitok
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=3.1.58
  # Left alone, Emscripten 3.1.58 resolves to a clang that cannot compile its embind.
  - clang=19.1.7
  - clang-tools=19.1.7
  - compiler-rt=19.1.7
  # These two shape the bytes of js/engine, which CI rebuilds and compares.
  - binaryen=117
  - nlohmann_json=3.12.0
  - catch2=3
  - simde=0.8
  - ruff=0.16
  - cmake
  - ninja
