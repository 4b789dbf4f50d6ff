// JavaScript's side of cpp/bindings/regex_host.cpp. Nothing here may throw into the core.
import { toText } from "../base/utf8.js";
import { messageOf } from "../base/wording.js";
import { orNull } from "./host.js";
import { translateRegex } from "./regex.js";

/** A start and an end, in bytes, for each match. */
type Find = (bytes: Uint8Array) => Uint32Array | null;

/** In a text of up to this length, no run of one character overflows the stack on which V8 backtracks. */
const SHALLOW_LENGTH = 2 ** 20;

/** Takes the start and the end of each match, in order, in UTF-16 units. */
type OnMatch = (start: number, end: number) => void;

function findMatches(regex: RegExp, text: string, onMatch: OnMatch): void {
  let end = -1;
  for (const { index, 0: match } of text.matchAll(regex)) {
    // Oniguruma skips an empty match that touches the match before it.
    if (match !== "" || index !== end) onMatch(index, (end = index + match.length));
  }
}

function findGraphemes(segmenter: Intl.Segmenter, text: string, onMatch: OnMatch): void {
  // A window at a time, since V8 takes quadratic time over one long text.
  for (let start = 0, width = 256; start < text.length;) {
    const window = text.slice(start, start + width);
    const clusters = Array.from(segmenter.segment(window), ({ segment }) => segment.length);
    // The last may be half a surrogate pair, and so the one before it may be cut too.
    if (start + width < text.length) clusters.splice(-2);
    width = clusters.length > 0 ? 256 : 2 * width;
    for (const size of clusters) onMatch(start, (start += size));
  }
}

function findWith(find: (text: string, onMatch: OnMatch) => void): Find {
  return (bytes) =>
    orNull(() => {
      const text = toText(bytes);
      let offsets = new Uint32Array(16);
      let [count, unit, byte] = [0, 0, 0];
      const inBytes = (offset: number): number => {
        if (text.length === bytes.length) return offset;
        for (; unit < offset; unit++) {
          const code = text.charCodeAt(unit);
          byte += code < 0x80 ? 1 : code < 0x800 || (code & 0xf800) === 0xd800 ? 2 : 3;
        }
        return byte;
      };
      find(text, (start, end) => {
        if (count === offsets.length) {
          const full = offsets;
          (offsets = new Uint32Array(2 * count)).set(full);
        }
        offsets[count++] = inBytes(start);
        offsets[count++] = inBytes(end);
      });
      return offsets.subarray(0, count);
    });
}

export function compileRegex(sourceBytes: Uint8Array): { find: Find } | { refusal: string } {
  try {
    const source = toText(sourceBytes);
    if (source === "\\X") {
      const segmenter = new Intl.Segmenter();
      return { find: findWith((text, onMatch) => findGraphemes(segmenter, text, onMatch)) };
    }
    const [plain, inBlocks] = [translateRegex(source), translateRegex(source, 4096)];
    return {
      find: findWith((text, onMatch) => findMatches(text.length > SHALLOW_LENGTH ? inBlocks : plain, text, onMatch)),
    };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
}
