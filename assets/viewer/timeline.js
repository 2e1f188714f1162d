// The clock of a replay. It runs in real time, and frames that come too slowly are skipped.

import { clamp, html, menu } from "./page.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

export class Timeline {
  help = [["Space", "play, pause"], [", .", "one step"]];
  keys = { " ": () => this.#play(!this.#playing), ",": () => this.#by(-1), ".": () => this.#by(1) };
  #position = 0;
  #frames = Infinity;
  #dt = Infinity;
  #speed = 1;
  #playing = true;
  #time = performance.now();
  #button = html("button", { id: "play", onclick: this.keys[" "] });
  #slider = html("input", { id: "frame", type: "range", max: 0, value: 0, "aria-label": "Step" });
  #clock = html("output");

  /** `look.frame` is the frame at which it is paused, or null. */
  constructor(look) {
    [this.look, this.#position] = [look, look.frame ?? 0];
    this.#play(look.frame === null);
    this.#slider.oninput = () => this.#by(this.#slider.valueAsNumber - Math.floor(this.#position));
    const speeds = SPEEDS.map((speed) => [speed, `${speed}×`]);
    this.element = html("div", { class: "bar" }, this.#button, this.#slider, this.#clock,
      menu("speed", "Speed", speeds, this.#speed, (speed) => (this.#speed = speed)));
  }

  setLength(frames, dt) {
    [this.#frames, this.#dt, this.#slider.max] = [frames, dt, frames - 1];
  }

  seek(frame) {
    this.#position = clamp(frame, 0, this.#frames - 1);
  }

  /** The frame that is due now. */
  advance() {
    const now = performance.now(), seconds = Math.min((now - this.#time) / 1000, 0.5);
    this.#time = now;
    if (this.#playing) this.#position += (seconds * this.#speed) / this.#dt;
    const frame = Math.floor((this.#position %= this.#frames));
    this.#slider.value = frame;
    this.look.frame = this.#playing ? null : frame;
    if (this.#dt < Infinity) this.#clock.textContent = `${(frame * this.#dt).toFixed(2)} s`;
    return frame;
  }

  #play(playing) {
    this.#playing = playing;
    this.#button.textContent = playing ? "Pause" : "Play";
  }

  #by(steps) {
    this.#play(false);
    this.seek(Math.floor(this.#position) + steps);
  }
}
