#include "formats/json_parser.h"

#include <nlohmann/json.hpp>

#include "core/limits.h"
#include "formats/lines.h"

namespace scitok {
namespace {

using Value = nlohmann::json;

// Takes the events inside a vocabulary or a list of merges.
class ListReader {
 public:
  ListReader(const char* name, StringList& texts, std::vector<double>* numbers, bool isObject)
      : name_(name), texts_(texts), numbers_(numbers), isObject_(isObject) {}

  void key(std::string_view text) { texts_.add(text); }

  void string(std::string_view text) {
    if (inPair_) return texts_.add(text);
    if (numbers_ != nullptr) reject();
    if (text.starts_with("#version")) return;
    if (!addMerge(text, texts_)) reject();
    endItem();
  }

  void number(double value) {
    if (numbers_ == nullptr || inPair_ == isObject_) reject();
    numbers_->push_back(value);
    if (isObject_) endItem();
  }

  void open(bool isObject) {
    if (isObject || isObject_ || inPair_) reject();
    inPair_ = true;
  }

  // Returns whether the list itself has ended.
  bool close() {
    if (!std::exchange(inPair_, false)) return true;
    endItem();
    return false;
  }

  [[noreturn]] void reject() const {
    const char* expected = isObject_ ? "a token and its id" : "a token and its score";
    fail(ErrorCode::kInvalidModel, {"entry ", items_ + 1, " of ", name_, " is not ",
                                    numbers_ != nullptr ? expected : "a pair of tokens"});
  }

 private:
  void endItem() {
    const size_t numbers = numbers_ != nullptr ? numbers_->size() : texts_.size() / 2;
    if (numbers != items_ + 1 || texts_.size() != (numbers_ != nullptr ? numbers : 2 * numbers)) reject();
    if (++items_ > limits::kVocabulary) {
      fail(ErrorCode::kLimit, {name_, " is over the limit of ", limits::kVocabulary, " entries"});
    }
  }

  const char* name_;
  StringList& texts_;
  std::vector<double>* numbers_;  // null for merges
  bool isObject_;
  bool inPair_ = false;
  size_t items_ = 0;
};

enum class Layout : uint8_t { kPlain, kTokenizer, kVocabulary };

// Fills a document from SAX events. The names of the public members are nlohmann's.
class Handler {
 public:
  Handler(std::string_view file, Layout layout) : document(file), layout_(layout) {}

  // NOLINTBEGIN(readability-identifier-naming)
  bool null() { return scalar(JsonType::kNull); }
  bool boolean(bool value) { return scalar(JsonType::kBoolean, value ? 1 : 0); }
  bool number_integer(int64_t value) { return number(static_cast<double>(value)); }
  bool number_unsigned(uint64_t value) { return number(static_cast<double>(value)); }
  bool number_float(double value, const std::string& /*text*/) { return number(value); }
  static bool binary(Value::binary_t& /*value*/) { return false; }
  bool start_object(size_t /*size*/) { return open(true); }
  bool start_array(size_t /*size*/) { return open(false); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool string(std::string& text) {
    if (!list_) return scalar(JsonType::kString, 0, text);
    list_->string(text);
    return true;
  }

  bool key(std::string& text) {
    if (list_) {
      list_->key(text);
    } else {
      key_ = text;
    }
    return true;
  }

  static bool parse_error(size_t /*position*/, const std::string& /*token*/, const Value::exception& error) {
    // Of the library's message, only the place means something to a user. Its one other error is overflow.
    const std::string_view message = error.what();
    const size_t place = message.find(" at line ");
    fail(ErrorCode::kInvalidModel,
         {"the JSON is cut or malformed", place == std::string_view::npos
                                              ? ": a number is too large"
                                              : slice(message, place, message.find(':', place))});
  }
  // NOLINTEND(readability-identifier-naming)

  JsonDocument document;
  ListedTokens vocabulary;
  std::optional<StringList> merges;

 private:
  bool scalar(JsonType type, double number = 0, std::string_view text = {}) {
    if (list_) list_->reject();
    document.add(type, key_, number, text);
    return true;
  }

  bool number(double value) {
    if (!list_) return scalar(JsonType::kNumber, value);
    list_->number(value);
    return true;
  }

  bool startsList(bool isObject) {
    const bool inModel =
        layout_ == Layout::kTokenizer && document.depth() == 2 && inModel_ && document.isInObject();
    if (inModel ? key_ == "vocab" : layout_ == Layout::kVocabulary && document.depth() == 0 && isObject) {
      vocabulary = {};
      vocabulary.shape = isObject ? ListedTokens::Shape::kIds : ListedTokens::Shape::kScores;
      list_.emplace("the vocabulary", vocabulary.texts, &vocabulary.numbers, isObject);
    } else if (inModel && key_ == "merges" && !isObject) {
      list_.emplace("the merges", merges.emplace(), nullptr, false);
    }
    return list_.has_value();
  }

  bool open(bool isObject) {
    if (list_) {
      list_->open(isObject);
    } else if (!startsList(isObject)) {
      if (document.depth() == 1) inModel_ = key_ == "model";
      document.add(isObject ? JsonType::kObject : JsonType::kArray, key_);
    }
    return true;
  }

  bool close() {
    if (!list_) {
      document.close();
    } else if (list_->close()) {
      list_.reset();
    }
    return true;
  }

  Layout layout_;
  std::string key_;
  bool inModel_ = false;
  std::optional<ListReader> list_;
};

TokenizerJson parse(std::string_view text, std::string_view file, Layout layout) {
  Handler handler(file, layout);
  inFile(file, [&] {
    // Inlined, the choice of format is made at compile time, and the readers of five binary ones are left
    // out.
    [[clang::always_inline]] Value::sax_parse(text.data(), text.data() + text.size(), &handler);
  });
  const Json root = handler.document.root();
  return {std::move(handler.document), root, std::move(handler.vocabulary), std::move(handler.merges)};
}

}  // namespace

JsonDocument parseJson(std::string_view text, std::string_view file) {
  return parse(text, file, Layout::kPlain).document;
}

TokenizerJson parseTokenizerJson(std::string_view text) {
  return parse(text, "tokenizer.json", Layout::kTokenizer);
}

ListedTokens parseVocabularyJson(std::string_view text, std::string_view file) {
  TokenizerJson parsed = parse(text, file, Layout::kVocabulary);
  if (parsed.vocabulary.shape == ListedTokens::Shape::kAbsent)
    parsed.root.reject({"must be an object of tokens and their ids"});
  return std::move(parsed.vocabulary);
}

}  // namespace scitok
