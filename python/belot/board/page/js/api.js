// Requests to the server, which knows every rule and value.

import { translated, words } from "./language.js";

const CACHE_SIZE = 200;
const cache = new Map();

/** Bad input: a message, and the field that it is about if the server can tell. */
export class ServerError extends Error {
  constructor(message, field) {
    super(message);
    this.field = field;
  }
}

/** Move the token from the printed address to storage, which no other port can read. */
export function takeToken() {
  const token = new URLSearchParams(location.search).get("token");
  if (!token) return;
  localStorage.token = token;
  history.replaceState(null, "", location.pathname + location.hash);
}

async function post(path, body, signal) {
  const headers = { Authorization: `token ${localStorage.token}` };
  const response = await fetch(`api/${path}`, { method: "POST", headers, body, signal }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  signal?.throwIfAborted();
  if (!answer) throw new ServerError(words.noServer);
  if (!response.ok) throw new ServerError(translated(answer.message), answer.field);
  return answer;
}

/** The answer to some fields. Once `signal` is aborted, it never arrives. */
export const ask = (path, fields = {}, signal) => post(path, JSON.stringify(fields), signal);

export const upload = (file, fields) => post(`file?${new URLSearchParams({ name: file.name, ...fields })}`, file);

const keyOf = (path, fields) => JSON.stringify([path, Object.entries(fields).sort()]);

/** What `askCached` has received already, if anything. */
export const cached = (path, fields) => cache.get(keyOf(path, fields))?.answer;

/**
 * As `ask`, for an answer that is slow to get and never changes. A request goes on if the next
 * state wants it too, so that stepping through a deal does not start its review again.
 */
export async function askCached(path, fields, signal) {
  const request = cache.get(keyOf(path, fields)) ?? addToCache(path, fields);
  request.wantedBy = signal;
  signal.addEventListener("abort", () => setTimeout(() => request.wantedBy.aborted && request.controller.abort()));
  request.answer = await request.reply;
  signal.throwIfAborted();
  return request.answer;
}

function addToCache(path, fields) {
  const [key, controller] = [keyOf(path, fields), new AbortController()];
  const request = { controller, reply: ask(path, fields, controller.signal) };
  request.reply.catch(() => cache.delete(key));
  cache.set(key, request);
  if (cache.size > CACHE_SIZE) cache.delete(cache.keys().next().value);
  return request;
}
