# The module of scitok/builtin: the core with only the stages that spec/stages.h lists, built for size.

# A part of it, as one unit.
function(add_builtin_part name level)
  set(sources ${ARGN})
  # The linker would drop these too, but they are slow to compile.
  list(FILTER sources EXCLUDE REGEX
    "/cpp/(loaders|records)/|/bpe/|/(json|json_parser|python_list|sentencepiece|spec_writer|unigram|precompiled)\\.cpp$")
  add_core_library(${name} ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0)
  target_compile_definitions(${name} PUBLIC SCITOK_BUILTIN)
  target_compile_options(${name} PUBLIC
    -flto -fwhole-program-vtables -fvirtual-function-elimination -fvisibility=hidden PRIVATE ${level} -fno-unroll-loops)
  target_link_libraries(scitok-builtin PRIVATE ${name})
endfunction()

set(sources boundary.cpp facts.cpp host.cpp tokenizer.cpp builtin/bindings.cpp builtin/json.cpp)
list(TRANSFORM sources PREPEND cpp/bindings/)
add_bare_module(scitok-builtin ${sources})
set_target_properties(scitok-builtin PROPERTIES SUFFIX .wasm)
target_compile_options(scitok-builtin PRIVATE -Oz)
target_link_options(scitok-builtin PRIVATE -flto -sBINARYEN_EXTRA_PASSES=-Oz -sMALLOC=emmalloc)

# What runs for each letter is built as in the main module: for size, its loops would not run in vectors.
set(per_letter ${fast_sources})
list(FILTER per_letter INCLUDE REGEX "/cpp/(kernels|models|patterns|splitters)/|/(letter_case|coverage)\\.cpp$")
set(per_row ${fast_sources})
list(REMOVE_ITEM per_row ${per_letter})
add_builtin_part(scitok_builtin_small -Oz ${small_sources})
add_builtin_part(scitok_builtin_rows -Os ${per_row})
add_builtin_part(scitok_builtin_letters -O3 ${per_letter})
