#include "loaders/loaders.h"
#include "loaders/tokenizer_config.h"

namespace scitok {

void loadChemformer(const Files& files, Options& /*options*/, Spec& spec) {
  constexpr std::string_view kDownstream = "bart_vocab_downstream.json";
  constexpr std::string_view kPretraining = "bart_vocab.json";
  spec.file = !files.has(kDownstream) && files.has(kPretraining) ? kPretraining : kDownstream;
  std::ignore = files.bytes(spec.file);  // which throws if it is missing
  const Json root = files.json(spec.file);
  for (const Json& token : root["vocabulary"].items()) spec.vocabulary.append(token.string());

  constexpr std::array<const char*, kRoleCount> kNames{"start", "end",   "unknown", "sep",
                                                       "pad",   nullptr, "mask"};
  for (size_t role = 0; role < kRoleCount; ++role) {
    if (kNames[role] == nullptr) continue;
    const Json token = root["properties"]["special_tokens"][kNames[role]];
    const Id id = spec.specialIds[role] = spec.vocabulary.find(token.string());
    if (id == kNoId) token.reject({"is not in the vocabulary"});
    // Only the pattern finds tokens in the text.
    spec.vocabulary.setAdded(token.string(), id, true);
  }
  spec.pipeline.splitters.add(spec::keepMatches(spec::regex(root["properties"]["regex"].string())));
  spec.pipeline.unknown = spec.specialIds[kUnk];
  frameWith(spec, kBos, kEos);
  spec.kind = Kind::kMolecule;
}

}  // namespace scitok
