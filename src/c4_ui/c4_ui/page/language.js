// Makes sentences from codes, in the viewer's language. Words are a list of [code, facts], as c4_language sends them.
// A page that has a <select id="language"> gets the switch; any other is in English.

import { memory } from "./memory.js";
import "./vendor/fluent-bundle-0.19.1.js";

const { FluentBundle, FluentResource } = globalThis.FluentBundle;
const LANGUAGES = { en: "English", es: "Español", de: "Deutsch" };
const RETRY = 1000; // ms between attempts to fetch the catalogues

let bundles = null; // by the first word of their codes

export const say = (code, facts = {}) => [[code, facts]];

export const listOf = ([first, ...rest]) => (rest.length ? say("common-comma", { first, rest: listOf(rest) }) : first);

/** The text of some words. A string is somebody's own text, and stays as it is. */
export function textOf(words) {
  if (!Array.isArray(words)) return words ?? "";
  // Nodes put a command between backticks, which suit only a terminal.
  return bundles ? words.map(sentence).join(" ").replaceAll("`", "") : "";
}

function sentence([code, facts]) {
  const bundle = bundles[code.split("-")[0]];
  if (!bundle?.hasMessage(code)) return code; // the robot has been upgraded since the page was loaded
  const worded = Object.fromEntries(Object.entries(facts).map(([name, fact]) => [name, textOf(fact)]));
  return bundle.formatPattern(bundle.getMessage(code).value, worded, []);
}

/** Nothing waits for this, so that STOP works from the first moment. */
async function use(language) {
  const files = await fetch(`catalogues/${language}`)
    .then((response) => response.json())
    .catch(() => null);
  if (choice && language !== choice.value) return; // another was chosen meanwhile
  if (!files) return setTimeout(use, RETRY, language);
  bundles = {};
  for (const [area, text] of Object.entries(files)) {
    bundles[area] = new FluentBundle(language, { useIsolating: false });
    bundles[area].addResource(new FluentResource(text));
  }
  document.documentElement.lang = language;
  dispatchEvent(new Event("reworded"));
}

const choice = document.querySelector("#language");
if (choice) {
  for (const [code, name] of Object.entries(LANGUAGES)) {
    choice.append(Object.assign(new Option(code.toUpperCase(), code), { lang: code, ariaLabel: name }));
  }
  const wishes = [memory.get("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  choice.value = wishes.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
  choice.onchange = () => {
    memory.set("language", choice.value);
    use(choice.value);
  };
}
use(choice?.value ?? "en");
