// The judges that `scitok/io` exports.
export { couldBe, kindOf, otherKind, type SequenceKind } from "./kind.js";
export { checkSmiles, type SmilesFault, type SmilesMolecule, type SmilesVerdict } from "./smiles.js";
export { findTags, type TagEntity, type TagFault, type TaggedRegion, type TagReader } from "./tags.js";
