#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/buffer.h"
#include "formats/json.h"

namespace scitok {

// The core cannot wait for a download. A loader that asks for a file not yet looked for is ended with this,
// and is run again once the caller has added the files or declared them absent.
struct FilesNeeded : std::exception {
  explicit FilesNeeded(std::vector<std::string> names) : names(std::move(names)) {}

  std::vector<std::string> names;
};

// What is known so far of a model's folder. The names that loaders pass must be literals.
class Files {
 public:
  // The caller fills in the result.
  char* add(std::string_view name, size_t size);
  void addAbsent(std::string_view name);

  // Asks for several files at once, so that they can be fetched side by side.
  void expect(std::initializer_list<std::string_view> names) const;
  [[nodiscard]] bool has(std::string_view name) const;
  // Throws if it is absent, or if a web page or a Git LFS pointer stands in its place.
  [[nodiscard]] std::string_view bytes(std::string_view name) const;
  // Absent if the file is.
  [[nodiscard]] Json json(std::string_view name) const;

 private:
  struct File {
    std::string name;
    bool exists;
    Buffer<char> bytes;
    mutable std::optional<JsonDocument> parsed;
  };

  [[nodiscard]] const File* lookUp(std::string_view name) const;

  std::vector<File> files_;
};

}  // namespace scitok
