#include <algorithm>
#include <cmath>

#include "formats/spec_fields.h"
#include "formats/spec_json.h"

namespace scitok {
namespace {

// Every digit of a finite number. The library's shortest form would add its tables to the module.
std::string exactDecimal(double value) {
  // Halving and doubling are exact. A halving is then undone in decimal as times 5, over 10.
  constexpr double kWholeLimit = 0x1p53;
  int halvings = 0;
  int doublings = 0;
  for (; value != std::floor(value); ++halvings) value *= 2;
  for (; std::abs(value) > kWholeLimit; ++doublings) value /= 2;
  std::string digits = concat({static_cast<int64_t>(std::abs(value))});
  for (int round = 0; round < halvings + doublings; ++round) {
    int carry = 0;
    for (size_t i = digits.size(); i-- > 0; carry /= 10) {
      carry += (digits[i] - '0') * (halvings > 0 ? 5 : 2);
      digits[i] = static_cast<char>('0' + (carry % 10));
    }
    if (carry > 0) digits = concat({carry, digits});
  }
  if (halvings > 0) digits += concat({"e-", halvings});
  return concat({value < 0 ? "-" : "", digits});
}

class SpecWriter final : public SpecFields {
 public:
  explicit SpecWriter(bool hasTables) : SpecFields(false, hasTables) {}

  bool has(Key /*key*/, bool isThere) override { return isThere; }
  void enterObject(Key key) override {
    write(key, "{");
    closers_ += '}';
  }
  size_t enterList(Key key, size_t size) override {
    write(key, "[");
    closers_ += ']';
    return size;
  }
  void leave() override {
    json += closers_.back();
    closers_.pop_back();
  }

  void flag(Key key, bool& value) override { write(key, value ? "true" : "false"); }
  void count(Key key, uint32_t& value, uint32_t /*least*/, uint32_t /*most*/) override {
    write(key, concat({value}));
  }
  void number(Key key, double& value) override {
    write(key, std::isfinite(value) ? exactDecimal(value) : "null");
  }
  void numbers(Key key, std::vector<double>& values) override {
    enterList(key, 0);
    for (double& value : values) number("", value);
    leave();
  }
  void text(Key key, std::string& value) override { writeText(key, value); }
  void optionalText(Key key, std::optional<std::string>& value) override { writeText(key, value); }
  void token(Key key, Id& id) override { write(key, id != kNoId ? concat({id}) : "null"); }
  void reject(const char* /*complaint*/) override {}

  void writeText(Key key, std::optional<std::string_view> text) {
    if (!text) return write(key, "null");
    write(key, "\"");
    for (const uint8_t byte : *text) {
      if (byte < ' ' || byte == '"' || byte == '\\') {
        json += concat({"\\u00", byte / 16, std::string_view("0123456789abcdef").substr(byte % 16, 1)});
      } else {
        json += static_cast<char>(byte);
      }
    }
    json += '"';
  }

  std::string json;

 private:
  void write(Key key, std::string_view value) {
    if (!json.empty() && json.back() != '{' && json.back() != '[') json += ',';
    if (*key != 0) json += concat({"\"", key, "\":"});
    json += value;
  }

  std::string closers_;
};

void writeVocabulary(SpecWriter& writer, const Vocabulary& vocabulary) {
  std::vector<std::optional<std::string_view>> texts;
  for (const Token token : vocabulary.base()) {
    if (std::cmp_less_equal(texts.size(), token.id)) texts.resize(token.id + 1);
    texts[token.id] = token.text;
  }
  writer.enterList("tokens", 0);
  for (Id id = 0; std::optional<std::string_view> & text : texts) {
    // A token that is listed twice is found under its later id, but the earlier one still decodes.
    if (!text && vocabulary.has(id) && vocabulary.base().find(vocabulary.textOf(id)) > id)
      text = vocabulary.textOf(id);
    writer.writeText("", text);
    ++id;
  }
  writer.leave();

  writer.enterList("addedTokens", 0);
  for (Token token : vocabulary.added()) {
    bool special = vocabulary.isSpecial(token.id);
    writer.enterObject("");
    writer.writeText("content", token.text);
    writer.token("id", token.id);
    writer.flag("special", special);
    writer.leave();
  }
  writer.leave();
}

}  // namespace

std::string writeSpec(Spec& spec, bool withTables) {
  SpecWriter writer(withTables);
  writer.enterObject("");
  if (withTables) writeVocabulary(writer, spec.vocabulary);
  writer.enterObject("roles");
  for (size_t role = 0; role < kRoleCount; ++role) {
    if (spec.specialIds[role] != kNoId) writer.token(kRoleNames[role], spec.specialIds[role]);
  }
  writer.leave();
  if (spec.bins) visitBins(writer, *spec.bins);
  visitFields(writer, spec);
  writer.leave();
  return std::move(writer.json);
}

}  // namespace scitok
