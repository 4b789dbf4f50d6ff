import type { Entry } from "./types.js";

export const titleOfEntry = ({ id, title }: Entry): string =>
  !title ? id : title.startsWith(id) ? title : `${id} ${title}`;

/** A record's ids, as `scitok encode` writes them. */
export const idsLine = (id: string, ids: Int32Array): string =>
  `{"id":${JSON.stringify(id)},"input_ids":[${ids.join()}]}\n`;
