#include "normalizers/normalizers.h"

namespace scitok {
namespace {

class Prepend final : public Normalizer {
 public:
  Prepend(std::string_view prefix, PrependWhen when) : prefix_(prefix), when_(when) {}

 private:
  void edit(std::string_view text, Rewrite& rewrite) const override {
    if (when_ != PrependWhen::kAlways && text.starts_with(prefix_)) return;
    if (when_ == PrependWhen::kMissingFromFirstSegment && rewrite.source().firstCharacterSize == 0) return;
    rewrite.replace(0, 0, prefix_);
  }

  std::string prefix_;
  PrependWhen when_;
};

}  // namespace

NormalizerPtr makePrepend(std::string_view prefix, PrependWhen when) {
  return std::make_unique<Prepend>(prefix, when);
}

}  // namespace scitok
