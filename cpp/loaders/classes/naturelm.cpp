#include "formats/python_list.h"
#include "loaders/loaders.h"
#include "loaders/native_sentencepiece.h"
#include "loaders/tokenizer_json/tokenizer_json.h"
#include "spec/entities.h"
#include "text/byte_spelling.h"

namespace scitok {
namespace {

constexpr std::string_view kScienceTokensFile = "science_tokens.py";

// The tags and tokens of science_tokens.py, unless the folder was saved with them already added.
void addScienceTokens(const Files& files, Spec& spec) {
  constexpr size_t kTagCount = 126;
  if (spec.vocabulary.find("<mol>") != kNoId && spec.vocabulary.find("<m>C") != kNoId) return;
  inFile(kScienceTokensFile, [&] {
    const std::string_view source = files.bytes(kScienceTokensFile);
    StringList tags = parsePythonList(source, "SCIENCE_TAG_TOKENS");
    // The file does this in a loop, which we do not run.
    for (size_t n = 0; tags.size() < kTagCount; ++n) {
      tags.add(concat({"<dummy", n, ">"}));
      tags.add(concat({"</dummy", n, ">"}));
    }
    const StringList tokens = parsePythonList(source, "SCIENCE_TOKENS");
    for (const StringList& list : {std::cref(tags), std::cref(tokens)}) {
      for (size_t i = 0; i < list.size(); ++i) addTokenIfNew(spec, ordinaryToken(list[i]));
    }
  });
}

// Lets each call choose whether to have the bos and the eos token.
void frameOptionally(Spec& spec, bool opensByDefault, bool closesByDefault) {
  frameWith(spec, kBos, kEos);
  spec.framing.endsAreOptional = true;
  spec.framing.opensByDefault = opensByDefault;
  spec.framing.closesByDefault = closesByDefault;
}

}  // namespace

void loadNatureLm1B(const Files& files, Options& options, Spec& spec) {
  constexpr uint32_t kKnownTags = 10;
  TokenizerConfig config(files, {});
  // Asked for now, or the large file below would be parsed twice.
  files.expect({kTokenizerFile, kScienceTokensFile});
  const bool dnaSix = options.over("dnaSix", config.config["is_dna_six"]).booleanOr(false);

  readTokenizerJson(files, {config.config["add_prefix_space"].booleanOr(false), {}}, config, spec);
  config.applyAsFast(spec);
  spec.mayNeedSpaces = false;
  spec.specialIds[kPad] = addTokenIfNew(spec, specialToken("[PAD]"));
  spec.specialIds[kUnk] = addTokenIfNew(spec, specialToken("<unk>"));
  addScienceTokens(files, spec);
  addEntityTokens(spec, dnaSix);
  // Inside prose the science tokens are found, and the special ones are not.
  spec.pipeline.findsSpecialTokens = false;

  spec::Tags& tags = addEntityTags(spec, BareItems::kSpaceGroups);
  if (dnaSix) tags[Entity::kDna].setModel(spec::Model(tags[Entity::kDnaKmers].model));
  tags.count = kKnownTags;
  tags.padding = spec::CharacterClass::kPythonSpace;
  tags.stripsProse = true;
  tags.acceptsStrayClose = false;
  frameOptionally(spec, true, false);
}

// This class runs SentencePiece's own library for prose, not transformers' conversion of the model.
void loadNatureLm8x7B(const Files& files, Options& options, Spec& spec) {
  constexpr std::string_view kFile = "tokenizer.model";
  const TokenizerConfig config(files, {.bos = "<s>", .eos = "</s>", .unk = "<unk>"});
  files.expect({kFile, kScienceTokensFile});
  const Json& json = config.config;
  const bool legacy = options.over("legacy", json["legacy"]).booleanOr(true);

  const Id unknownPiece = readNativeSentencePiece(files, kFile, legacy, spec);
  config.applyAsPython(spec);
  spec.pipeline.unknown = unknownPiece;
  spec.pipeline.findsSpecialTokens = spec.pipeline.findsOrdinaryTokens = false;
  spec.specialIds[kPad] = addTokenIfNew(spec, specialToken("[PAD]"));
  addScienceTokens(files, spec);
  addEntityTokens(spec, true);
  requireRole(spec, kUnk);
  addEntityTags(spec, BareItems::kNumbers).stripsProse = true;

  // With `legacy` each stretch of prose gets a word marker. Without it only the whole text does.
  if (!legacy) {
    spec.preparation.add(spec::Replace{spec::literal(kMetaspace), " "});
    const Json prefixSpace = json["add_prefix_space"];
    if (prefixSpace.booleanOr(!prefixSpace.isWritten()))
      spec.preparation.add(spec::Prepend{std::string(kMetaspace)});
  }
  addLlamaDecoders(spec, true);
  frameOptionally(spec, json["add_bos_token"].booleanOr(true), json["add_eos_token"].booleanOr(false));
}

}  // namespace scitok
