#include "support/harness.h"

#include <cstdio>

#include "bindings/load.h"
#include "core/utf8.h"

namespace scitok::testing {

Spec specFrom(const Folder& folder, std::string_view rule, std::string_view options) {
  Files files;
  for (;;) {
    try {
      return loadSpec(rule, files, options);
    } catch (const FilesNeeded& needed) {
      for (const std::string& name : needed.names) {
        if (const auto file = folder.find(name); file != folder.end()) {
          std::ranges::copy(file->second, files.add(name, file->second.size()));
        } else {
          files.addAbsent(name);
        }
      }
    }
  }
}

Batch encodeOne(const Tokenizer& tokenizer, std::string_view bytes, const Request& request, InputForm form) {
  // A block of its own, so that a read past either end is caught.
  const std::vector<char> copy(bytes.begin(), bytes.end());
  const InputEntry input{0, static_cast<uint32_t>(copy.size()), form};
  Batch batch;
  batch.encode(tokenizer, {copy.data(), copy.size()}, {&input, 1}, request);
  // As JavaScript does.
  for (const uint8_t id : batch.narrowIds) batch.sink.ids.push(id);
  return batch;
}

void require(bool holds, const char* invariant) {
  if (holds) return;
  std::fprintf(stderr, "Broken: %s\n", invariant);
  std::abort();
}

void exercise(const Tokenizer& tokenizer, std::string_view bytes, Request request, InputForm form) {
  const Batch plain = encodeOne(tokenizer, bytes, request, form);
  request.givesOffsets = request.givesNotices = true;
  const Batch tracked = encodeOne(tokenizer, bytes, request, form);
  const std::vector<Id> ids = idsOf(tracked.sink);
  require(idsOf(plain.sink) == ids, "tracking changes no id");
  require(tracked.sink.spans.size() == ids.size(), "each id has a span");
  const auto inInput = [&](Span span) { return span.start <= span.end && span.end <= bytes.size(); };
  require(std::ranges::all_of(tracked.sink.spans, inInput), "spans lie in the input");
  require(std::ranges::all_of(tracked.notices, inInput, &RowNotice::span), "notices lie in the input");
  require(std::ranges::all_of(ids, [&](Id id) { return tokenizer.vocabulary->has(id); }),
          "ids are in the vocabulary");
  for (const bool keepsSpecialTokens : {false, true}) {
    require(utf8::isValid(decode(tokenizer, ids, keepsSpecialTokens)), "decoding gives UTF-8");
  }
}

void tryModel(const Folder& folder, std::string_view rule, std::string_view options) {
  try {
    const Tokenizer tokenizer = build(specFrom(folder, rule, options));
    if (tokenizer.bins) return exercise(tokenizer, std::string(64, '?'), {}, InputForm::kFloat64);
    for (const std::string_view text :
         {"ab a",
          " The kinase's  12.5 µM²\r\ncafe\u0301 é İß 蛋 <s> [MASK]<unk> abababababababababababababababab ",
          "<mol>C[nH]Cl</mol> <material>Li 4</material><dna>ACGTACGTN\xFF"}) {
      exercise(tokenizer, text);
      exercise(tokenizer, text, {.cleans = true});
    }
  } catch (const Error& error) {
    require(!error.message.empty() && utf8::isValid(error.message), "an error has a readable message");
  }
}

}  // namespace scitok::testing
