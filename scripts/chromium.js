// Finds the browser that the tests and the benchmark drive.
import { existsSync } from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";
import { findProgram, root, run } from "./run.js";
import { ensureDebianPackages } from "./system-packages.js";

/** @returns {string | undefined} */
function findChromium() {
  const installed = chromium.executablePath();
  return (
    process.env.CHROME_PATH ||
    findProgram(["chromium", "chromium-browser", "google-chrome"]) ||
    (existsSync(installed) ? installed : undefined)
  );
}

/** Installs Debian's Chromium when root, and Playwright's otherwise, unless there is one. */
export function ensureChromium() {
  if (findChromium() || ensureDebianPackages(["chromium", "fonts-dejavu-core"])) return;
  console.warn("Installing Playwright's Chromium instead.");
  run(process.execPath, [path.join(root, "node_modules", "playwright-core", "cli.js"), "install", "chromium"]);
}

/**
 * A headless browser that can resolve no name but the loopback ones, so no test can reach a real server.
 * @returns {Promise<import("playwright-core").Browser>}
 */
export function launchChromium() {
  return chromium.launch({
    executablePath: findChromium() ?? chromium.executablePath(),
    args: ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"],
  });
}
