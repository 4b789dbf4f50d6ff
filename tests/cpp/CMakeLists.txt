# The native build is for tests alone, so all of it runs under the sanitizers.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
target_compile_options(scitok_core PUBLIC -O1 -gline-tables-only ${sanitizers})
target_compile_options(scitok_core PRIVATE -fsanitize=fuzzer-no-link)
target_compile_definitions(scitok_core PUBLIC _GLIBCXX_ASSERTIONS)
target_link_options(scitok_core PUBLIC ${sanitizers} "-Wl,-rpath,${TOOLCHAIN}/lib")

add_library(test_support OBJECT support/host.cpp support/harness.cpp)
target_link_libraries(test_support PUBLIC scitok_core)
target_include_directories(test_support PUBLIC .)

find_package(Catch2 3 REQUIRED HINTS "${TOOLCHAIN}")
file(GLOB test_sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(core_tests ${test_sources})
target_link_libraries(core_tests PRIVATE scitok_core test_support Catch2::Catch2WithMain)

file(GLOB fuzz_sources CONFIGURE_DEPENDS ../fuzz/*.cpp)
foreach(source IN LISTS fuzz_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(fuzz_${name} ${source})
  target_link_libraries(fuzz_${name} PRIVATE scitok_core test_support)
  target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
