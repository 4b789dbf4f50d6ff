#include "models/tag_router.h"

#include "core/error.h"
#include "core/trie.h"
#include "text/byte_set.h"

namespace scitok {
namespace {

class TagRouter final : public Encoder {
 public:
  [[gnu::cold]] TagRouter(const Vocabulary& vocabulary, const TagGrammar& grammar, Routes routes)
      : grammar_(grammar), routes_(std::move(routes)), indices_(collectMarkers(vocabulary)) {}

  void encode(const Segment& segment, TokenSink& sink) const override {
    const std::string_view text = segment.text;
    const Tag* open = nullptr;
    size_t done = 0;
    for (size_t at = 0; (at = angle_.find(text, at)) < text.size(); ++at) {
      const Trie::Match match = indices_.longest(text.substr(at));
      if (match.id == kNoId) continue;
      const Marker& marker = markers_[match.id];
      check(marker, open, segment.offset + at);

      route(marker.closes ? marker.tag : nullptr, segment.part(done, at), sink);
      done = at + match.size;
      // A stray closing tag gets no token.
      if (!marker.closes || open != nullptr) sink.push(marker.id, segment.span(at, done));
      open = marker.closes ? nullptr : marker.tag;
    }
    route(open, segment.part(done, text.size()), sink);
  }

 private:
  struct Marker {
    const Tag* tag;
    bool closes;
    Id id;
  };

  [[gnu::cold]] TokenMap collectMarkers(const Vocabulary& vocabulary) {
    TokenMap indices;
    for (const Tag& tag : grammar_.tags) {
      for (const bool closes : {false, true}) {
        const std::string text = concat({closes ? "</" : "<", tag.name, ">"});
        const Id id = vocabulary.find(text);
        if (id == kNoId) continue;
        indices.set(text, static_cast<Id>(markers_.size()));
        markers_.push_back({&tag, closes, id});
      }
    }
    return indices;
  }

  void check(const Marker& marker, const Tag* open, uint32_t offset) const {
    const std::string_view name = marker.tag->name;
    if (open == nullptr) {
      if (marker.closes && !grammar_.acceptsStrayClose) {
        fail(ErrorCode::kInvalidInput, offset, {"no <", name, "> comes before the </", name, ">"});
      }
    } else if (!marker.closes) {
      fail(ErrorCode::kInvalidInput, offset,
           {"tags cannot nest: close <", open->name, "> before the <", name, ">"});
    } else if (marker.tag != open) {
      fail(ErrorCode::kInvalidInput, offset,
           {"tags do not match: <", open->name, "> is closed by </", name, ">"});
    }
  }

  void route(const Tag* tag, const Segment& segment, TokenSink& sink) const {
    const bool strips = tag != nullptr || grammar_.stripsProse;
    const Span kept = strips ? unicode::trim(segment.text, grammar_.isPadding) : spanOf(0, segment.size());
    const EncoderPtr& encoder =
        tag != nullptr ? routes_.entities[static_cast<size_t>(tag->entity)] : routes_.prose;
    encodePart(*encoder, segment, kept.start, kept.end, sink);
  }

  TagGrammar grammar_;
  Routes routes_;
  std::vector<Marker> markers_;
  Trie indices_;
  ByteSet angle_{"<"};
};

}  // namespace

[[gnu::cold]] EncoderPtr makeTagRouter(const Vocabulary& vocabulary, const TagGrammar& grammar,
                                       Routes routes) {
  return std::make_unique<TagRouter>(vocabulary, grammar, std::move(routes));
}

}  // namespace scitok
