# What all WebAssembly modules share. Each folder here with a module.cmake is one, named scitok-FOLDER.

# No path may get into the module, or two machines would not build the same bytes.
add_compile_options(-msimd128 -mbulk-memory -mnontrapping-fptoint -fwasm-exceptions
  "-ffile-prefix-map=${CMAKE_SOURCE_DIR}=.")
# A module has one thread, never exits, and asks for no object's type.
add_compile_options(-fno-threadsafe-statics -fno-c++-static-destructors -fno-rtti)
add_compile_definitions(NDEBUG EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)

# A module, from the sources that follow its name.
function(add_bare_module name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${name} PRIVATE -Os)
  target_link_options(${name} PRIVATE
    -O2 -msimd128 -mbulk-memory -fwasm-exceptions -fno-rtti --no-entry -sFILESYSTEM=0
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_MEMORY=4MB -sSTACK_SIZE=512KB)
endfunction()

# A module with embind and its glue.
function(add_module name)
  add_bare_module(${name} ${ARGN})
  target_link_options(${name} PRIVATE
    # wasm-opt's third level reads JSON a fifth quicker. But em++'s own -O3 would also sort the functions, at 4 KB gzipped.
    # An engine compiles a function whole, so one that has swallowed its callees is slow to start.
    -sBINARYEN_EXTRA_PASSES=-O3,--one-caller-inline-max-function-size=100
    # Glue that has no Node import, no URL for a bundler to chase, and no eval. It runs in Node too.
    -lembind --closure=1 -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sINCOMING_MODULE_JS_API=instantiateWasm)
endfunction()
