// Requests to the referee. A refusal becomes an Error that holds its reason as a sentence.

import { sentence } from "./words.js";

export async function api(method, path, body, signal) {
  const json = body !== undefined && !(body instanceof Blob);
  const headers = { "Content-Type": json ? "application/json" : "application/octet-stream" };
  const request = { method, headers, signal, body: json ? JSON.stringify(body) : body };
  const response = await fetch(`/api/${path}`, request).catch(() => {
    throw new Error("The referee doesn't answer. Is it still running?");
  });
  const answer = response.status === 204 ? null : await response.json().catch(() => null);
  if (response.ok) return answer;
  const reason = answer?.detail ?? "the referee failed; its window on the computer says why";
  throw Object.assign(new Error(sentence(reason)), { status: response.status });
}

export const get = (path) => api("GET", path);
export const post = (path, body) => api("POST", path, body);
export const put = (path, body) => api("PUT", path, body);
export const remove = (path) => api("DELETE", path);
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The code of a scanned invitation, which is taken out of the address bar. */
export function invitationCode() {
  const code = location.hash.match(/^#join=(.+)/)?.[1];
  if (code) history.replaceState(null, "", location.pathname);
  return code;
}
