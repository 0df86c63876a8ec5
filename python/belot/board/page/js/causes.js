// Wording the cause of bad input. The package words it in English, and says what kind it is.

import { language } from "./language.js";
import bg from "./words/bg-causes.js";

const WORDINGS = { bg, en: {} };

/** A cause is `{kind, english, facts}`, and its facts may hold further causes. */
export function worded(fact) {
  if (Array.isArray(fact)) return fact.map(worded);
  if (!fact?.kind) return fact;
  const facts = Object.entries(fact.facts).map(([name, each]) => [name, worded(each)]);
  return WORDINGS[language][fact.kind]?.(Object.fromEntries(facts)) ?? fact.english;
}
