// A level camera under keyboard, mouse and touch. It looks along +X, with +Y to the left and +Z up.
// This module imports nothing and asks nothing of a server.

// By place on the keyboard: forward, left, up, turn left, look up.
const KEYS = {
  KeyW: [0, 1], KeyS: [0, -1], KeyA: [1, 1], KeyD: [1, -1], KeyE: [2, 1], KeyQ: [2, -1],
  ArrowLeft: [3, 1], ArrowRight: [3, -1], ArrowUp: [4, 1], ArrowDown: [4, -1],
};
const SPEED_KEYS = { "+": 1.25, "=": 1.25, "-": 0.8 };
const TURN_RATE = 1.5, DRAG_TURN = 2.2, EASE_SECONDS = 0.08, FASTER = 3, STEEPEST = 1.55;
const CLICK_PIXELS = { mouse: 4, pen: 8, touch: 10 };
const SWEEP_SECONDS = 4; // fingers that cross the picture move as far as a key held for so long

export const SPEED_RANGE = 100; // either side of the first speed
export const FLIGHT_HELP = [
  ["W A S D", "move"], ["Q E", "down, up"], ["Drag ← →", "look"], ["Shift", "faster"],
  ["Wheel + −", "speed"],
];
export const FLIGHT_GESTURES = "Drag to look, pinch to fly, and slide two fingers to step aside.";

const within = (value, limit) => Math.min(Math.max(value, -limit), limit);

/** Whether a key is for the page, and not for the browser or the control that has the focus. */
export function isOurs({ ctrlKey, metaKey, altKey, key, target }) {
  if (ctrlKey || metaKey || altKey || target.matches?.("[type=number], textarea")) return false;
  if (key === " " || key === "Enter") return !target.matches?.("button, a, select, summary");
  return !(/^(Arrow|Home|End|Page)/.test(key) && target.matches?.("select, input, figure"));
}

/** Call `advance` before reading `pose`. `screen` is the element that shows the picture. */
export class Flight {
  position = [0, 0, 0];
  yaw = 0;
  pitch = 0;
  onclick = () => {};
  #held = new Set();
  #rates = [0, 0, 0, 0, 0];
  #fast = false;
  #time = performance.now();
  #listening = new AbortController();
  #pointers = new Map();
  #dragged = false;
  #screen;
  #usualSpeed;

  constructor(screen, speed) {
    [this.#screen, this.#usualSpeed, this.speed] = [screen, speed, speed];
    const on = (target, name, listener) =>
      target.addEventListener(name, listener, { signal: this.#listening.signal, passive: false });
    on(window, "keydown", (event) => this.#key(event));
    on(window, "keyup", (event) => this.#key(event));
    on(window, "blur", () => this.#held.clear());
    on(screen, "pointerdown", (event) => {
      if (event.button) return;
      screen.setPointerCapture(event.pointerId);
      this.#dragged = this.#pointers.size > 0;
      this.#pointers.set(event.pointerId, event);
    });
    on(screen, "pointermove", (event) => this.#drag(event));
    for (const name of ["pointerup", "pointercancel"]) {
      on(screen, name, (event) => {
        const wasDown = this.#pointers.delete(event.pointerId);
        if (wasDown && !this.#dragged && name === "pointerup") this.onclick(event);
        screen.classList.remove("dragged");
      });
    }
    on(screen, "wheel", (event) => {
      event.preventDefault();
      this.#hasten(Math.exp(-within(event.deltaY, 100) / 400));
    });
    screen.classList.add("flying");
    screen.style.touchAction = "none";
  }

  close() {
    this.#listening.abort();
    this.#screen.classList.remove("flying");
    this.#screen.style.touchAction = "";
  }

  /** Position, then a (w, x, y, z) quaternion. */
  get pose() {
    const [c, s] = [Math.cos(this.yaw / 2), Math.sin(this.yaw / 2)];
    const [level, rise] = [Math.cos(this.pitch / 2), Math.sin(this.pitch / 2)];
    return [...this.position, c * level, s * rise, -c * rise, s * level];
  }

  set pose([px, py, pz, w, x, y, z]) {
    this.position = [px, py, pz];
    this.yaw = Math.atan2(2 * (x * y + w * z), 1 - 2 * (y * y + z * z));
    this.pitch = Math.asin(within(2 * (x * z - w * y), 1));
  }

  /** Move on to the present. */
  advance() {
    const now = performance.now(), dt = Math.min((now - this.#time) / 1000, 0.25);
    this.#time = now;
    const wanted = [0, 0, 0, 0, 0], kept = Math.exp(-dt / EASE_SECONDS);
    for (const code of this.#held) wanted[KEYS[code][0]] += KEYS[code][1];
    this.#rates = wanted.map((goal, axis) => {
      const rate = goal + (this.#rates[axis] - goal) * kept;
      return !goal && Math.abs(rate) < 0.02 ? 0 : rate;
    });
    const [forward, left, up, turn, tilt] = this.#rates;
    this.#turn(turn * TURN_RATE * dt, tilt * TURN_RATE * dt);
    this.#move(forward, left, up, (this.#fast ? FASTER : 1) * dt);
  }

  #key(event) {
    this.advance();
    this.#fast = event.shiftKey;
    if (event.type === "keyup") this.#held.delete(event.code);
    else if (isOurs(event) && (event.code in KEYS || event.key in SPEED_KEYS)) {
      event.preventDefault();
      if (event.code in KEYS) this.#held.add(event.code);
      else this.#hasten(SPEED_KEYS[event.key]);
    }
  }

  /** One pointer looks round. Two fly by their spread, and carry the picture with their middle. */
  #drag(event) {
    const last = this.#pointers.get(event.pointerId);
    if (!last) return;
    const dx = event.clientX - last.clientX, dy = event.clientY - last.clientY;
    if (!(this.#dragged ||= Math.hypot(dx, dy) > (CLICK_PIXELS[event.pointerType] ?? 4))) return;
    this.#screen.classList.add("dragged");
    this.#pointers.set(event.pointerId, event);
    const width = this.#screen.clientWidth;
    const other = [...this.#pointers.values()].find((each) => each !== event);
    if (!other) return this.#turn((-dx * DRAG_TURN) / width, (-dy * DRAG_TURN) / width);
    const spread = (at) => Math.hypot(at.clientX - other.clientX, at.clientY - other.clientY);
    this.#move(spread(event) - spread(last), dx / 2, dy / 2, SWEEP_SECONDS / width);
  }

  #hasten(factor) {
    const ratio = within(Math.log((this.speed * factor) / this.#usualSpeed), Math.log(SPEED_RANGE));
    this.speed = this.#usualSpeed * Math.exp(ratio);
  }

  #move(forward, left, up, seconds) {
    const c = Math.cos(this.yaw), s = Math.sin(this.yaw), ahead = forward * Math.cos(this.pitch);
    const way = [ahead * c - left * s, ahead * s + left * c, forward * Math.sin(this.pitch) + up];
    this.position = this.position.map((value, axis) => value + way[axis] * this.speed * seconds);
  }

  #turn(yaw, pitch) {
    this.yaw += yaw;
    this.pitch = within(this.pitch + pitch, STEEPEST);
  }
}
