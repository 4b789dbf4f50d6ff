# The WebAssembly module and its glue.

# No path may get into the module, or two machines would not build the same bytes.
add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint -fwasm-exceptions
  "-ffile-prefix-map=${CMAKE_SOURCE_DIR}=.")
add_compile_definitions(NDEBUG)

# Code that runs once for each model, error or chunk is built for size, apart from that which reads a vocabulary of many megabytes.
set(small_sources ${core_sources})
list(FILTER small_sources INCLUDE REGEX "/cpp/(decoders|formats|loaders|presets|spec)/|/(error|stream|genbank|repair|regex)\\.cpp$")
list(FILTER small_sources EXCLUDE REGEX "/(json|json_parser|learned)\\.cpp$")
set(fast_sources ${core_sources})
list(REMOVE_ITEM fast_sources ${small_sources})

add_core_library(scitok_small ${small_sources})
add_core_library(scitok_fast ${fast_sources})
target_compile_options(scitok_small PRIVATE -Oz)
target_compile_options(scitok_fast PRIVATE -O3)
# Reading these anew for each folder took over a third of a build.
foreach(library scitok_small scitok_fast)
  target_precompile_headers(${library} PRIVATE
    <algorithm> <array> <charconv> <cmath> <functional> <memory> <optional> <span> <string> <vector>)
endforeach()

file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
add_executable(scitok ${binding_sources})
target_link_libraries(scitok PRIVATE scitok_small scitok_fast)
target_compile_options(scitok PRIVATE -Os)
set_target_properties(scitok PROPERTIES UNITY_BUILD ON)

target_link_options(scitok PRIVATE
  # wasm-opt's third level reads JSON a fifth quicker. But em++'s own -O3 would also sort the functions, at 4 KB gzipped.
  -O2 -sBINARYEN_EXTRA_PASSES=-O3
  -msimd128 -mbulk-memory -fwasm-exceptions -lembind --no-entry --closure=1
  # See numbers.cpp.
  -Wl,--wrap=strtod
  # Glue that has no Node import, no URL for a bundler to chase, and no eval. It runs in Node too.
  -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sINCOMING_MODULE_JS_API=instantiateWasm
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_MEMORY=4MB -sSTACK_SIZE=512KB)
