// Finds an English text in a catalogue, and gives it in that catalogue's language. docs/languages.md has the format.

const FACT = /\{(\w+)\}/g;
const LONGEST = 1000; // characters; longer texts are not looked up
const REMEMBERED = 2000; // answers

export class Phrasebook {
  #lines;
  #patterns;
  #answers = new Map();

  constructor(catalogue) {
    this.#lines = new Map(Object.entries(catalogue));
    // A pattern's parts are words and names of facts by turns. The one with the most words of its own is tried first.
    const words = (english) => english.replace(FACT, "").length;
    this.#patterns = [...this.#lines]
      .filter(([english]) => english.includes("{"))
      .sort(([one], [other]) => words(other) - words(one))
      .map(([english, line]) => ({ parts: english.split(FACT), line }));
  }

  problem(code) {
    return this.#lines.get(`code|${code}`) ?? this.#lines.get("code|unknown");
  }

  /** The translation, or null if any part is unknown. */
  translate(text) {
    if (text.length > LONGEST) return null;
    if (this.#answers.size > REMEMBERED) this.#answers.clear();
    if (!this.#answers.has(text)) this.#answers.set(text, this.#find(text));
    return this.#answers.get(text);
  }

  #find(text) {
    if (!/[a-z]{2}/i.test(text)) return text;
    return this.#line(text) ?? this.#sentences(text) ?? this.#list(text);
  }

  #line(text) {
    if (this.#lines.has(text)) return this.#lines.get(text);
    for (const { parts, line } of this.#patterns) {
      const facts = text.endsWith(parts.at(-1)) && this.#match(parts, text);
      if (facts) return line.replace(FACT, (_, name) => facts[name]);
    }
    return null;
  }

  /** The translated facts, if the text fits these parts. */
  #match([words, name, ...rest], text) {
    if (!name) return text === words ? {} : null;
    if (!text.startsWith(words)) return null;
    for (let end = words.length + 1; end <= text.length; end++) {
      const others = text.startsWith(rest[0], end) && this.#match(rest, text.slice(end));
      const fact = others ? this.#fact(name, text.slice(words.length, end)) : null;
      if (fact !== null) return { ...others, [name]: fact };
    }
    return null;
  }

  #fact(name, text) {
    if (name.length === 1) return /^[-+−]?\d+(\.\d+)?$/.test(text) ? text : null;
    if (name.startsWith("raw")) return text;
    return this.#lines.get(`${name}|${text}`) ?? this.translate(text);
  }

  /** Sentences that the catalogue has apart. */
  #sentences(text) {
    for (const { index } of text.matchAll(/(?<=[.!?…]) /g)) {
      const first = text.slice(0, index);
      const head = this.#line(first) ?? this.#list(first);
      const tail = head === null ? null : this.translate(text.slice(index + 1));
      if (tail !== null) return `${head} ${tail}`;
    }
    return null;
  }

  /** One or more names, with commas between them and perhaps a full stop. */
  #list(text) {
    const stop = text.endsWith(".") ? "." : "";
    const names = text.slice(0, text.length - stop.length).split(", ");
    const found = names.map((name) => (name.length === 1 ? name : this.#line(name)));
    return found.includes(null) ? null : found.join(", ") + stop;
  }
}
