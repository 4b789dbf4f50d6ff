# The parsers of FASTA, FASTQ and GenBank, for scitok/io where the main module, which has them too, is not running.
file(GLOB records_sources CONFIGURE_DEPENDS "${CMAKE_SOURCE_DIR}/cpp/records/*.cpp")
foreach(shared core/error core/utf8 text/byte_set text/byte_spelling)
  list(APPEND records_sources "${CMAKE_SOURCE_DIR}/cpp/${shared}.cpp")
endforeach()
add_core_library(scitok_parsers ${records_sources})
target_compile_options(scitok_parsers PRIVATE -O3)
add_module(scitok-parsers "${CMAKE_SOURCE_DIR}/cpp/bindings/records.cpp")
target_link_libraries(scitok-parsers PRIVATE scitok_parsers)
