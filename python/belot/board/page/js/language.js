// The page's words and the server's messages, in the chosen language or else the browser's.

import bgMessages from "./words/bg-messages.js";
import bg from "./words/bg.js";
import en from "./words/en.js";

const LANGUAGES = { bg, en };
const preferred = [localStorage.language, ...navigator.languages].map((tag) => tag?.slice(0, 2));

let language = preferred.find((code) => code in LANGUAGES) ?? "en";
export let words = LANGUAGES[language];

export function switchLanguage() {
  localStorage.language = language = language === "en" ? "bg" : "en";
  words = LANGUAGES[language];
}

/** Put the words into the fixed parts of the page. */
export function translatePage() {
  document.documentElement.lang = language;
  document.title = words.title;
  const each = (selector) => document.querySelectorAll(selector);
  for (const node of each("[data-word]")) node.textContent = node.dataset.word.split(".").reduce((group, key) => group[key], words);
  for (const node of each("[data-label]")) node.ariaLabel = words[node.dataset.label];
  for (const node of each("[data-example]")) node.placeholder = words[node.dataset.example];
}

const MESSAGES = { bg: bgMessages, en: {} };

/** A message is `{kind, english, facts}`, and its facts may hold further messages. */
export function translated(fact) {
  if (Array.isArray(fact)) return fact.map(translated);
  if (!fact?.kind) return fact;
  const facts = Object.entries(fact.facts).map(([name, each]) => [name, translated(each)]);
  return MESSAGES[language][fact.kind]?.(Object.fromEntries(facts)) ?? fact.english;
}
