// The package is installed from its repository, where it is not built yet.
import assert from "node:assert/strict";
import { realpathSync, symlinkSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { findProgram } from "../../scripts/run.js";
import { assertCommandWorks, copyOfSource, IDS, output, projectWith, scratchFolder } from "./project.js";

test(
  "npm install git+file:// needs no program but Node, npm, git and a shell",
  { skip: process.platform === "win32" },
  () => {
    const repository = copyOfSource();
    // Neither the user's hooks and signing key, nor the repository of a hook that runs these tests.
    const gitEnv = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: "1" };
    const git = (...args) => output("git", args, { cwd: repository, env: gitEnv });
    git("init");
    git("add", ".");
    git("-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "--message=Snapshot");

    const PATH = scratchFolder();
    symlinkSync(process.execPath, path.join(PATH, "node"));
    // git's own scripts call the last three.
    for (const name of ["npm", "git", "sh", "basename", "sed", "uname"])
      symlinkSync(realpathSync(findProgram([name])), path.join(PATH, name));
    const env = { ...process.env, PATH, npm_config_prefer_offline: "true" };
    const project = projectWith("node", `git+${pathToFileURL(repository)}`, env);

    assert.equal(output("node", ["import.js"], { cwd: project, env }), `${IDS.join(" ")}\n`);
    assertCommandWorks(project, env);
  },
);
