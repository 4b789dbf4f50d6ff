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

struct Subject {
  explicit Subject(Spec spec)
      : hasTags(spec.tags.has_value()), refusesText(refusesByRule(spec)), tokenizer(build(std::move(spec))) {}

  static bool refusesByRule(const Spec& spec) {
    const spec::Model& model = spec.pipeline.model;
    if (const auto* bytes = std::get_if<spec::Bytes>(&model)) return !bytes->refused.empty();
    const auto* kmers = std::get_if<spec::Kmers>(&model);
    if (kmers != nullptr && kmers->tail == ShortTail::kRefused) return true;
    return !spec.bins && spec.pipeline.unknown == kNoId && !std::holds_alternative<spec::Bpe>(model);
  }

  bool hasTags;
  // Its reference raises for some text, such as half a codon.
  bool refusesText;
  Tokenizer tokenizer;
};

std::vector<Subject> loadAll() {
  std::vector<Subject> all;
  // run.js writes the presets' rules there.
  const char* path = std::getenv("SCITOK_RULES");
  require(path != nullptr, "SCITOK_RULES names a file");
  std::ifstream rules(path);
  for (std::string rule; std::getline(rules, rule);) all.emplace_back(specFrom({}, rule));
  require(!all.empty(), "there are rules");

  all.emplace_back(specFrom({{"vocab.txt", model("bert-vocab.txt")}}));
  all.emplace_back(specFrom({{"vocab.txt", model("esm-vocab.txt")}}));
  all.emplace_back(specFrom({{"tokenizer.json", model("bytes.json")}}));
  all.emplace_back(specFrom(
      {{"tokenizer.json", model("bytes.json")}},
      R"({"preparation": [{"type": "Intersperse", "separator": "|", "tags": ["<mol>", "</mol>"]}]})"));
  for (const char* options : {"{}", R"({"useFast": false})"}) {
    all.emplace_back(specFrom({{"tokenizer.model", model("llama.model")}}, "null", options));
    all.emplace_back(specFrom({{"spiece.model", model("t5.model")}}, "null", options));
  }
  all.emplace_back(specFrom({{"spiece.model", model("t5-bpe.model")}}));
  const Folder naturelm{{"science_tokens.py", model("science-tokens.txt")},
                        {"tokenizer.model", model("llama.model")},
                        {"tokenizer.json", model("llama3.json")},
                        {"tokenizer_config.json", R"({"bos_token": "<s>", "eos_token": "</s>"})"}};
  all.emplace_back(specFrom(naturelm, R"({"pythonClass": "NatureLM8x7BTokenizer"})", R"({"legacy": false})"));
  all.emplace_back(specFrom(naturelm, R"({"pythonClass": "NatureLM1BTokenizer"})", R"({"dnaSix": true})"));
  return all;
}

// Whether the docs give a reason to refuse this input.
bool isExplained(const Error& error, const Subject& subject, std::string_view input) {
  if (error.code != ErrorCode::kInvalidInput || !error.offset || *error.offset > input.size()) return false;
  return subject.refusesText || (subject.hasTags && input.find('<') != std::string_view::npos);
}

// Text that any model must take: its own tokens of capitals, as the bytes choose them.
std::string ownTokens(const Vocabulary& vocabulary, std::string_view choices) {
  std::string text;
  for (const uint8_t choice : choices) {
    const std::string_view token = vocabulary.base()[choice % vocabulary.base().size()].text;
    if (std::ranges::all_of(token, [](char letter) { return letter >= 'A' && letter <= 'Z'; })) text += token;
  }
  return text;
}

InputForm formFor(const Tokenizer& tokenizer, std::string_view input, uint8_t choice) {
  constexpr std::array kNumeric{InputForm::kFloat64, InputForm::kFloat32, InputForm::kTpm};
  constexpr std::array kTextual{InputForm::kBytes, InputForm::kString, InputForm::kBrokenString};
  if (tokenizer.bins) return kNumeric[choice % 3];
  return utf8::isValid(input) ? kTextual[choice % 3] : InputForm::kBytes;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const std::vector<Subject> kSubjects = loadAll();
  if (size < 4) return 0;
  const Subject& subject = kSubjects[data[0] % kSubjects.size()];
  const Tokenizer& tokenizer = subject.tokenizer;
  const std::string_view input = bytesOf(data + 4, size - 4);
  const auto flag = [&](int bit) { return ((data[1] >> bit) & 1) != 0; };
  // JavaScript refuses a mask outside the input, whose characters or values take at most eight bytes each.
  const std::array<uint32_t, 1> masked{data[3] / 8U};
  const bool masks = flag(7) && masked[0] < input.size() / 8 && tokenizer.specialIds[kMask] != kNoId;
  const Request request{.addsOpening = flag(0),
                        .addsClosing = flag(1),
                        .cleans = flag(2),
                        .truncation = flag(3) ? Truncation::kLongestFirst : Truncation::kNone,
                        .truncatesLeft = flag(4),
                        .padding = flag(6) ? Padding::kMaxLength : Padding::kNone,
                        .padsLeft = flag(5),
                        .maxLength = 2 + data[2],
                        .masked = std::span(masked).first(masks ? 1 : 0)};
  // An error from these two is not caught.
  if (subject.refusesText) exercise(tokenizer, ownTokens(*tokenizer.vocabulary, input));
  std::vector<Id> ids;
  for (const uint8_t byte : input) {
    const auto id = static_cast<Id>((size_t{byte} * (1 + data[2])) % tokenizer.vocabulary->idLimit());
    if (tokenizer.vocabulary->has(id)) ids.push_back(id);
  }
  require(utf8::isValid(decode(tokenizer, ids, flag(0))), "any ids decode to UTF-8");

  try {
    exercise(tokenizer, input, request, formFor(tokenizer, input, data[3]));
  } catch (const Error& error) {
    require(isExplained(error, subject, input), "valid input is not refused");
  }
  return 0;
}
