// For a program whose messages should read like the library's.
export { textOf } from "../base/phrase.js";
export { counted, grouped, messageOf, nearest, quoted } from "../base/wording.js";
