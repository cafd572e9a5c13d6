// The view of the inside. Its socket is open only while it is shown, because the node listens only for open sockets.

import { $, changes, html, write } from "./dom.js";
import { pieceName } from "./games.js";
import { say, textOf } from "./language.js";
import { credentials, socket } from "./link.js";

const STAGES = ["thinking", "aiming", "releasing", "confirming", "retrying", "landed", "reported"];
const CONNECTING = say("page-connecting");

export class Inside {
  #open = false;
  #connected = false;
  #link = null;
  #rows = new Map(); // kept between reports, so that an unfolded topic stays unfolded
  #newNodes = changes();

  constructor() {
    $("#stages").append(...STAGES.map((name) => html("li", {}, name)));
    $("#look-inside").onclick = () => {
      this.#open = !this.#open;
      $("#inside").hidden = !this.#open;
      $("#look-inside").setAttribute("aria-expanded", this.#open);
      scrollTo(0, 0);
      this.#update();
    };
    document.addEventListener("visibilitychange", () => this.#update());
  }

  show({ connected, game }) {
    this.#connected = connected;
    this.#update();
    const stage = game ? game.stage || "none" : "unheard";
    for (const item of $("#stages").children) item.setAttribute("aria-current", item.textContent === stage && "step");
    write($("#stage-means"), say("page-stage", { stage, piece: pieceName(game?.game) }));
  }

  #update() {
    const wanted = this.#open && this.#connected && !document.hidden;
    if (wanted && !this.#link) this.#connect();
    if (!wanted && this.#link?.readyState === WebSocket.OPEN) this.#link.close();
    if (!wanted) this.#note(CONNECTING);
  }

  #connect() {
    let refused = false;
    const link = (this.#link = socket("inside", credentials()));
    link.onopen = () => this.#update();
    link.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      refused = Boolean(news.refused);
      if (refused || news.topics) this.#note(news.words);
      if (news.nodes && this.#newNodes(news.nodes)) $("#nodes").replaceChildren(...news.nodes.map(nodeRow));
      if (news.topics) this.#showTopics(news.topics);
      if ("left_out" in news) write($("#left-out"), say("page-left-out", { count: news.left_out }));
    };
    link.onclose = () => {
      if (!refused) this.#note(CONNECTING);
      const retry = () => {
        this.#link = null;
        this.#update();
      };
      setTimeout(retry, refused ? 3000 : 500);
    };
  }

  /** A note takes the place of everything else, so that old facts never pass for live ones. */
  #note(words) {
    write($("#inside-note"), words);
    $("#inside-parts").hidden = Boolean(words);
  }

  #showTopics(topics) {
    const before = this.#rows;
    this.#rows = new Map(topics.map(({ name }) => [name, before.get(name) ?? topicRow(name)]));
    for (const [name, row] of before) if (!this.#rows.has(name)) row.remove();
    topics.forEach(({ name, type, publishers, rate, lines }, index) => {
      const row = this.#rows.get(name);
      const there = $("#topics").children[index] ?? null;
      if (there !== row) $("#topics").insertBefore(row, there);
      write(row.querySelector(".rate"), rate === null ? "–" : `${rate.toFixed(1)} Hz`);
      write(row.querySelector("small"), publishers ? say("page-topic-from", { type, publishers }) : type);
      write(row.querySelector("pre"), lines.map(textOf).join("\n"));
    });
  }
}

function nodeRow({ name, reports }) {
  const lines = reports.map(({ level, text, values }) =>
    html("p", {}, html("span", { class: `health ${level}` }, level), " ", text, html("small", {}, values.join(" · "))),
  );
  const said = lines.length ? lines : [html("small", {}, say("page-no-diagnostics"))];
  return html("li", {}, html("b", {}, name), html("div", {}, ...said));
}

function topicRow(name) {
  const breakable = name.split(/(?=\/)/).flatMap((part) => [part, html("wbr")]);
  const summary = html("summary", {}, html("span", { class: "rate" }), html("b", {}, ...breakable));
  return html("details", {}, summary, html("small"), html("pre"));
}
