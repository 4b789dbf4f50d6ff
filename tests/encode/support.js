import { runJob } from "scitok/io";

export const fileOf = (text, name = "in.fa") => new File([text], name);

export const fastaOf = (records) =>
  records.map(({ id, sequence }) => `>${id}\n${sequence.replace(/.{1,70}/g, "$&\n")}`).join("");

/** The rows of a stream, with plain arrays, and with the code and range of each notice. */
export async function rowsOf(stream) {
  const rows = [];
  for await (const { notices, ...row } of stream) {
    const plain = Object.entries(row).map(([key, value]) => [key, ArrayBuffer.isView(value) ? [...value] : value]);
    const listed = notices.map(({ code, start, end }) => [code, start, end]);
    rows.push({ ...Object.fromEntries(plain), ...(listed.length > 0 && { notices: listed }) });
  }
  return rows;
}

export const idsOf = async (stream) => (await rowsOf(stream)).map(({ ids }) => ids);

/** A sink that keeps what it is given. */
export function collector() {
  const parts = [];
  return { sink: (bytes) => void parts.push(Buffer.from(bytes)), bytes: () => Buffer.concat(parts) };
}

/** Workers that take two jobs in three, pass them as threads do, and answer out of order. */
export function pretendWorkers(tokenizer) {
  let offers = 0;
  const moved = (message) => structuredClone(message, { transfer: message.transfer });
  return {
    capacity: 4,
    offer(job) {
      if (++offers % 3 === 0) return undefined;
      const received = moved(job);
      let answer = Promise.resolve();
      for (let turn = 0; turn < 3 * (offers % 2); turn++) answer = answer.then(() => new Promise(setImmediate));
      return answer.then(() => moved(runJob(tokenizer, received)));
    },
  };
}

export const reverseComplement = (bases) =>
  [...bases]
    .reverse()
    .map((base) => ({ A: "T", C: "G", G: "C", T: "A" })[base] ?? base)
    .join("");
