// A live picture. Its socket is open only while it is on the screen, because the robot draws only for open sockets.

import { write } from "./dom.js";
import { say } from "./language.js";
import { credentials, socket } from "./link.js";

const STALE = 4000; // ms after which the last picture no longer passes for a live one

export class Picture {
  #link = null;
  #inView = false;
  #connected = false;
  #refused = false; // for want of the token, by the server that is connected now
  #staleTimer;

  /** rate: pictures a second, at most. */
  constructor(figure, name, rate) {
    this.rate = rate;
    this.figure = figure;
    this.name = name;
    new IntersectionObserver((entries) => {
      this.#inView = entries.at(-1).isIntersecting;
      this.#update();
    }).observe(figure);
    document.addEventListener("visibilitychange", () => this.#update());
  }

  set connected(connected) {
    this.#connected = connected;
    if (!connected) this.#refused = false;
    this.#update();
  }

  /** Shows another of the robot's pictures in the same figure. */
  switchTo(name) {
    if (name === this.name) return;
    this.name = name;
    this.#link?.close();
  }

  /** Vision goes on drawing its last frame after the camera has gone. */
  set stale(stale) {
    this.figure.classList.toggle("stale", stale);
  }

  #update() {
    const wanted = this.#connected && !this.#refused && this.#inView && !document.hidden;
    this.figure.classList.toggle("private", this.#refused);
    write(this.figure, say(this.#refused ? "page-picture-private" : "page-no-picture"), "data-note");
    if (wanted && !this.#link) this.#open();
    if (!wanted && this.#link?.readyState === WebSocket.OPEN) this.#link.close();
  }

  #open() {
    const link = (this.#link = socket(`pictures/${this.name}`, credentials()));
    const ask = () => link.readyState === WebSocket.OPEN && link.send("next");
    link.onopen = () => {
      this.#update();
      ask();
    };
    link.onmessage = async ({ data }) => {
      this.#refused = typeof data === "string";
      if (this.#refused) return this.#update();
      await this.#show(data);
      setTimeout(ask, 1000 / this.rate);
    };
    link.onclose = () =>
      setTimeout(() => {
        this.#link = null;
        this.#update();
      }, 500);
  }

  async #show(file) {
    const image = this.figure.querySelector("img");
    const before = image.src;
    await new Promise((done) => {
      image.onload = image.onerror = done;
      image.src = URL.createObjectURL(file);
    });
    URL.revokeObjectURL(before);
    this.figure.classList.toggle("live", image.naturalWidth > 0);
    clearTimeout(this.#staleTimer);
    this.#staleTimer = setTimeout(() => this.figure.classList.remove("live"), STALE);
  }
}
