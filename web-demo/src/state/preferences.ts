import { signal } from "@preact/signals";
import { DEFAULT_HUB } from "../catalog/hub.js";

/** Undefined follows the system. */
export const theme = signal<"light" | "dark" | undefined>(undefined);
export const showsIds = signal(true);
export const hubUrl = signal(DEFAULT_HUB);
/** Never stored. */
export const accessToken = signal("");
