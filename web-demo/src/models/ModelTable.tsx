import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { capitalized, grouped, sentence } from "../base/wording.js";
import { KIND_NAMES } from "../catalog/tabs.js";
import { type Choice, hasOwnIds, isAmong, keyOf, offerFor, titleOf } from "../catalog/tokenizers.js";
import { choose, isLoaded } from "../state/models.js";
import { scores } from "../state/questions.js";
import { type Reading, unitOf } from "../state/reading.js";
import { choices, view } from "../state/workspace.js";
import { Badge } from "../ui/controls.js";
import { Icon } from "../ui/Icon.js";
import { hubOffersFor } from "../work/offers.js";
import type { Score } from "../worker/scores.js";
import { HubOffers } from "./Download.js";
import { type Column, describeLosses, perToken, perTokenLabel, shareOfContext, sortScores } from "./measures.js";

const order = signal<{ column: Column; isDescending: boolean }>({ column: "lost", isDescending: false });

function Header({ column, title }: { column: Column; title: string }): VNode {
  const isSorted = order.value.column === column;
  const { isDescending } = order.value;
  return (
    <th
      scope="col"
      class={column === "context" || column === "lost" ? column : undefined}
      aria-sort={isSorted ? (isDescending ? "descending" : "ascending") : undefined}
    >
      <button type="button" onClick={() => (order.value = { column, isDescending: isSorted && !isDescending })}>
        {title}
        {isSorted && <Icon name={isDescending ? "down" : "up"} />}
      </button>
    </th>
  );
}

function showTokens(choice: Choice): void {
  choose(choice);
  view.value = "tokens";
  // The row is about to go, and the focus must not go with it.
  document.getElementById("view-tokens")?.focus();
}

function Row({ score }: { score: Score }): VNode {
  const { choice, maxLength } = score;
  const slot = choices.value.findIndex((each) => isAmong(each, [choice]));
  const kind = offerFor(choice)?.kind;
  const tokens = "tokens" in score ? score.tokens : undefined;
  const isLossless = "losses" in score && Object.keys(score.losses).length === 0;
  return (
    <tr onClick={() => showTokens(choice)}>
      <th scope="row">
        <button type="button" title={offerFor(choice)?.description}>
          {titleOf(choice)}
        </button>{" "}
        {kind === "rna" && <span class="muted">{KIND_NAMES[kind]} </span>}
        {score.caseMatters && <span class="muted">case matters </span>}
        {"isMended" in score && score.isMended && <span class="muted">read as meant </span>}
        {hasOwnIds(choice) && <span class="muted">not published </span>}
        {slot >= 0 && <Badge slot={slot} />}
      </th>
      <td>{tokens === undefined ? "–" : grouped(tokens)}</td>
      <td>{perToken(score.length, tokens ?? 0)}</td>
      <td class="context">
        {tokens === undefined ? (
          "–"
        ) : maxLength === Infinity ? (
          <span class="muted">Not stated</span>
        ) : (
          <>
            <span class={tokens > maxLength ? "bad" : undefined}>{tokens > maxLength ? "Too long" : "Fits"}</span>{" "}
            <span class="muted">
              {shareOfContext(tokens, maxLength)} of {grouped(maxLength)}
            </span>
          </>
        )}
      </td>
      <td
        class={isLossless ? "lost muted" : "lost bad"}
        title={"refusal" in score ? sentence(score.refusal) : undefined}
      >
        {describeLosses(score)}
      </td>
    </tr>
  );
}

/** Every model for this kind of input, tried on the open record. */
export function ModelTable({ reading }: { reading: Reading }): VNode {
  const { value, progress, isBusy, failure } = scores.value;
  const rows = sortScores(progress ?? value ?? [], order.value.column, order.value.isDescending);
  return (
    <>
      <table class="model-table" aria-label="Models" aria-busy={isBusy}>
        <thead>
          <tr>
            <Header column="model" title="Model" />
            <Header column="tokens" title="Tokens" />
            <Header column="perToken" title={capitalized(perTokenLabel(unitOf(reading)))} />
            <Header column="context" title="Limit" />
            <Header column="lost" title="Lost" />
          </tr>
        </thead>
        <tbody>
          {rows.map((score) => (
            <Row key={keyOf(score.choice)} score={score} />
          ))}
        </tbody>
      </table>
      {isBusy && (progress ?? !value) && <progress aria-label="Trying the models" />}
      {failure !== undefined && <p class="error">{failure}</p>}
      <p class="muted">Choose a row to see its tokens. What is lost is counted in {unitOf(reading)}s.</p>
      <HubOffers
        label="More from the hub:"
        offers={hubOffersFor(reading.tab).filter(({ choice }) => !isLoaded(choice))}
      />
    </>
  );
}
