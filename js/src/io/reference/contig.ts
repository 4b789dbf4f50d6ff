/** A record of the reference. */
export interface Contig {
  name: string;
  length: number;
  /** The range must lie in the record. The bytes are the caller's to read until the next call. */
  read(start: number, end: number): Promise<Uint8Array> | Uint8Array;
}

/** The records of one file, in its order. Each is opened when it is first needed. */
export type Contigs = [name: string, open: () => Promise<Contig> | Contig][];
