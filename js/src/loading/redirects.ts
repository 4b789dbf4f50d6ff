import { inBrowser } from "./url.js";

const MOST_REDIRECTS = 20;

/**
 * `fetch`, with the Authorization header kept to the URL's own origin. That is the standard, but Cloudflare Workers
 * with a compatibility date before 2025-09-01 send it on. A browser hides its redirects, and drops the header itself.
 */
export async function fetchGuardingToken(url: URL, init: RequestInit): Promise<Response> {
  const headers = new Headers(init.headers);
  if (inBrowser() || !headers.has("authorization")) return fetch(url, init);
  let next = url;
  for (let hops = 0; next.origin === url.origin; hops++) {
    if (hops > MOST_REDIRECTS) throw new Error("too many redirects");
    const response = await fetch(next, { ...init, redirect: "manual" });
    const location = response.headers.get("location");
    if (location === null || ![301, 302, 303, 307, 308].includes(response.status)) return response;
    await response.body?.cancel();
    next = new URL(location, next);
    if (!/^https?:$/.test(next.protocol)) throw new Error(`a redirect to a ${next.protocol} URL`);
  }
  headers.delete("authorization");
  return fetch(next, { ...init, headers });
}
