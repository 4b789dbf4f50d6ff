import { MAX_INPUT_LENGTH } from "../../base/limits.js";
import { grouped } from "../../base/wording.js";
import { type Place, reject } from "../faults.js";

/** A record of the reference. */
export interface Contig {
  name: string;
  length: number;
  /** The range must lie in the record. The bytes are the caller's to read until the next call. */
  read(start: number, end: number): Promise<Uint8Array> | Uint8Array;
}

/** The records of one file, in its order. Each is opened when it is first needed. */
export type Contigs = [name: string, open: () => Promise<Contig> | Contig][];

/** `place` is that of the region or variant that asks. */
export function lettersOf(contig: Contig, start: number, end: number, place: Place): ReturnType<Contig["read"]> {
  if (end - start > MAX_INPUT_LENGTH)
    reject(place, `the stretch is over the limit of ${grouped(MAX_INPUT_LENGTH)} letters`, { code: "limit" });
  return contig.read(start, end);
}
