// Lends this device's camera to the robot, under --camera page. The robot asks for each frame.

import { $, toast, write } from "./dom.js";
import { say } from "./language.js";
import { credentials, socket } from "./link.js";
import { memory } from "./memory.js";
import { setChoices } from "./panels.js";

const SIZE = { width: { ideal: 640 }, height: { ideal: 480 } };
const LONGEST_SIDE = 960; // pixels, for a camera that gives more than it was asked for
const QUALITY = 0.85;
const RETRY = 1000; // ms between attempts to connect
const TOO_BIG = 1009; // a WebSocket's closing code

export class Camera {
  /** Why this page is not the camera, if it has tried to be. */
  trouble = null;
  #video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  #canvas = document.createElement("canvas");
  #attempt = null; // stands for the newest start, so that an older one can tell that it was overtaken
  #link = null;
  #resumed = false;

  constructor(onChange) {
    this.onChange = onChange;
    $("#lend").onclick = () => {
      memory.set("lending", "");
      if (this.#attempt) this.#stop();
      else this.#start({ ideal: memory.get("camera") || undefined });
    };
    $("#cameras").onchange = ({ target }) => this.#start({ exact: target.value });
    navigator.mediaDevices?.addEventListener("devicechange", () => this.#list());
  }

  get on() {
    return Boolean(this.#attempt);
  }

  show({ setup, connected, filming }, mayControl) {
    if (filming || !connected) this.trouble = null; // or it would be given as the cause of a later loss
    $("#own-camera").hidden = !setup?.page_camera;
    $("#cameras").hidden = !this.on || $("#cameras").length < 2;
    write($("#lend"), say(this.on ? "page-stop-camera" : "page-use-camera"));
    // A reload should not blind the robot.
    if (setup?.page_camera && mayControl && !this.#resumed) {
      this.#resumed = true;
      if (memory.get("lending")) queueMicrotask(() => $("#lend").click());
    }
  }

  get #track() {
    return this.#video.srcObject?.getVideoTracks()[0];
  }

  async #start(deviceId) {
    if (!isSecureContext) return this.#stop(say("page-camera-insecure", { port: location.port || "80" }));
    this.#track?.stop(); // a phone opens one camera at a time
    const attempt = (this.#attempt = {});
    this.trouble = null;
    this.onChange();
    try {
      // Browsers may pass over a camera that is only preferred, so one that is still there is demanded.
      if ((await cameras()).some((each) => each.deviceId === deviceId.ideal)) deviceId = { exact: deviceId.ideal };
      const stream = await navigator.mediaDevices.getUserMedia({
        video: { ...SIZE, deviceId, facingMode: "environment" },
      });
      if (attempt !== this.#attempt) return stream.getTracks().forEach((track) => track.stop());
      this.#video.srcObject = stream;
      this.#track.onended = () => this.#stop(say("page-camera-stopped"));
      await this.#video.play();
      if (attempt !== this.#attempt) return;
      memory.set("camera", this.#track.getSettings().deviceId ?? "");
      memory.set("lending", "yes");
      this.#connect();
      await this.#list();
    } catch (error) {
      if (attempt !== this.#attempt) return;
      memory.set("camera", ""); // or a broken camera would be the only one ever tried
      this.#stop(say("page-camera-failed", { error: error.name, text: error.message }));
    }
  }

  #stop(trouble = null) {
    this.#track?.stop();
    this.#link?.close();
    this.#video.srcObject = this.#attempt = this.#link = null;
    this.trouble = trouble;
    if (trouble) toast(trouble); // the bubble may have something else to say
    this.onChange();
  }

  /** Cameras have names only once one has been allowed. */
  async #list() {
    const choice = ({ deviceId, label }, index) => [deviceId, label || say("page-camera", { number: index + 1 })];
    setChoices($("#cameras"), (await cameras()).map(choice));
    $("#cameras").value = this.#track?.getSettings().deviceId ?? "";
    this.onChange();
  }

  #connect() {
    if (this.#link || !this.on) return;
    const link = (this.#link = socket("camera", credentials()));
    link.onmessage = ({ data }) => {
      const { refused, words } = JSON.parse(data);
      if (refused) this.#stop(words);
      else this.#send(link);
    };
    link.onclose = ({ code }) => {
      if (link !== this.#link) return;
      if (code === TOO_BIG) return this.#stop(say("page-camera-too-large"));
      this.#link = null;
      setTimeout(() => this.#connect(), RETRY);
    };
  }

  #send(link) {
    if (link.readyState !== WebSocket.OPEN) return;
    const [video, canvas, track] = [this.#video, this.#canvas, this.#track];
    // A camera that is paused or being changed leaves its last picture behind, which must not pass for a new one.
    if (track?.readyState !== "live" || track.muted || video.paused || !video.videoWidth) {
      if (track && video.paused) video.play().catch(() => {});
      return setTimeout(() => this.#send(link), 100);
    }
    const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    [canvas.width, canvas.height] = [Math.round(video.videoWidth * scale), Math.round(video.videoHeight * scale)];
    canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
    // toBlob waits for an idle moment, which a busy or hidden page may not have for a second.
    const file = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
    link.send(new Uint8Array(file.length).map((_, at) => file.charCodeAt(at)));
  }
}

const cameras = async () => (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
