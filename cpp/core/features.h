#pragma once

namespace scitok {

// False in the module of scitok/builtin, which holds only what the presets need that have no files.
// The concept `Compiled` in spec/stages.h lists their stages.
#ifdef SCITOK_BUILTIN
inline constexpr bool kHasAllStages = false;
#else
inline constexpr bool kHasAllStages = true;
#endif

}  // namespace scitok
