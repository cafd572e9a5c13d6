// The language switch. The rest of the page writes English, and this translates whatever appears.

import { $, html, memory, plain } from "./dom.js";
import { Phrasebook } from "./phrasebook.js";

const LANGUAGES = { en: "English", es: "Español", de: "Deutsch" };
const LABELS = ["aria-label", "alt", "placeholder", "title"];
const RAW = "[translate=no], noscript, code, #stages, #nodes, #topics";
const CHANGES = { subtree: true, childList: true, characterData: true, attributeFilter: LABELS };
const TEXT = Object.getOwnPropertyDescriptor(Node.prototype, "textContent");

let book = null; // none for English
let problems = []; // those of the newest state
let refusal = null; // a control's last
const originals = new WeakMap(); // for a text node, attribute or style: { english, shown }
const observer = new MutationObserver((records) => update(records.flatMap(changed)));

/** The text in the viewer's language. A problem with unknown words gets its code's sentence, and then those words. */
export function translate(english, code) {
  if (!book) return english;
  const known = book.translate(english);
  if (known !== null) return known;
  const cause = [...problems, refusal].find((each) => each?.text && english.includes(plain(each.text)))?.code ?? code;
  return cause ? `${book.problem(cause)} (${english})` : english;
}

function changed({ type, target, addedNodes, attributeName }) {
  if (type === "attributes") return target.getAttributeNode(attributeName) ?? [];
  return type === "childList" ? [...addedNodes].flatMap(wordsIn) : target;
}

/** The text nodes and labels in a node. */
function wordsIn(node) {
  if (node.nodeType === Node.TEXT_NODE) return [node];
  if (node.nodeType !== Node.ELEMENT_NODE) return [];
  return [...LABELS.flatMap((name) => node.getAttributeNode(name) ?? []), ...[...node.childNodes].flatMap(wordsIn)];
}

function englishOf(holder, now = holder.nodeValue) {
  const original = originals.get(holder);
  return original?.shown === now ? original.english : now;
}

/** `write` takes a translation for a change. Writing its English again must do nothing, or a screen reader repeats it. */
function ignoreRewrites(element) {
  Object.defineProperty(element, "textContent", {
    configurable: true,
    get: TEXT.get,
    set(text) {
      if (element.childNodes.length !== 1 || englishOf(element.firstChild) !== text) TEXT.set.call(element, text);
    },
  });
}

function update(nodes) {
  let spoke = false;
  for (const node of nodes) {
    const element = node.ownerElement ?? node.parentElement;
    if (!element || element.closest(RAW)) continue;
    const english = englishOf(node);
    const code = element.id === "toast" ? "refused" : null; // a toast that is not the page's own is a node's answer
    const shown = english.replace(/\S(.*\S)?/s, (words) => translate(words, code));
    if (shown === node.nodeValue) continue;
    originals.set(node, { english, shown });
    node.nodeValue = shown;
    if (node.parentElement) ignoreRewrites(element);
    spoke ||= Boolean(element.closest("#speech"));
  }
  observer.takeRecords(); // these changes are our own
  if (spoke) dispatchEvent(new Event("resize")); // the bubble fits its type to the new words
}

/** For the words that a style sheet puts on the page, such as "No picture". */
function updateStyles() {
  for (const { style } of [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules])) {
    if (!/^"[^"]{2,}"$/.test(style?.content)) continue;
    const english = englishOf(style, style.content);
    style.content = `"${translate(english.slice(1, -1))}"`;
    originals.set(style, { english, shown: style.content });
  }
}

async function use(language) {
  const catalogue = language === "en" ? null : await import(`./language-${language}.js`).catch(() => null);
  if (language !== choice.value) return; // another was chosen meanwhile
  book = catalogue && new Phrasebook(catalogue.default);
  document.documentElement.lang = choice.value = book ? language : "en";
  if (book) observer.observe(document.documentElement, CHANGES);
  else observer.disconnect();
  update(wordsIn(document.documentElement));
  updateStyles();
}

const choice = html("select", { id: "language", "aria-label": "Language" });
for (const [code, name] of Object.entries(LANGUAGES)) {
  choice.append(html("option", { value: code, lang: code, translate: "no", "aria-label": name }, code.toUpperCase()));
}
// The header of a phone has little room.
Object.assign(choice.style, { flex: "none", width: "2.8rem", padding: 0, appearance: "none", textAlign: "center" });
choice.onchange = () => {
  memory.set("language", choice.value);
  use(choice.value);
};
$("#mute").before(choice);

addEventListener("drawn", ({ detail: { state } }) => {
  const { game, arm, brain, camera_trouble } = state;
  problems = [game?.problem, game?.notice, arm?.problem, brain?.notice, { code: "camera_missing", text: camera_trouble }];
});
addEventListener("refused", ({ detail }) => (refusal = detail));

const wishes = [memory.get("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
choice.value = wishes.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";
if (choice.value !== "en") use(choice.value);
