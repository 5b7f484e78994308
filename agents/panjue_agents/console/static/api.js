// Calls to the console's server. A refusal becomes an Error with the server's `reason`.

import { explain, t } from "./language.js";

async function call(path, query, options) {
  const token = sessionStorage.getItem("token");
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(`api/${path}?${new URLSearchParams(query)}`, { ...options, headers }).catch(() => {
    throw new Error(t("offline"));
  });
  const answer = await response.json().catch(() => ({ detail: `HTTP ${response.status}` }));
  if (response.ok) return answer;
  if (response.status === 401) dispatchEvent(new Event("tokenneeded"));
  throw Object.assign(new Error(explain(answer)), { reason: answer.reason });
}

export const get = (path, query = {}) => call(path, query, {});

export const post = (path, body, query = {}) =>
  call(path, query, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) });

/** Runs `refresh` now and every two seconds, never two at once, until the view is left. */
export async function poll(signal, refresh) {
  while (!signal.aborted) {
    if (!document.hidden) await refresh();
    await new Promise((resolve) => setTimeout(resolve, 2000));
  }
}
