import { type ErrorCode, ScitokError } from "../base/errors.js";
import { type Phrase, phrase } from "../base/phrase.js";
import { grouped, quoted } from "../base/wording.js";

/** Where a fault lies. Records and lines count from 1. */
export interface Place {
  file: string;
  record?: number;
  line?: number;
}

export function placeName({ file, record, line }: Place): string {
  const within = [record && `record ${record}`, line && `line ${line}`].filter(Boolean).join(", ");
  return within ? `${file}: ${within}` : file;
}

export function reject(
  place: Place,
  problem: string | Phrase,
  { code = "invalid-input", advice }: { code?: ErrorCode; advice?: string | Phrase } = {},
): never {
  throw new ScitokError(code, phrase`${placeName(place)}: ${problem}`, { advice });
}

/** A refusal that choosing one of a table's columns would settle. */
export class ColumnError extends ScitokError {
  /** The table's headers: empty strings if it has none. */
  readonly columns: readonly string[];

  constructor(place: Place, problem: string, columns: readonly string[], advice: string | Phrase) {
    super("invalid-input", `${placeName(place)}: ${problem}`, { advice });
    this.columns = columns;
  }
}

/** The first few names, for a message. */
export function listed(names: readonly string[], most = 8): string {
  const shown = names.slice(0, most).map((name) => quoted(name, 40));
  return shown.join(", ") + (names.length > most ? ` and ${grouped(names.length - most)} more` : "");
}
