// Makes and changes elements. Text is only ever set as text, never parsed as markup.
// Wherever text goes, words may go instead. An element remembers its words, and follows a change of language.

import { say, textOf } from "./language.js";

// The attributes that hold a code in an HTML file, and where each one's sentence goes; "" is the element's text.
const CODED = { say: "", label: "aria-label", alt: "alt", placeholder: "placeholder" };
const written = new WeakMap(); // for each element, its words by where they go

export const $ = (selector) => document.querySelector(selector);

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) write(element, value, name);
  if (Array.isArray(children[0])) write(element, children[0]);
  else element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const remember = (element, words, attribute) => written.set(element, { ...written.get(element), [attribute]: words });

/** Leaves equal text alone, so that a screen reader does not say it again. */
export function write(element, words, attribute = "") {
  remember(element, words, attribute);
  const text = textOf(words);
  if (attribute) element.setAttribute(attribute, text);
  else if (element.textContent !== text) element.textContent = text;
}

for (const [name, attribute] of Object.entries(CODED)) {
  for (const each of document.querySelectorAll(`[data-${name}]`)) remember(each, say(each.dataset[name]), attribute);
}

addEventListener("reworded", () => {
  for (const element of document.querySelectorAll("*")) {
    for (const [attribute, words] of Object.entries(written.get(element) ?? {})) {
      if (Array.isArray(words)) write(element, words, attribute);
    }
  }
});

/** A function that says whether its arguments differ from those of its last call. */
export function changes() {
  let last;
  return (...values) => last !== (last = JSON.stringify(values));
}

let toastTimer;

export function toast(words) {
  write($("#toast"), ""); // so that a screen reader does say it again
  write($("#toast"), words);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(write, 2500 + 50 * textOf(words).length, $("#toast"), "");
}
