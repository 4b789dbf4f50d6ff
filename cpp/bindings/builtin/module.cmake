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
  # The linker then drops each virtual function that nothing calls.
  target_compile_options(${name} PUBLIC
    -flto -fwhole-program-vtables -fvirtual-function-elimination -fvisibility=hidden PRIVATE ${level} -fno-unroll-loops)
  target_link_libraries(scitok-builtin PRIVATE ${name})
endfunction()

set(sources boundary.cpp facts.cpp host.cpp tokenizer.cpp builtin/bindings.cpp builtin/json.cpp)
list(TRANSFORM sources PREPEND cpp/bindings/)
add_bare_module(scitok-builtin ${sources})
set_target_properties(scitok-builtin PROPERTIES SUFFIX .wasm)
target_compile_options(scitok-builtin PRIVATE -Oz)
target_link_options(scitok-builtin PRIVATE
  -flto -sMALLOC=emmalloc -sBINARYEN_EXTRA_PASSES=-Oz,--one-caller-inline-max-function-size=100)

# Built for size, a loop neither runs in vectors nor takes in what it calls.
# So the files in which presets spend their time are built for speed.
set(per_letter ${core_sources})
list(FILTER per_letter INCLUDE REGEX
  "/cpp/kernels/|/(byte_set|clean|letter_case|longest_match|prose_bytes|smiles|substitute|tag_router|token_map|token_sink)\\.cpp$")
set(per_word ${core_sources})
list(FILTER per_word INCLUDE REGEX "/(coverage|decode|narrow|rewrite|row|split|utf8|word_level)\\.cpp$")
set(others ${core_sources})
list(REMOVE_ITEM others ${per_letter} ${per_word})
add_builtin_part(scitok_builtin_small -Oz ${others})
add_builtin_part(scitok_builtin_words -Os ${per_word})
add_builtin_part(scitok_builtin_letters -O2 ${per_letter})
