import { inBrowser } from "./url.js";

const MOST_REDIRECTS = 20;

/**
 * `fetch`, with the Authorization header kept to the URL's own origin. That is the standard, but Cloudflare Workers
 * with a compatibility date before 2025-09-01 send it on. A browser hides its redirects, and drops the header itself.
 * `onReply` sees each reply from that origin that can be seen.
 */
export async function fetchGuardingToken(
  url: URL,
  init: RequestInit,
  onReply: (response: Response) => void,
): Promise<Response> {
  if (inBrowser()) {
    const response = await fetch(url, init);
    if (new URL(response.url, url).origin === url.origin) onReply(response);
    return response;
  }
  let next = url;
  for (let hops = 0; next.origin === url.origin; hops++) {
    if (hops > MOST_REDIRECTS) throw new Error("too many redirects");
    const response = await fetch(next, { ...init, redirect: "manual" });
    onReply(response);
    const location = response.headers.get("location");
    if (location === null || ![301, 302, 303, 307, 308].includes(response.status)) return response;
    await response.body?.cancel();
    next = new URL(location, next);
    if (!/^https?:$/.test(next.protocol)) throw new Error(`a redirect to a ${next.protocol} URL`);
  }
  const headers = new Headers(init.headers);
  headers.delete("authorization");
  return fetch(next, { ...init, headers });
}
