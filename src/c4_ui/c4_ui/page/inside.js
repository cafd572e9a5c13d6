// The view of the inside. Its socket is open only while it is shown, because the node listens only for open sockets.

import { $, changes, html, write } from "./dom.js";
import { credentials, socket } from "./link.js";

const STAGES = {
  thinking: "The brain has not chosen a move yet.",
  aiming: "No chip has left the gripper.",
  releasing: "A chip may have left the gripper.",
  confirming: "The arm has finished, and the camera looks for the chip.",
  retrying: "A chip missed, and the arm brings another.",
  landed: "The move is made. The arm gets clear of the board.",
  reported: "The referee node is told the move.",
};

export class Inside {
  #open = false;
  #connected = false;
  #link = null;
  #rows = new Map(); // kept between reports, so that an unfolded topic stays unfolded
  #newNodes = changes();

  constructor() {
    $("#stages").append(...Object.keys(STAGES).map((name) => html("li", {}, name)));
    $("#look-inside").onclick = () => {
      this.#open = !this.#open;
      $("#inside").hidden = !this.#open;
      $("#look-inside").setAttribute("aria-expanded", this.#open);
      scrollTo(0, 0);
      this.#update();
    };
    document.addEventListener("visibilitychange", () => this.#update());
  }

  set connected(connected) {
    this.#connected = connected;
    this.#update();
  }

  #update() {
    const wanted = this.#open && this.#connected && !document.hidden;
    if (wanted && !this.#link) this.#connect();
    if (!wanted && this.#link?.readyState === WebSocket.OPEN) this.#link.close();
    if (!wanted) this.#note("Connecting…");
  }

  #connect() {
    let refused = false;
    const link = (this.#link = socket("inside", credentials()));
    link.onopen = () => this.#update();
    link.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      refused = Boolean(news.refused);
      if (refused || news.topics) this.#note(news.refused ?? "");
      if ("stage" in news) showStage(news.stage);
      if (news.nodes && this.#newNodes(news.nodes)) $("#nodes").replaceChildren(...news.nodes.map(nodeRow));
      if (news.topics) this.#showTopics(news.topics);
      if ("left_out" in news) write($("#left-out"), news.left_out ? `${news.left_out} more are not shown.` : "");
    };
    link.onclose = () => {
      if (!refused) this.#note("Connecting…");
      setTimeout(
        () => {
          this.#link = null;
          this.#update();
        },
        refused ? 3000 : 500,
      );
    };
  }

  /** A note takes the place of everything else, so that old facts never pass for live ones. */
  #note(text) {
    write($("#inside-note"), text);
    $("#inside-parts").hidden = Boolean(text);
  }

  #showTopics(topics) {
    const before = this.#rows;
    this.#rows = new Map(topics.map(({ name }) => [name, before.get(name) ?? topicRow(name)]));
    for (const [name, row] of before) if (!this.#rows.has(name)) row.remove();
    topics.forEach(({ name, type, publishers, rate, text }, index) => {
      const row = this.#rows.get(name);
      const there = $("#topics").children[index] ?? null;
      if (there !== row) $("#topics").insertBefore(row, there);
      write(row.querySelector(".rate"), rate === null ? "–" : `${rate.toFixed(1)} Hz`);
      write(row.querySelector("small"), publishers ? `${type}, from ${publishers}` : type);
      write(row.querySelector("pre"), text);
    });
  }
}

function showStage(stage) {
  for (const item of $("#stages").children) item.setAttribute("aria-current", item.textContent === stage && "step");
  const none = stage === null ? "Nothing has been heard on game/stage." : "The robot is not making a move.";
  write($("#stage-means"), Object.hasOwn(STAGES, stage) ? STAGES[stage] : stage || none);
}

function nodeRow({ name, reports }) {
  const lines = reports.map(({ level, text, values }) =>
    html("p", {}, html("span", { class: `health ${level}` }, level), " ", text, html("small", {}, values.join(" · "))),
  );
  const said = lines.length ? lines : [html("small", {}, "No diagnostics.")];
  return html("li", {}, html("b", {}, name), html("div", {}, ...said));
}

function topicRow(name) {
  const breakable = name.split(/(?=\/)/).flatMap((part) => [part, html("wbr")]);
  const summary = html("summary", {}, html("span", { class: "rate" }), html("b", {}, ...breakable));
  return html("details", {}, summary, html("small"), html("pre"));
}
