// Runs in WebKit's shell, which has the language and little else: jsc -m shell.js -- MODULE SUITE
/* global readFile */
import { init, loadTokenizer } from "../../js/dist/slim.js";
import { observe } from "./observe.js";

globalThis.TextEncoder = class {
  encode = (text) => Uint8Array.from(unescape(encodeURIComponent(text.toWellFormed())), (byte) => byte.charCodeAt(0));

  encodeInto(text, target) {
    let [read, written] = [0, 0];
    for (const character of text) {
      const bytes = this.encode(character);
      if (written + bytes.length > target.length) break;
      target.set(bytes, written);
      read += character.length;
      written += bytes.length;
    }
    return { read, written };
  }
};

globalThis.TextDecoder = class {
  decode = (bytes) =>
    decodeURIComponent(Array.from(bytes, (byte) => `%${byte.toString(16).padStart(2, "0")}`).join(""));
};

globalThis.console = { error: print, log: print };

const [module, suite] = globalThis.arguments;
await init(readFile(module, "binary"));
print(JSON.stringify(await observe(loadTokenizer, JSON.parse(readFile(suite)))));
