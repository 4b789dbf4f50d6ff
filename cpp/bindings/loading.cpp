#include <emscripten/bind.h>

#include "bindings/boundary.h"
#include "bindings/load.h"
#include "bindings/views.h"

namespace scitok::bindings {
namespace {

// One call of `loadTokenizer`: the files so far, and the attempts to build from them.
class Loading {
 public:
  // Returns where to write the file.
  val addFile(const std::string& name, uint32_t size) {
    return guardedValue([&] { return viewOf(std::string_view(files_.add(name, size), size)); });
  }

  bool addAbsent(const std::string& name) {
    return guarded([&] { files_.addAbsent(name); });
  }

  // The names of the files that it still needs, with a line feed after each; none once it has succeeded.
  // It then has a tokenizer and the outline of its Spec, or `withTables` the whole Spec alone.
  val attempt(const std::string& specJson, const std::string& options, bool withTables) {
    return guardedValue([&] {
      needed_.clear();
      try {
        Spec spec = loadSpec(specJson, files_, options);
        spec_ = writeSpec(spec, withTables);
        if (!withTables) tokenizer_ = std::make_unique<Tokenizer>(build(std::move(spec)));
      } catch (const FilesNeeded& files) {
        for (const std::string& name : files.names) needed_.append(name).push_back('\n');
      }
      return viewOf(needed_);
    });
  }

  [[nodiscard]] val specJson() const { return viewOf(spec_); }

  // The tokenizer's address. The caller owns it.
  uint32_t take() { return reinterpret_cast<uintptr_t>(tokenizer_.release()); }

 private:
  Files files_;
  std::string needed_;
  std::string spec_;
  std::unique_ptr<Tokenizer> tokenizer_;
};

// Null if memory has run out.
Loading* startLoading() { return new (std::nothrow) Loading; }

}  // namespace

EMSCRIPTEN_BINDINGS(loading) {
  emscripten::class_<Loading>("Loading")
      .function("addFile", &Loading::addFile)
      .function("addAbsent", &Loading::addAbsent)
      .function("attempt", &Loading::attempt)
      .function("spec", &Loading::specJson)
      .function("take", &Loading::take);
  emscripten::function("startLoading", &startLoading, emscripten::allow_raw_pointers());
}

}  // namespace scitok::bindings

// embind calls this to name a type that was never bound, which no build that passes its tests has.
extern "C" int siprintf(char* out, const char* /*format*/, ...) { return *out = '\0'; }
