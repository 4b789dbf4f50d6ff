cmake_minimum_required(VERSION 3.28)
project(scitok LANGUAGES CXX)

set(TOOLCHAIN "$ENV{CONDA_PREFIX}" CACHE PATH "Where environment.yml is installed")
option(TWO_UNITS "Compile the core as two units: quickest from scratch, and for clang-tidy" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS cpp/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/cpp/bindings/")

# A folder compiles as one unit. That reads its headers once, which makes a build five times as quick.
# So two files of a unit cannot give one private name to different things.
foreach(source IN LISTS core_sources)
  file(RELATIVE_PATH name "${CMAKE_SOURCE_DIR}/cpp" "${source}")
  string(REGEX MATCH "^[a-z]+" folder "${name}")
  if(TWO_UNITS AND folder MATCHES "^(loaders|formats|spec|records|train|cells)$")
    set(folder reading)
  elseif(TWO_UNITS)
    set(folder encoding)
  endif()
  set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${folder})
endforeach()

# A library of the sources that follow its name.
function(add_core_library name)
  add_library(${name} OBJECT ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_include_directories(${name} PUBLIC "${CMAKE_SOURCE_DIR}/cpp")
  target_compile_definitions(${name} PUBLIC JSON_NO_IO)
  target_compile_options(${name} PUBLIC
    -Wall -Wextra -Werror -Wno-missing-designated-field-initializers -Wno-missing-field-initializers
    # Bin edges must round as NumPy's do.
    -ffp-contract=off
    # After the compiler's own headers, which the toolchain's native ones must not hide.
    "SHELL:-idirafter \"${TOOLCHAIN}/include\"")
endfunction()

if(EMSCRIPTEN)
  # A folder of the core that has a module of its name is left out of the main one.
  file(GLOB modules CONFIGURE_DEPENDS cpp/bindings/*/module.cmake)
  foreach(module IN LISTS modules)
    string(REGEX MATCH "([a-z]+)/module.cmake$" ending "${module}")
    list(FILTER core_sources EXCLUDE REGEX "/cpp/${CMAKE_MATCH_1}/")
  endforeach()
  include(cpp/bindings/modules.cmake)
  include(cpp/bindings/engine.cmake)
  foreach(module IN LISTS modules)
    include("${module}")
  endforeach()
else()
  add_core_library(scitok_core ${core_sources})
  add_subdirectory(tests/cpp)
endif()
