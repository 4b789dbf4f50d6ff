// Loopback servers for tests.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

const MIME_TYPES = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".mjs": "text/javascript; charset=utf-8",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};

/** Serves `handler(request, response)` on a free port. Gives `{ url, close }`; the URL has no final slash. */
export async function startServer(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    async close() {
      if (!server.listening) return;
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}

/** A handler for the files of `folder`, under a `prefix` such as "/app". A path that ends in "/" means its index.html. */
export function staticFiles(folder, { prefix = "", headers = {} } = {}) {
  const top = path.join(path.resolve(folder), path.sep);
  return async (request, response) => {
    try {
      const asked = decodeURIComponent(request.url.split("?")[0]).replace(/\/$/, "/index.html");
      const file = path.join(top, asked.slice(prefix.length));
      if (!asked.startsWith(`${prefix}/`) || !file.startsWith(top)) throw new Error("outside the folder");
      const body = await readFile(file);
      const type = MIME_TYPES[path.extname(file)] ?? "application/octet-stream";
      response.writeHead(200, { "content-type": type, "content-length": body.length, ...headers }).end(body);
    } catch {
      response.writeHead(404, { "content-type": "text/plain", ...headers }).end("Not found");
    }
  };
}

/** Serves a folder, with the options of `staticFiles`. The URL includes the prefix, and has no final slash. */
export async function serveFolder(folder, options = {}) {
  const server = await startServer(staticFiles(folder, options));
  return { ...server, url: server.url + (options.prefix ?? "") };
}
