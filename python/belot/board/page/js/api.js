// Asking the server, which knows every rule and value.

import { worded } from "./causes.js";
import { words } from "./language.js";

const MOST_REMEMBERED = 200;
const remembered = new Map();

/** Bad input: its cause, and the field that it came from if the server can tell. */
export class Refusal extends Error {
  constructor(cause, field) {
    super(cause);
    this.field = field;
  }
}

async function post(path, body, signal) {
  const response = await fetch(`api/${path}`, { method: "POST", body, signal }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  signal?.throwIfAborted();
  if (!answer) throw new Refusal(words.noServer);
  if (!response.ok) throw new Refusal(worded(answer.cause), answer.field);
  return answer;
}

/** The answer to some fields. Once `signal` is aborted, it never arrives. */
export const ask = (path, fields = {}, signal) => post(path, JSON.stringify(fields), signal);

export const upload = (file, fields) => post(`file?${new URLSearchParams({ name: file.name, ...fields })}`, file);

const keyOf = (path, fields) => JSON.stringify([path, Object.entries(fields).sort()]);

/** What `recall` has got already, if anything. */
export const known = (path, fields) => remembered.get(keyOf(path, fields))?.answer;

/**
 * As `ask`, for an answer that is slow to get and never changes. A request goes on if the next
 * state wants it too, so that stepping through a deal does not start its review afresh.
 */
export async function recall(path, fields, signal) {
  const request = remembered.get(keyOf(path, fields)) ?? remember(path, fields);
  request.wantedBy = signal;
  signal.addEventListener("abort", () => setTimeout(() => request.wantedBy.aborted && request.controller.abort()));
  request.answer = await request.reply;
  signal.throwIfAborted();
  return request.answer;
}

function remember(path, fields) {
  const [key, controller] = [keyOf(path, fields), new AbortController()];
  const request = { controller, reply: ask(path, fields, controller.signal) };
  request.reply.catch(() => remembered.delete(key));
  remembered.set(key, request);
  if (remembered.size > MOST_REMEMBERED) remembered.delete(remembered.keys().next().value);
  return request;
}
