// Asking the server, which knows every rule and value.

import { words } from "./language.js";

const REMEMBERED = 200;
const answers = new Map();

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
  if (!response.ok) throw new Refusal(answer.error, answer.field);
  return answer;
}

/** The answer to some fields. Once `signal` is aborted, it never arrives. */
export const ask = (path, fields = {}, signal) => post(path, JSON.stringify(fields), signal);

export const upload = (file, fields) => post(`file?${new URLSearchParams({ name: file.name, ...fields })}`, file);

/** As `ask`, for an answer that is slow to get and never changes. */
export async function recall(path, fields, signal) {
  const key = JSON.stringify([path, Object.entries(fields).sort()]);
  if (!answers.has(key)) answers.set(key, await ask(path, fields, signal));
  if (answers.size > REMEMBERED) answers.delete(answers.keys().next().value);
  signal.throwIfAborted();
  return answers.get(key);
}
