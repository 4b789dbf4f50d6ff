// A model hub on loopback. Like the real one, it answers for a missing file itself, redirects for a small file within
// its own origin, and for a large kind of file to storage on another.
import { createHash } from "node:crypto";
import { startServer } from "./server.js";

const STORED_ELSEWHERE = /tokenizer\.json$|\.model$/;
const CORS = {
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "authorization",
  "access-control-expose-headers": "etag, ratelimit, retry-after, x-error-code, x-error-message, x-repo-commit",
};

const sha1 = (content) => createHash("sha1").update(content).digest("hex");

export const refuse = (response, status, code) => response.writeHead(status, code && { "x-error-code": code }).end();

/**
 * `repositories` maps an id to `{ revisions: { main: files }, token?, gated? }`, and may be changed later.
 * `hub.requests` logs `{ server, path, file, headers, status }`. `hub.intercept(request, response)` gets the same
 * record, and takes the request over by returning something.
 */
export async function startHub(repositories) {
  const blobs = new Map();
  const commits = new Map();
  const hub = { repositories, requests: [], intercept: undefined };

  function sendBlob({ path, headers }, response) {
    const hash = path.split("/")[2];
    const etag = `"${hash}"`;
    if (headers["if-none-match"] === etag) return response.writeHead(304, { etag }).end();
    response.writeHead(200, { etag, "content-length": blobs.get(hash).length }).end(blobs.get(hash));
  }

  /** The commit that a revision stands at. Its files stay as they are now, whatever is pushed later. */
  function commitOf(repository, revision) {
    const files = repository.revisions[revision];
    if (!files) return commits.has(revision) ? revision : undefined;
    const commit = /^[\da-f]{40}$/.test(revision)
      ? revision
      : sha1(JSON.stringify(Object.entries(files).map(([name, file]) => [name, sha1(file)])));
    commits.set(commit, { ...files });
    return commit;
  }

  function resolve({ path, file, headers }, response) {
    const [, id, revision, name] = /^\/(.+)\/resolve\/([^/]+)\/(.+)$/.exec(path) ?? [];
    const repository = repositories[id];
    if (!repository) return refuse(response, headers.authorization ? 404 : 401, "RepoNotFound");
    if (repository.token && headers.authorization !== `Bearer ${repository.token}`)
      return refuse(response, 401, repository.gated ? "GatedRepo" : "RepoNotFound");
    const commit = commitOf(repository, decodeURIComponent(revision));
    if (!commit) return refuse(response, 404, "RevisionNotFound");
    response.setHeader("x-repo-commit", commit);
    const content = commits.get(commit)[decodeURIComponent(name)];
    if (content === undefined) return refuse(response, 404, "EntryNotFound");
    const hash = sha1(content);
    blobs.set(hash, Buffer.from(content));
    if (STORED_ELSEWHERE.test(file))
      response.writeHead(302, { location: `${storage.url}/blobs/${hash}/${file}` }).end();
    else response.writeHead(307, { location: `/blobs/${hash}/resolve-cache/models/${id}/${commit}/${file}` }).end();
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
