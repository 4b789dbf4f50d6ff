#include "loaders/learned.h"
#include "loaders/loaders.h"
#include "loaders/tokenizer_json/tokenizer_json.h"

namespace scitok {
namespace {

// Both lists are words with a space on either side. A class name stands for its "Fast" twin too.
struct PythonClass {
  std::string_view names;
  std::string_view modelTypes;
  Loader* load;
  // For a name that others use too: a key that only this class's config has.
  const char* configKey = nullptr;
};

constexpr auto kClasses = std::to_array<PythonClass>({
    {" PreTrainedTokenizer TokenizersBackend gLM2Tokenizer MolformerTokenizer ", " modernbert falcon ",
     loadGenericFast},
    {" BertTokenizer ElectraTokenizer ", " bert megatron-bert electra ", loadBert},
    {" DistilBertTokenizer ", " distilbert ", loadDistilBert},
    {" EsmTokenizer ", " esm ", loadEsm},
    {" GPT2Tokenizer ", " gpt2 gptj gpt_neo gpt_bigcode opt ", loadGpt2},
    {" GPTNeoXTokenizer ", " gpt_neox mamba mpt ", loadGptNeoX},
    {" RobertaTokenizer BartTokenizer LongformerTokenizer ", " roberta roberta-prelayernorm bart longformer ",
     loadRoberta},
    {" LlamaTokenizer ", " llama mistral mixtral phi3 jamba ", loadLlama},
    {" T5Tokenizer MT5Tokenizer ", " t5 mt5 longt5 ", loadT5},
    {" NucEL_Tokenizer ", "", loadNucel},
    {" OmniKmersTokenizer ", "", loadOmniGenomeKmers, ""},
    {" HyenaDNATokenizer ", "", loadHyenaDna},
    {" CaduceusTokenizer ", "", loadCaduceus},
    {" ByteTokenizer ", "", loadEvo, "byte_level"},
    {" DNAKmerTokenizer ", "", loadGenerator, "k"},
    {" NTv3Tokenizer ", "", loadNucleotideTransformer3},
    {" RnaTokenizer ", "", loadMultiMoleculeRna, "replace_T_with_U"},
    {" DnaTokenizer ", "", loadMultiMoleculeDna, "replace_U_with_T"},
    {" ChemformerTokenizer ", "", loadChemformer},
    {" BinnedOmicTokenizer ", "", loadBinned},
    {" NatureLM1BTokenizer ", "", loadNatureLm1B},
    {" NatureLM8x7BTokenizer ", "", loadNatureLm8x7B},
});

const PythonClass* findClass(std::string_view PythonClass::* list, std::string_view word) {
  if (word.ends_with("Fast")) word.remove_suffix(4);
  if (word.empty() || word.find(' ') != std::string_view::npos) return nullptr;
  for (const PythonClass& known : kClasses) {
    if ((known.*list).find(concat({" ", word, " "})) != std::string_view::npos) return &known;
  }
  return nullptr;
}

Loader* loaderForName(std::string_view name, const Json& config) {
  const PythonClass* known = findClass(&PythonClass::names, name);
  return known != nullptr && (known->configKey == nullptr || config[known->configKey].isWritten())
             ? known->load
             : nullptr;
}

// The class in the repository's own code, from "module.Class".
std::string_view customClassOf(const Json& config) {
  const Json map = config["auto_map"];
  const Json references = map.isArray() ? map : map["AutoTokenizer"];
  for (const Json& reference : references.isString() ? std::vector{references} : references.items()) {
    if (reference) return reference.string().substr(reference.string().rfind('.') + 1);
  }
  return {};
}

Loader* loaderForFiles(const Files& files) {
  if (files.has(kTokenizerFile)) return loadBareTokenizerJson;
  files.expect({"vocab.txt", "vocab.json", "merges.txt", "tokenizer.model", "spiece.model"});
  if (files.has("vocab.txt")) {
    Vocabulary vocabulary;
    readVocabularyLines(files, true, vocabulary);
    if (vocabulary.find("[CLS]") != kNoId) return loadBert;
    if (vocabulary.find("<cls>") != kNoId) return loadEsm;
    failIn("vocab.txt", ErrorCode::kUnsupported,
           {"it has neither [CLS] nor <cls>, and no tokenizer_config.json names its tokenizer_class"});
  }
  if (files.has("vocab.json") || files.has("merges.txt")) {
    const TokenizerConfig config(files, {});
    return config.roles[kCls] && config.roles[kSep] ? loadRoberta : loadGpt2;
  }
  if (files.has("tokenizer.model")) return loadLlama;
  if (files.has("spiece.model")) return loadT5;
  fail(ErrorCode::kNotFound,
       {"there is no tokenizer.json, vocab.txt, vocab.json, tokenizer.model or spiece.model"});
}

Loader* loaderForFolder(const Files& files, Options& options) {
  const Json config = files.json(kConfigFile);
  const std::string_view custom = customClassOf(config);
  if (Loader* loader = loaderForName(custom, config)) return loader;

  Json named = config["tokenizer_class"];
  if (!named && custom.empty()) {
    const Json model = files.json("config.json");
    named = model["tokenizer_class"];
    if (!named) {
      const PythonClass* known = findClass(&PythonClass::modelTypes, model["model_type"].stringOr(""));
      return known != nullptr ? known->load : loaderForFiles(files);
    }
  }
  if (named.stringOr("").ends_with("Fast")) options.usesFast = true;
  Loader* stock = loaderForName(named.stringOr(""), config);
  if (stock != nullptr && custom.empty()) return stock;

  const std::string unknown = quote(custom.empty() ? named.string() : custom);
  if (stock == nullptr && !files.has(kTokenizerFile)) {
    failIn(kConfigFile, ErrorCode::kUnsupported,
           {"the class ", unknown, " is not supported, and there is no tokenizer.json to run in its place"});
  }
  // One of transformers' own classes has all its rules in tokenizer.json. A repository's code may add any.
  if (!custom.empty() && !options.isVerbatim) {
    failIn(
        kConfigFile, ErrorCode::kUnsupported,
        {"the class ", unknown, " is defined by the model's own Python code, which may have rules that its ",
         "files do not show; the load option verbatim runs the files without it"});
  }
  return stock != nullptr ? stock : loadGenericFast;
}

}  // namespace

void loadClass(std::string_view name, const Files& files, Options& options, Spec& spec) {
  options.usesFast = options["useFast"].booleanOr(true);
  const PythonClass* known = findClass(&PythonClass::names, name);
  (known != nullptr ? known->load : loaderForFolder(files, options))(files, options, spec);
}

void loadVocabulary(std::string_view file, const Files& files, Spec& spec) {
  const TokenizerConfig config(files, {});
  readVocabularyLines(files, false, spec.vocabulary, file);
  config.applyAsPython(spec);
  config.requirePlainMatching(spec);
}

}  // namespace scitok
