import { MODULE_GZIP_BASE64 } from "./inline-module.js";
import { compileInline } from "./modules.js";

export const compileBundled = (): Promise<object> => compileInline(MODULE_GZIP_BASE64);
