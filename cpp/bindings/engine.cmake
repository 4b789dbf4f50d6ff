# The main WebAssembly module and its glue.

# Code that runs once for each model, error or chunk is built for size, apart from that which reads a vocabulary of many megabytes.
set(small_sources ${core_sources})
list(FILTER small_sources INCLUDE REGEX "/cpp/(decoders|formats|loaders|presets|spec)/|/(error|stream|genbank|repair|regex|truncation)\\.cpp$")
list(FILTER small_sources EXCLUDE REGEX "/(json|json_parser|learned)\\.cpp$")
set(fast_sources ${core_sources})
list(REMOVE_ITEM fast_sources ${small_sources})

add_core_library(scitok_small ${small_sources})
add_core_library(scitok_fast ${fast_sources})
target_compile_options(scitok_small PRIVATE -Oz)
# Unrolling costs more bytes than it saves time, so the few loops that gain ask for it.
target_compile_options(scitok_fast PRIVATE -O3 -fno-unroll-loops)
# Reading these anew for each folder took over a third of a build.
foreach(library scitok_small scitok_fast)
  target_precompile_headers(${library} PRIVATE
    <algorithm> <array> <charconv> <cmath> <functional> <memory> <optional> <span> <string> <vector>)
endforeach()

file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
add_module(scitok ${binding_sources})
target_link_libraries(scitok PRIVATE scitok_small scitok_fast)
target_link_options(scitok PRIVATE "--js-library=${CMAKE_SOURCE_DIR}/cpp/bindings/host-imports.js")
# See numbers.cpp.
target_link_options(scitok PRIVATE -Wl,--wrap=strtod,--wrap=snprintf)
