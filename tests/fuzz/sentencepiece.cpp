// A SentencePiece model, with its character map, through each class that reads one.
#include "support/harness.h"

using namespace scitok::testing;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string model(bytesOf(data, size));
  tryModel({{"tokenizer.model", model}});
  tryModel({{"spiece.model", model}, {"tokenizer_config.json", R"({"extra_ids": 2})"}});
  tryModel({{"spiece.model", model}, {"tokenizer_config.json", R"({"extra_ids": 2})"}}, "null",
           R"({"useFast": false})");
  // The slowest by far, since it adds every 6-mer.
  if (size % 16 == 0) {
    tryModel({{"tokenizer.model", model},
              {"science_tokens.py", "SCIENCE_TAG_TOKENS = ['<mol>', '</mol>']\nSCIENCE_TOKENS = []"}},
             R"({"pythonClass": "NatureLM8x7BTokenizer"})");
  }
  return 0;
}
