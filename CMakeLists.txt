cmake_minimum_required(VERSION 3.28)
project(scitok LANGUAGES CXX)

set(TOOLCHAIN "$ENV{CONDA_PREFIX}" CACHE PATH "Where environment.yml is installed")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS cpp/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/cpp/bindings/")
add_library(scitok_core OBJECT ${core_sources})
target_include_directories(scitok_core PUBLIC cpp)
target_compile_definitions(scitok_core PUBLIC JSON_NO_IO)
target_compile_options(scitok_core PUBLIC
  -Wall -Wextra -Werror -Wno-missing-designated-field-initializers -Wno-missing-field-initializers
  # Bin edges must round as NumPy's do.
  -ffp-contract=off
  # After the compiler's own headers, which the toolchain's native ones must not hide.
  "SHELL:-idirafter \"${TOOLCHAIN}/include\"")

# A folder compiles as one unit. That reads the standard headers once, which makes a build five times as quick.
set_target_properties(scitok_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS core_sources)
  file(RELATIVE_PATH name "${CMAKE_SOURCE_DIR}/cpp" "${source}")
  string(REGEX MATCH "^[a-z]+" folder "${name}")
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder})
endforeach()

if(EMSCRIPTEN)
  include(cpp/bindings/engine.cmake)
else()
  add_subdirectory(tests/cpp)
endif()
