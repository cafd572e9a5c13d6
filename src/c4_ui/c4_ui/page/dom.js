// Makes and changes elements. Text is only ever set as text, never parsed as markup.

export const $ = (selector) => document.querySelector(selector);

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Leaves equal text alone, so that a screen reader does not say it again. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** A function that says whether its arguments differ from those of its last call. */
export function changes() {
  let last;
  return (...values) => last !== (last = JSON.stringify(values));
}

/** Browser storage, which may be switched off. */
export const memory = {
  get(key) {
    try {
      return localStorage.getItem(`c4.${key}`);
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`c4.${key}`, value);
    } catch {
      // It then lasts until the page is closed.
    }
  },
};

/** Nodes put a command between backticks, which suit only a terminal. */
export const plain = (text) => text.replaceAll("`", "");

let toastTimer;

export function toast(text) {
  $("#toast").textContent = plain(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => $("#toast").replaceChildren(), 2500 + 50 * text.length);
}
