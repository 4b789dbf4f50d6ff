// A message as data, so that the command can name an option as a flag, and the page as a control.

/** An option that a message speaks of. */
export interface OptionMention {
  option: string;
  /** The value that the message suggests. */
  value?: string | number | boolean;
  /** As the library's own message has it. */
  text: string;
}

export type Phrase = readonly (string | OptionMention)[];

export const option = (name: string, value?: OptionMention["value"]): OptionMention =>
  value === undefined
    ? { option: name, text: name }
    : { option: name, value, text: `${name}: ${JSON.stringify(value)}` };

/** A template tag: phrase`pass ${option("clean", true)}`. */
export const phrase = (texts: TemplateStringsArray, ...values: (string | number | OptionMention | Phrase)[]): Phrase =>
  texts
    .flatMap((text, i) =>
      [text, values[i] ?? ""].flat().map((part) => (typeof part === "number" ? String(part) : part)),
    )
    .filter((part) => part !== "");

export const textOf = (parts: Phrase, name = (mention: OptionMention): string => mention.text): string =>
  parts.map((part) => (typeof part === "string" ? part : name(part))).join("");
