# The WebAssembly module and its glue.

file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
add_executable(scitok ${binding_sources})
target_link_libraries(scitok PRIVATE scitok_core)
set_target_properties(scitok PROPERTIES UNITY_BUILD ON)

# No path may get into the module, or two machines would not build the same bytes.
target_compile_definitions(scitok_core PUBLIC NDEBUG)
target_compile_options(scitok_core PUBLIC
  -O3 -msimd128 -mbulk-memory -mnontrapping-fptoint -fwasm-exceptions "-ffile-prefix-map=${CMAKE_SOURCE_DIR}=.")

# Code that runs once for each model is built for size.
foreach(folder decoders formats loaders presets)
  set(unit "${CMAKE_BINARY_DIR}/CMakeFiles/scitok_core.dir/Unity/unity_${folder}_cxx.cxx")
  set_source_files_properties("${unit}" PROPERTIES COMPILE_OPTIONS -Oz)
endforeach()
# These two read the vocabulary, which can be many megabytes.
set_source_files_properties(cpp/formats/json_parser.cpp cpp/loaders/learned.cpp PROPERTIES UNITY_GROUP reading)

target_link_options(scitok PRIVATE
  -O3 -msimd128 -mbulk-memory -fwasm-exceptions -lembind --no-entry
  # Glue that has no Node import, no URL for a bundler to chase, and no eval. It runs in Node too.
  -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sINCOMING_MODULE_JS_API=instantiateWasm
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_MEMORY=4MB -sSTACK_SIZE=512KB)
