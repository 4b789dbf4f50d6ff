// Opens an address in Firefox or WebKit. All but loopback goes to `proxy`, a server of the test's that lets nothing through.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { findProgram } from "../../../scripts/run.js";
import { startServer } from "../../support/server.js";
import { setTimeout } from "node:timers/promises";

/** Starts programs that keep their files in a folder of their own. All are gone when the test ends. */
function sandbox(t) {
  const home = mkdtempSync(path.join(tmpdir(), "scitok-browser-"));
  const children = [];
  t.after(async () => {
    for (const child of children.toReversed()) {
      if (child.exitCode !== null || child.signalCode !== null) continue;
      // The whole group, as a browser has many processes. A clean end lets Xvfb remove its lock.
      process.kill(-child.pid, "SIGTERM");
      await once(child, "exit");
    }
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  function start(program, args, { env, stdio = "ignore" } = {}) {
    const child = spawn(program, args, { env: { PATH: process.env.PATH, HOME: home, ...env }, stdio, detached: true });
    children.push(child);
    return child;
  }
  return { home, start };
}

const FIREFOX = ["firefox-esr", "firefox"];

async function openFirefox(t, url, proxy) {
  const { home, start } = sandbox(t);
  const preferences = {
    "network.proxy.type": 1,
    ...Object.fromEntries(["http", "ssl"].map((scheme) => [`network.proxy.${scheme}`, proxy.hostname])),
    ...Object.fromEntries(["http", "ssl"].map((scheme) => [`network.proxy.${scheme}_port`, Number(proxy.port)])),
    "network.proxy.allow_bypass": false,
    "network.proxy.failover_direct": false,
    "network.dns.forceResolve": proxy.hostname,
    "network.dns.native_https_query": false,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "browser.aboutwelcome.enabled": false,
    "browser.preonboarding.enabled": false,
    "browser.startup.homepage_override.mstone": "ignore",
  };
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  writeFileSync(path.join(home, "user.js"), lines.join(""));
  start(findProgram(FIREFOX), ["--headless", "--no-remote", "--profile", home, url]);
}

async function freePort() {
  const server = await startServer(() => undefined);
  await server.close();
  return new URL(server.url).port;
}

async function openWebKit(t, url, proxy) {
  const { start } = sandbox(t);
  const screen = start("Xvfb", ["-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const display = String(await once(screen.stdout, "data")).trim();
  const port = await freePort();
  start("WebKitWebDriver", ["--host=127.0.0.1", `--port=${port}`], {
    env: { DISPLAY: `:${display}`, NO_AT_BRIDGE: "1", WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
  });

  const driver = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${driver}/status`).catch(() => false))) await setTimeout(50, undefined, { signal: t.signal });
  async function command(route, body) {
    const { value } = await (await fetch(driver + route, { method: "POST", body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`WebKit: ${value.error}: ${value.message}`);
    return value;
  }
  const manual = { proxyType: "manual", httpProxy: proxy.host, sslProxy: proxy.host, noProxy: [proxy.hostname] };
  const { sessionId } = await command("/session", { capabilities: { alwaysMatch: { proxy: manual } } });
  await command(`/session/${sessionId}/url`, { url });
}

export const BROWSERS = {
  Firefox: { isInstalled: Boolean(findProgram(FIREFOX)), open: openFirefox },
  WebKit: { isInstalled: Boolean(findProgram(["WebKitWebDriver"]) && findProgram(["Xvfb"])), open: openWebKit },
};
