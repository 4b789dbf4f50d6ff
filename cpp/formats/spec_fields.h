#pragma once

#include "spec/spec.h"

namespace scitok {

// A literal. A pointer takes a fraction of the code at each call that a view does.
using Key = const char*;

// One side of a Spec's JSON: its reader or its writer. `visitFields` names each field once, for both.
// A field that the reader does not find keeps its value. Inside a list, the key is empty.
class SpecFields {
 public:
  SpecFields(bool reads, bool hasTables) : reads(reads), hasTables(hasTables) {}
  SpecFields(const SpecFields&) = delete;
  SpecFields& operator=(const SpecFields&) = delete;

  // Whether the JSON has the field, and not as null. The writer says `isThere`.
  virtual bool has(Key key, bool isThere) = 0;
  virtual void enterObject(Key key) = 0;
  // Returns how many items there are. The writer says `size`.
  virtual size_t enterList(Key key, size_t size) = 0;
  virtual void leave() = 0;

  virtual void flag(Key key, bool& value) = 0;
  // One whose value is under `least` to begin with must be there.
  virtual void count(Key key, uint32_t& value, uint32_t least, uint32_t most) = 0;
  virtual void number(Key key, double& value) = 0;
  virtual void numbers(Key key, std::vector<double>& values) = 0;
  virtual void text(Key key, std::string& value) = 0;
  // In these two, null stands for no text and for kNoId.
  virtual void optionalText(Key key, std::optional<std::string>& value) = 0;
  virtual void token(Key key, Id& id) = 0;
  // Refuses the object that was entered last, if it was read and does not hold. The module of scitok/builtin
  // reads only presets, which the main one has held to all this.
  [[gnu::always_inline]] void require(bool holds, const char* complaint) {
    if (kHasAllStages && !holds) reject(complaint);
  }

  const bool reads;
  const bool hasTables;

 protected:
  ~SpecFields() = default;
  virtual void reject(const char* complaint) = 0;
};

// All but the vocabulary, the roles and the bins, which must be there already.
void visitFields(SpecFields& fields, Spec& spec);
void visitBins(SpecFields& fields, spec::Bins& bins);

}  // namespace scitok
