// A script written against the first release gets the same exit status, data and files, but for the changelog's steps.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { root } from "../../scripts/run.js";
import { observeCommand } from "./command.js";
import { assertStillHolds, readRecording } from "./recordings.js";

/** Most of its values are past the top bin. */
const REFUSED = ["encode -m binned --unit tpm --genes genes.txt --samples columns tpm.tsv"];

/** An npy folder has gained its description, and each line of a VCF file's output its site. */
const withoutAdditions = ({ stdout, files, ...rest }) => ({
  ...rest,
  stdout: typeof stdout === "string" ? stdout.replace(/"chrom":.*?"alt":"\w+",/g, "") : stdout,
  files: files.filter(([name]) => !name.endsWith("/scitok.json")),
});

describe("as released", { concurrency: 2 }, () => {
  for (const { line, seen } of readRecording("command")) {
    test(`scitok ${line}`, async () => {
      const isRefused = REFUSED.includes(line);
      if (isRefused) assert.equal((await observeCommand(root, line)).status, 1);
      assertStillHolds(withoutAdditions(await observeCommand(root, isRefused ? `${line} --verbatim` : line)), seen);
    });
  }
});
