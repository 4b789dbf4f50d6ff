// The boundary's enums, of which the package keeps only the numbers.
import ts from "typescript";
import { boundaryCode } from "../../scripts/boundary.js";

const code = ts.transpile(boundaryCode(), { target: ts.ScriptTarget.ES2022 });

export const { Flag, RowField, RowNoticeField } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
