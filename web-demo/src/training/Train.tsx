import type { VNode } from "preact";
import { counted, grouped, percent } from "../base/wording.js";
import { tabFor } from "../catalog/tabs.js";
import { keyOf, titleOf } from "../catalog/tokenizers.js";
import { Download, HubOffers } from "../models/Download.js";
import { ExportButton } from "../models/ExportButton.js";
import { perToken } from "../models/measures.js";
import { useHandedFiles } from "../state/files.js";
import { isLoaded, load, loadings } from "../state/models.js";
import { Figure, FileButton, OpenFile, TextButton } from "../ui/controls.js";
import type { AddedModel, Training } from "../work/added.js";
import { hubOffersFor } from "../work/offers.js";
import { Curve } from "./Curve.js";
import {
  madeUpGenome,
  rivals,
  running,
  showSample,
  startTraining,
  takeTrainingFiles,
  trained,
  trainingFile,
  VOCAB_SIZES,
  vocabSize,
} from "./state.js";
import "./training.css";

function Settings(): VNode {
  const [file, run] = [trainingFile.value, running.value];
  return (
    <section class="panel editor" aria-label="Input">
      <h2>Train a tokenizer</h2>
      <p>
        Drop a genome, a proteome or SMILES. Byte-pair encoding (BPE) joins the commonest neighbours again and again, so
        that each token stands for more letters.
      </p>
      {file && (
        <OpenFile noun="file" onClose={() => (trainingFile.value = undefined)}>
          <strong>{file.name}</strong>
        </OpenFile>
      )}
      <div class="actions">
        <FileButton label="Open a file" onPick={takeTrainingFiles} />
        <TextButton onClick={() => takeTrainingFiles([madeUpGenome()])}>Use a made-up genome</TextButton>
      </div>
      <div class="actions">
        <label class="actions">
          Vocabulary size
          <select
            value={vocabSize.value}
            onChange={({ currentTarget }) => (vocabSize.value = Number(currentTarget.value))}
          >
            {VOCAB_SIZES.map((size) => (
              <option value={size}>{grouped(size)}</option>
            ))}
          </select>
        </label>
        <button
          type="button"
          class={run || !file ? undefined : "primary"}
          disabled={!file && !run}
          onClick={() => (run ? run.stop() : void (file && startTraining(file)))}
        >
          {run ? "Cancel" : "Start training"}
        </button>
      </div>
    </section>
  );
}

function Progress({ progress, curve }: NonNullable<typeof running.value>): VNode {
  const { phase = "reading", letters = 0, vocabSize: size = 0, lettersPerToken = 0 } = progress ?? {};
  const status = {
    reading: `Read ${counted(letters, "letter")}…`,
    merging: `${counted(size, "token")}, ${lettersPerToken.toFixed(2)} letters per token…`,
    measuring: "Measuring on held-out input…",
  };
  return (
    <section class="panel training" aria-label="Training">
      <h2>{status[phase]}</h2>
      <progress aria-label="Training" {...(phase === "merging" && { value: size / vocabSize.value })} />
      <Curve points={curve} fullSize={Math.max(size, vocabSize.value)} />
    </section>
  );
}

function Rivals({ model, training }: { model: AddedModel; training: Training }): VNode {
  const { letters } = training.sample;
  const offers = hubOffersFor(tabFor(model.kind)).filter(({ choice }) => !isLoaded(choice));
  return (
    <section class="panel" aria-label="Beside other models">
      <div class="bar">
        <h2>Beside other models</h2>
        <button type="button" onClick={() => showSample(model)}>
          Show its tokens
        </button>
      </div>
      <p class="muted">
        All on the same {counted(letters, "letter")}, from the start of the file that it learned from.
      </p>
      <HubOffers label="Add published ones:" offers={offers} onPick={(choice) => void load(choice)} />
      {offers.map(({ choice }) => loadings.value[keyOf(choice)] && <Download choice={choice} />)}
      <table class="model-table rivals" aria-label="Models" aria-busy={rivals.value.isBusy}>
        <thead>
          <tr>
            {["Model", "Tokens", "Letters per token"].map((title) => (
              <th scope="col">{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(rivals.value.value ?? []).map(({ choice, tokens }) => (
            <tr aria-current={keyOf(choice) === keyOf(model.choice)}>
              <th scope="row">{titleOf(choice)}</th>
              <td>{grouped(tokens)}</td>
              <td>{perToken(letters, tokens)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Result({ model, training }: { model: AddedModel; training: Training }): VNode {
  const { on, letters, sampled, heldOutLetters, curve } = training;
  const { lettersPerToken = 0, rareShare = 0 } = curve.at(-1) ?? {};
  return (
    <>
      <section class="panel training" aria-label="Result">
        <div class="bar">
          <h2>{titleOf(model.choice)}</h2>
          <ExportButton key={keyOf(model.choice)} choice={model.choice} />
        </div>
        <dl class="figures">
          <Figure name="tokens">{grouped(model.vocabSize)}</Figure>
          <Figure name="letters per token">{lettersPerToken.toFixed(2)}</Figure>
          <Figure name="of tokens hardly used">{percent(rareShare)}</Figure>
        </dl>
        <Curve points={curve} fullSize={model.vocabSize} />
        <p class="muted">
          Trained on {sampled && "an even sample of "}the {counted(letters, "letter")} of {on}, and measured on{" "}
          {heldOutLetters > 0 ? `${grouped(heldOutLetters)} that were held out` : "the same, as they are so few"}. It is
          kept in this browser, under “Add a tokenizer”.
        </p>
      </section>
      <Rivals model={model} training={training} />
    </>
  );
}

export function Train(): VNode {
  const [run, model] = [running.value, trained.value];
  useHandedFiles("train", takeTrainingFiles);
  return (
    <>
      <div class="column">
        <Settings />
      </div>
      <div class="column">
        {run ? (
          <Progress {...run} />
        ) : model?.training ? (
          <Result model={model} training={model.training} />
        ) : (
          <p class="panel empty">Open a file and start training, to watch the tokens grow.</p>
        )}
      </div>
    </>
  );
}
