// A model's folder. Each file follows a line "\f" + its name.
#include "support/harness.h"

using namespace scitok::testing;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  Folder folder;
  for (std::string_view rest = bytesOf(data, size); rest.starts_with('\f');) {
    const std::string_view file = rest.substr(1, rest.find('\f', 1) - 1);
    const size_t nameEnd = std::min(file.size(), file.find('\n'));
    folder[std::string(file.substr(0, nameEnd))] = file.substr(std::min(file.size(), nameEnd + 1));
    rest.remove_prefix(1 + file.size());
  }
  tryModel(folder);
  return 0;
}
