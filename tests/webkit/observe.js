// Runs one recorded suite, in Node or in WebKit's shell.

function outcome(call) {
  try {
    return call();
  } catch (error) {
    return { throws: error.code ?? String(error) };
  }
}

const inputOf = (given) =>
  typeof given === "string" ? given : given.float32 ? Float32Array.from(given.float32) : given.float64;

/** Each call has errors thrown before it, from as deep in the core as they come. `files` holds arrays of bytes. */
export async function observe(loadTokenizer, { preset, options, files, cases }) {
  const from =
    files && Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, Uint8Array.from(bytes)]));
  const brokenModel = await loadTokenizer({ "tokenizer.json": '{"model":{"vocab":[1]}}' }).catch(({ code }) => code);
  const quiet = { ...options, verbatim: true, onWarning() {} };
  const tokenizer = await loadTokenizer(preset ?? from, preset && from ? { ...quiet, from } : quiet);
  const lossy = tokenizer.kind === "expression" ? [1, NaN] : "AC?é\ud800<mol>C</protein>";
  const provokeErrors = () => [
    outcome(() => tokenizer.inspect("<mol>C</protein>").ids.length),
    outcome(() => tokenizer.encode(lossy, { strict: true }).length),
    outcome(() => tokenizer.decode([2 ** 30])),
  ];
  const results = cases.map(([given, options]) => ({
    errors: provokeErrors(),
    inspection: outcome(() => {
      const { ids, offsets, notices } = tokenizer.inspect(inputOf(given), options);
      return {
        ids: [...ids],
        offsets: [...offsets],
        notices: notices.map(({ code, start, end }) => [code, start, end]),
      };
    }),
    ids: outcome(() => [...tokenizer.encode(inputOf(given), options)]),
  }));
  return { brokenModel, results };
}
