// A model hub on loopback. Like the real one, it answers for a missing file itself, redirects for a small file within
// its own origin, and for a large kind of file to storage on another.
import { createHash } from "node:crypto";
import { startServer } from "./server.js";

const STORED_ELSEWHERE = /tokenizer\.json$|\.model$/;
const CORS = {
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "authorization",
  "access-control-expose-headers": "etag, retry-after, x-error-code",
};

export const refuse = (response, status, code) => response.writeHead(status, code && { "x-error-code": code }).end();

/**
 * `repositories` maps an id to `{ revisions: { main: files }, token?, gated? }`, and may be changed later.
 * `hub.requests` logs `{ server, path, file, headers, status }`. `hub.intercept(request, response)` gets the same
 * record, and takes the request over by returning something.
 */
export async function startHub(repositories) {
  const blobs = new Map();
  const hub = { repositories, requests: [], intercept: undefined };

  function sendBlob({ path, headers }, response) {
    const hash = path.split("/")[2];
    const etag = `"${hash}"`;
    if (headers["if-none-match"] === etag) return response.writeHead(304, { etag }).end();
    response.writeHead(200, { etag, "content-length": blobs.get(hash).length }).end(blobs.get(hash));
  }

  function resolve({ path, file, headers }, response) {
    const [, id, revision] = /^\/(.+)\/resolve\/([^/]+)\/[^/]+$/.exec(path) ?? [];
    const repository = repositories[id];
    if (!repository) return refuse(response, headers.authorization ? 404 : 401, "RepoNotFound");
    if (repository.token && headers.authorization !== `Bearer ${repository.token}`)
      return refuse(response, 401, repository.gated ? "GatedRepo" : "RepoNotFound");
    const files = repository.revisions[decodeURIComponent(revision)];
    if (!files) return refuse(response, 404, "RevisionNotFound");
    if (!(file in files)) return refuse(response, 404, "EntryNotFound");
    const hash = createHash("sha1").update(files[file]).digest("hex");
    blobs.set(hash, Buffer.from(files[file]));
    const origin = STORED_ELSEWHERE.test(file) ? storage.url : "";
    response.writeHead(origin ? 302 : 307, { location: `${origin}/blobs/${hash}/${file}` }).end();
  }

  const handler = (server) => (request, response) => {
    response.setHeaders(new Map(Object.entries(CORS)));
    if (request.method === "OPTIONS") return response.writeHead(204).end();
    const { url: path, headers } = request;
    const record = { server, path, file: path.split("/").at(-1), headers };
    hub.requests.push(record);
    if (!hub.intercept?.(record, response)) (path.startsWith("/blobs/") ? sendBlob : resolve)(record, response);
    record.status = response.statusCode;
  };

  const [front, storage] = await Promise.all([startServer(handler("hub")), startServer(handler("storage"))]);
  return Object.assign(hub, { url: front.url, close: () => Promise.all([front.close(), storage.close()]) });
}
