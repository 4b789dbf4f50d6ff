// A script written against the first release gets the same exit status, data and files.
import { test } from "node:test";
import { root } from "../../scripts/run.js";
import { observeCommand } from "./command.js";
import { assertStillHolds, readRecording } from "./recordings.js";

for (const { line, seen } of readRecording("command"))
  test(`as released: scitok ${line}`, async () => assertStillHolds(await observeCommand(root, line), seen));
