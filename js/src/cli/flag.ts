export interface Flag {
  type: "string" | "boolean";
  short?: string;
  multiple?: boolean;
  /** What the help calls its value. */
  value?: string;
  choices?: readonly string[];
  help: string;
}
