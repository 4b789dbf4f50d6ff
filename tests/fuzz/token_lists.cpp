// The files that are lines of text: science_tokens.py, vocab.txt and merges.txt.
#include "support/harness.h"

using namespace scitok::testing;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string text(bytesOf(data, size));
  const std::string vocabulary = R"({"a": 0, "b": 1, "ab": 2, "abab": 3, "ba": 4, "aba": 5})";
  tryModel({{"vocab.txt", text}});
  tryModel({{"vocab.json", vocabulary}, {"merges.txt", text}});
  tryModel({{"science_tokens.py", text},
            {"tokenizer.json", R"({"model": {"merges": [], "vocab": )" + vocabulary + "}}"},
            {"tokenizer_config.json", R"({"bos_token": "<s>", "eos_token": "</s>"})"}},
           R"({"pythonClass": "NatureLM1BTokenizer"})");
  return 0;
}
