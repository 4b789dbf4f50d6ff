// Any input, with any options, through every kind of tokenizer. The first four bytes choose those.
#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/error.h"
#include "core/utf8.h"
#include "support/harness.h"

using namespace scitok;
using namespace scitok::testing;

namespace {

std::string model(const char* name) {
  std::stringstream bytes;
  bytes << std::ifstream(std::filesystem::path(__FILE__).parent_path() / "../fixtures/models" / name,
                         std::ios::binary)
               .rdbuf();
  return bytes.str();
}

std::vector<Tokenizer> loadAll() {
  std::vector<Tokenizer> all;
  for (const char* preset : {"nucel", "nucleotide-transformer-v2", "dnabert", "omnigenome", "esm2",
                             "protbert", "smiles", "tagged-text", "bulkrnabert"}) {
    all.push_back(loadFrom(preset));
  }
  all.push_back(loadFrom("nucel", {}, R"({"k": 5})"));
  all.push_back(loadFrom("omnigenome-kmer", {}, R"({"overlap": 1, "u2t": true})"));
  all.push_back(loadFrom("", {{"vocab.txt", model("bert-vocab.txt")}}));
  all.push_back(loadFrom("", {{"vocab.txt", model("esm-vocab.txt")}}));
  all.push_back(loadFrom("", {{"tokenizer.json", model("bytes.json")}}));
  all.push_back(loadFrom("", {{"tokenizer.model", model("llama.model")}}));
  all.push_back(loadFrom("", {{"spiece.model", model("t5.model")}}));
  all.push_back(loadFrom("", {{"spiece.model", model("t5-bpe.model")}}));
  const Folder naturelm{{"science_tokens.py", model("science-tokens.txt")},
                        {"tokenizer.model", model("llama.model")},
                        {"tokenizer.json", model("llama3.json")},
                        {"tokenizer_config.json", R"({"bos_token": "<s>", "eos_token": "</s>"})"}};
  all.push_back(loadFrom("naturelm-8x7b", naturelm, R"({"legacy": false})"));
  all.push_back(loadFrom("naturelm-1b", naturelm, R"({"dnaSix": true})"));
  return all;
}

InputForm formFor(const Tokenizer& tokenizer, std::string_view input, uint8_t choice) {
  constexpr std::array kNumeric{InputForm::kFloat64, InputForm::kFloat32, InputForm::kTpm};
  constexpr std::array kTextual{InputForm::kBytes, InputForm::kString, InputForm::kBrokenString};
  if (tokenizer.bins) return kNumeric[choice % 3];
  return utf8::isValid(input) ? kTextual[choice % 3] : InputForm::kBytes;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const std::vector<Tokenizer> kTokenizers = loadAll();
  if (size < 4) return 0;
  const Tokenizer& tokenizer = kTokenizers[data[0] % kTokenizers.size()];
  const std::string_view input = bytesOf(data + 4, size - 4);
  const auto flag = [&](int bit) { return ((data[1] >> bit) & 1) != 0; };
  const std::array<uint32_t, 1> masked{data[3]};
  const Request request{
      .opens = flag(0),
      .closes = flag(1),
      .cleans = flag(2),
      .truncates = flag(3),
      .truncatesLeft = flag(4),
      .padsLeft = flag(5),
      .padding = flag(6) ? Padding::kMaxLength : Padding::kNone,
      .maxLength = 2 + data[2],
      .masked = std::span(masked).first(flag(7) && tokenizer.specialIds[kMask] != kNoId ? 1 : 0)};
  try {
    exercise(tokenizer, input, request, formFor(tokenizer, input, data[3]));
    std::vector<Id> ids;
    for (const uint8_t byte : input)
      ids.push_back(static_cast<Id>((size_t{byte} * (1 + data[2])) % tokenizer.vocabulary->idLimit()));
    require(utf8::isValid(decode(tokenizer, ids, flag(0))), "any ids decode to UTF-8");
  } catch (const Error& error) {
    require(error.offset.value_or(0) <= input.size(), "an error lies in the input");
  }
  return 0;
}
