import type { Decoder } from "../../presets/spec.js";
import { type Component, replace } from "./format.js";
import { patternOf } from "./patterns.js";

function decoderOf({ type, content = "", pattern, cleansUp = false, fromStart = 0, fromEnd = 0 }: Decoder): Component {
  switch (type) {
    case "Spaces":
      // No token has this prefix, so each is a word.
      return { type: "WordPiece", prefix: "\0", cleanup: false };
    case "WordPiece":
      return { type, prefix: content, cleanup: cleansUp };
    case "WordSuffix":
      return { type: "BPEDecoder", suffix: content };
    case "Metaspace":
      return { type, replacement: content, prepend_scheme: fromStart > 0 ? "always" : "never" };
    case "Ctc": {
      const delimiter = pattern?.type === "Literal" ? pattern.text : "";
      return { type: "CTC", pad_token: content, word_delimiter_token: delimiter, cleanup: cleansUp };
    }
    case "ByteLevel":
      return { type, add_prefix_space: false, trim_offsets: false };
    case "Replace":
      return replace(patternOf(pattern ?? { type: "Literal", text: "" }), content);
    case "Strip":
      return { type, content, start: fromStart, stop: fromEnd };
    case "ByteFallback":
    case "Fuse":
      return { type };
  }
}

/** Without a decoder the library puts spaces between tokens, and we do not. */
export function decodersOf(decoders: readonly Decoder[]): Component[] {
  if (decoders.length === 1 && decoders[0]?.type === "Spaces") return [];
  return decoders.length > 0 ? decoders.map(decoderOf) : [{ type: "Fuse" }];
}
