# The module of scitok/builtin: the core with only the stages that spec/features.h lists, built for size.

# The linker would drop these too, but they are slow to compile.
set(unused "/cpp/(loaders|records)/|/bpe/|/(json_parser|python_list|sentencepiece|spec_writer|unigram|precompiled)\\.cpp$")
foreach(part small fast)
  set(sources ${${part}_sources})
  list(FILTER sources EXCLUDE REGEX "${unused}")
  add_core_library(scitok_builtin_${part} ${sources})
  set_target_properties(scitok_builtin_${part} PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 0)
  target_compile_definitions(scitok_builtin_${part} PUBLIC SCITOK_BUILTIN)
  target_compile_options(scitok_builtin_${part} PUBLIC -flto)
endforeach()
target_compile_options(scitok_builtin_small PRIVATE -Oz)
target_compile_options(scitok_builtin_fast PRIVATE -Os)

set(sources boundary.cpp facts.cpp host.cpp tokenizer.cpp builtin/bindings.cpp)
list(TRANSFORM sources PREPEND cpp/bindings/)
add_module(scitok-builtin ${sources})
target_link_libraries(scitok-builtin PRIVATE scitok_builtin_small scitok_builtin_fast)
target_link_options(scitok-builtin PRIVATE -sBINARYEN_EXTRA_PASSES=-Oz -sMALLOC=emmalloc)
