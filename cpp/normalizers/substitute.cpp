#include "normalizers/loss.h"
#include "normalizers/normalizers.h"
#include "text/byte_set.h"

namespace scitok {
namespace {

class Substitute final : public Normalizer {
 public:
  Substitute(std::string_view letters, char substitute) : letters_(letters), substitute_(substitute) {}

 private:
  void edit(std::string_view text, Rewrite& rewrite) const override {
    for (size_t at = 0; (at = letters_.find(text, at)) < text.size(); ++at) {
      replaceAndReport(rewrite, at, at + 1, {&substitute_, 1});
    }
  }

  ByteSet letters_;
  char substitute_;
};

}  // namespace

NormalizerPtr makeSubstitute(std::string_view letters, char substitute) {
  return std::make_unique<Substitute>(letters, substitute);
}

}  // namespace scitok
