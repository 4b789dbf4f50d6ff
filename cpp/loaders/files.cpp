#include "loaders/files.h"

#include "core/utf8.h"
#include "formats/json_parser.h"
#include "formats/lines.h"

namespace scitok {
namespace {

bool isWebPage(std::string_view bytes) {
  if (bytes.starts_with(utf8::kByteOrderMark)) bytes.remove_prefix(utf8::kByteOrderMark.size());
  bytes.remove_prefix(std::min(bytes.size(), bytes.find_first_not_of(" \t\r\n")));
  std::string start(bytes.substr(0, 14));
  for (char& letter : start) letter |= 0x20;
  return start.starts_with("<!doctype html") || start.starts_with("<html");
}

}  // namespace

char* Files::add(std::string_view name, size_t size) {
  Buffer<char> bytes;
  bytes.resize(size);
  files_.push_back({std::string(name), true, std::move(bytes), {}});
  return files_.back().bytes.data();
}

void Files::addAbsent(std::string_view name) { files_.push_back({std::string(name), false, {}, {}}); }

const Files::File* Files::lookUp(std::string_view name) const {
  const auto file = std::ranges::find(files_, name, &File::name);
  return file != files_.end() ? &*file : nullptr;
}

void Files::expect(std::initializer_list<std::string_view> names) const {
  std::vector<std::string> needed;
  for (const std::string_view name : names) {
    if (lookUp(name) == nullptr) needed.emplace_back(name);
  }
  if (!needed.empty()) throw FilesNeeded(std::move(needed));
}

bool Files::has(std::string_view name) const {
  expect({name});
  return lookUp(name)->exists;
}

std::string_view Files::bytes(std::string_view name) const {
  if (!has(name)) failIn(name, ErrorCode::kNotFound, {"the file is missing"});
  const std::string_view bytes = textOf(lookUp(name)->bytes);
  if (bytes.empty() && name.ends_with(".json")) failIn(name, ErrorCode::kInvalidModel, {"the file is empty"});
  if (bytes.starts_with("version https://git-lfs")) {
    failIn(name, ErrorCode::kInvalidModel,
           {"this is a Git LFS pointer, not the file itself; run `git lfs pull`"});
  }
  if (isWebPage(bytes))
    failIn(name, ErrorCode::kInvalidModel,
           {"this is an HTML page, not the file itself; download the raw file"});
  return bytes;
}

Json Files::json(std::string_view name) const {
  if (!has(name)) return {};
  std::optional<JsonDocument>& parsed = lookUp(name)->parsed;
  if (!parsed) parsed = parseJson(bytes(name), name);
  return parsed->root();
}

}  // namespace scitok
