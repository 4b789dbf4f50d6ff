import { printable } from "./terminal.js";

const REDRAW_MS = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

const inUnit = (amount: number, unit: string): string =>
  `${unit === "MB" ? (amount / 1e6).toFixed(1) : amount} ${unit}`;

/** One line on standard error, if that is a terminal. */
export class ProgressBar {
  readonly #isOn: boolean;
  #drawnAt = -Infinity;

  constructor(isWanted: boolean) {
    this.#isOn = isWanted && process.stderr.isTTY && process.env.TERM !== "dumb";
  }

  /** A pipe has no `total`. For "MB", the amounts are bytes. */
  show(label: string, done: number, total: number | undefined, unit = "MB"): void {
    if (!this.#isOn || performance.now() - this.#drawnAt < REDRAW_MS) return;
    this.#drawnAt = performance.now();
    let amount = inUnit(done, unit);
    if (total) {
      const share = Math.min(1, done / total);
      const bar = "#".repeat(Math.round(BAR_WIDTH * share)).padEnd(BAR_WIDTH, "-");
      amount = `[${bar}] ${Math.floor(100 * share)}% of ${inUnit(total, unit)}`;
    }
    // A line that wraps cannot be cleared.
    process.stderr.write(CLEAR_LINE + `${amount}  ${printable(label)}`.slice(0, (process.stderr.columns || 80) - 1));
  }

  clear(): void {
    if (this.#drawnAt > -Infinity) process.stderr.write(CLEAR_LINE);
    this.#drawnAt = -Infinity;
  }
}
