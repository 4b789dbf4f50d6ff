#pragma once

#include "spec/spec.h"

// NatureLM's entities, which its two sizes share with each other and with the `tagged-text` preset.
namespace scitok {

// Adds the tokens for residues, bases and the signs of formulas, and for DNA 6-mers if asked.
void addEntityTokens(Spec& spec, bool withKmers);

// Gives the Spec tags, and a pipeline for each entity. Its unknown token must be set.
spec::Tags& addEntityTags(Spec& spec, BareItems bare);

}  // namespace scitok
