#pragma once

#include "spec/stages.h"

// The module of scitok/builtin holds only the stages of the presets that need no files.
namespace scitok::spec {

#ifdef SCITOK_BUILTIN
inline constexpr bool kHasAllStages = false;
#else
inline constexpr bool kHasAllStages = true;
#endif

template <typename Part, typename... Parts>
inline constexpr bool kIsAmong = (std::is_same_v<Part, Parts> || ...);

// Whether this build has a stage or a model.
template <typename Part>
inline constexpr bool kIsCompiled =
    kHasAllStages || kIsAmong<Part, Uppercase, Lowercase, Substitute, Split, WordLevel, Characters, Bytes,
                              LongestMatch, Kmers, KmerOrSingle, LetterRuns, FormulaItem, ProseBytes>;

}  // namespace scitok::spec
