# The WebAssembly module and its glue.

file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
add_executable(scitok ${binding_sources})
target_link_libraries(scitok PRIVATE scitok_core)

# No path may get into the module, or two machines would not build the same bytes.
target_compile_definitions(scitok_core PUBLIC NDEBUG)
target_compile_options(scitok_core PUBLIC
  -O3 -msimd128 -mbulk-memory -mnontrapping-fptoint -fwasm-exceptions "-ffile-prefix-map=${CMAKE_SOURCE_DIR}=.")

# Code that runs once for each model is built for size.
set(cold_sources ${core_sources})
list(FILTER cold_sources INCLUDE REGEX "/cpp/(loaders|presets|formats|decoders)/|/cpp/core/error")
list(FILTER cold_sources EXCLUDE REGEX "/json_parser.cpp$|/learned.cpp$")
set_source_files_properties(${cold_sources} PROPERTIES COMPILE_OPTIONS -Oz)

target_link_options(scitok PRIVATE
  -O3 -msimd128 -mbulk-memory -fwasm-exceptions -lembind --no-entry
  # Glue that has no Node import, no URL for a bundler to chase, and no eval. It runs in Node too.
  -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sINCOMING_MODULE_JS_API=instantiateWasm
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_MEMORY=4MB -sSTACK_SIZE=512KB)
