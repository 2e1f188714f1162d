// The mosaic and the spectator, live or replayed.

import { FLIGHT_GESTURES, FLIGHT_HELP, Flight } from "./flight.js";
import {
  $, buttons, clamp, counted, facts, html, menu, nextChoice, setKeys, toggle, update,
} from "./page.js";
import { flag, numbers, oneOf, whole } from "./shared/address.js";
import { route } from "./shared/connection.js";
import { stream } from "./stream.js";
import { Timeline } from "./timeline.js";

const COUNTS = [1, 2, 6, 12, 16];
const SPECTATOR = { width: 800, height: 450 }, SPECTATOR_SPEED = 0.6;
const LIVE_MS = 1000 / 30, WAITING_MS = 250;

export const THEATRE_FIELDS = {
  count: oneOf(COUNTS, 6),
  view: oneOf(["chase", "onboard", "both"]),
  world: whole(0, 1e6),
  spectate: flag(false),
  follow: flag(true),
  inset: flag(true),
  pose: numbers(null, 7), // the spectator's; while it follows, from the drone and its heading
  saved: whole(null),
  frame: whole(null),
};

export const isOver = ({ status }) => ["finished", "stopped"].includes(status);

export class Theatre {
  #facts = {};
  #flight = null;
  #last = null;
  #askedAt = 0;
  #tiles = html("div", { id: "tiles" });
  #saved = html("div");
  #stop;

  /** `look` has the `THEATRE_FIELDS`, `progress()` is the latest, and `place` takes the facts. */
  constructor(replaying, look, progress, place) {
    this.timeline = replaying ? new Timeline(look) : null;
    Object.assign(this, { look, progress, place });
    $("picture").width += 0; // clears it
    place.replaceChildren();
    $("screen").append(this.#tiles);
    $("below").replaceChildren(...(replaying ? [this.timeline.element] : []));
    this.#start();
  }

  close() {
    this.#stop();
    this.#flight?.close();
    this.#tiles.remove();
    this.#showEnd(false);
    for (const id of ["tools", "below"]) $(id).replaceChildren();
  }

  /** Frames that are under way are dropped. */
  #start() {
    const { look } = this;
    this.#stop?.();
    this.#flight?.close();
    this.#flight = look.spectate ? new Flight($("screen"), SPECTATOR_SPEED) : null;
    if (this.#flight && look.pose) this.#flight.pose = look.pose;
    this.#last = null;
    this.#showControls();
    this.#stop = stream((idle) => this.#next(idle), (each) => this.#shown(each),
      () => (this.#last = null));
  }

  #next(idle) {
    const { look, timeline } = this, { count, view, world, inset } = look, now = performance.now();
    if (!timeline && this.#showEnd(isOver(this.progress()))) return (this.#last = null);
    this.#flight?.advance();
    if (this.#flight && !look.pose && !idle) return null;
    if (this.#flight && look.pose) look.pose = this.#flight.pose;
    const follow = look.follow && "heading";
    const wanted = this.#flight
      ? { spectate: 1, world, follow, pose: look.pose, inset, ...SPECTATOR }
      : { world, count, view };
    if (timeline) {
      const saved = this.#step();
      if (saved === undefined) $("notice").textContent = "This run has saved no trajectories yet";
      const url = route("replay", { ...wanted, saved, frame: timeline.advance() });
      return saved === undefined || url === this.#last ? null : (this.#last = url);
    }
    const url = route("live", wanted);
    if (url !== this.#last) {
      [this.#last, this.#askedAt] = [url, now];
      return url;
    }
    if (!idle || now - this.#askedAt < (this.#facts.stamp ? LIVE_MS : WAITING_MS)) return null;
    this.#askedAt = now;
    return route("live", { ...wanted, seen: this.#facts.stamp });
  }

  /** The step whose trajectories are replayed. */
  #step() {
    const { saved } = this.progress();
    return saved.includes(this.look.saved) ? this.look.saved : saved.at(-1);
  }

  #showEnd(hasEnded) {
    const { status, saved } = this.progress();
    document.body.classList.toggle("ended", hasEnded);
    const text = `This run has ${status}; see ${saved.length ? "Replay" : "Curves"}`;
    if (hasEnded && $("notice").textContent !== text) $("notice").textContent = text;
    return hasEnded;
  }

  #shown(given) {
    if (given.waiting) return void ($("notice").textContent = given.waiting);
    const { look } = this, isFirst = !this.#facts.worlds, { first, shown, worlds, world } = given;
    this.#facts = given;
    look.world = Math.min(look.world, worlds - 1);
    $("picture").dataset.step = given.step;
    if (given.pose && !look.pose) {
      look.pose = this.#flight.pose = given.pose;
      if (look.follow) this.#attach(true);
    }
    this.timeline?.setLength(given.frames, given.dt);
    update(this.place, facts({
      ...(this.timeline && { Policy: `of step ${counted(this.#step())}` }),
      ...(given.views.length && {
        "On board": given.observed ? `the observed ${given.observed}` : "redrawn, not observed",
      }),
      Shown: `${shown > 1 ? `${first} to ${first + shown - 1}` : world}, of the first ${worlds}`,
      [`World ${world}`]: `step ${given.step}${given.length ? ` of ${given.length}` : ""}`,
      ...(this.timeline && { "Its return": given.return.toFixed(1) }),
    }));
    this.#showTiles(given);
    if (isFirst) this.#showControls();
  }

  /** A numbered button lies over each world of the mosaic. */
  #showTiles({ first, shown = 0, columns }) {
    const key = String([first, shown, columns]), tiles = this.#tiles;
    if (tiles.dataset.key === key) return;
    tiles.dataset.key = key;
    const hadFocus = tiles.contains(document.activeElement);
    tiles.style.gridTemplateColumns = `repeat(${columns}, 1fr)`;
    tiles.replaceChildren(...Array.from({ length: shown }, (_, at) => html("button",
      { "aria-label": `World ${first + at}`, onclick: () => this.#enter(first + at) },
      html("span", {}, first + at))));
    if (hadFocus) (tiles.firstChild ?? $("screen")).focus();
  }

  /** Moves the spectator's pose into the drone's frame, or back into the scene's. */
  #attach(on) {
    const { drone, heading } = this.#facts, flight = this.#flight, turn = on ? -heading : heading;
    if (!this.look.pose || !drone) return;
    const [x, y, z] = flight.position.map((at, axis) => at - on * drone[axis]);
    const [c, s] = [Math.cos(turn), Math.sin(turn)], turned = [x * c - y * s, x * s + y * c, z];
    flight.position = turned.map((at, axis) => at + !on * drone[axis]);
    flight.yaw += turn;
    this.look.pose = flight.pose;
  }

  #enter(world) {
    this.look.world = world;
    if (this.#facts.views.length) return this.#spectate(true);
    this.look.count = this.#facts.shown > 1 ? 1 : THEATRE_FIELDS.count[0];
    this.#showControls();
  }

  #spectate(spectate) {
    Object.assign(this.look, { spectate, pose: null });
    this.#start();
  }

  #page(direction) {
    const { look } = this, total = this.#facts.worlds ?? 1, by = this.#flight ? 1 : look.count;
    const lastPage = Math.ceil(total / by) - 1;
    look.world = clamp(Math.floor(look.world / by) + direction, 0, lastPage) * by;
    if (this.#flight) this.#spectate(true);
  }

  showSaved() {
    const { saved } = this.progress(), { look } = this;
    if (!this.timeline || !saved.length) return;
    const steps = saved.map((step) => [step, `step ${counted(step)}`]);
    const choices = [[null, `the latest: ${steps.at(-1)[1]}`], ...steps];
    const chosen = saved.includes(look.saved) ? look.saved : null;
    keepingFocus(() => update(this.#saved, menu("saved", "Saved at", choices, chosen, (step) => {
      look.saved = step;
      this.timeline.seek(0);
    })));
  }

  #showControls() {
    const { look } = this, views = this.#facts.views ?? [], flying = Boolean(this.#flight);
    const pager = (id, title, label, direction) =>
      html("button", { id, title, onclick: () => this.#page(direction) }, label);
    const tools = [
      (views.length || flying) && buttons("cameras", [[false, "Mosaic"], [true, "Spectator"]],
        flying, (on) => this.#spectate(on)),
      flying && html("div", { class: "group" },
        toggle("follow", "Follow", look.follow, (on) => this.#attach((look.follow = on))),
        toggle("inset", "On-board", look.inset, (on) => (look.inset = on))),
      !flying && menu("count", "Worlds", COUNTS, look.count, (value) => (look.count = value)),
      !flying && views.length &&
        menu("view", "View", views, look.view, (name) => (look.view = name)),
      html("div", { class: "group" },
        pager("earlier", "Earlier worlds", "‹", -1), pager("later", "Later worlds", "›", 1)),
      this.timeline && this.#saved,
    ];
    keepingFocus(() => $("tools").replaceChildren(...tools.filter(Boolean)));

    const entering = views.length ? "spectate a world" : "one world, or all";
    const help = flying
      ? [...FLIGHT_HELP, ["F", "follow"], ["O", "on-board"], ["Esc", "mosaic"]]
      : [["Click", entering], ...(views.length ? [["V", "view"]] : [])];
    setKeys([...help, ["[ ]", "other worlds"], ...(this.timeline?.help ?? [])],
      flying ? FLIGHT_GESTURES : "Tap a world to look closer.", {
        ...this.timeline?.keys,
        f: () => $("follow")?.click(),
        o: () => $("inset")?.click(),
        v: () => nextChoice("view"),
        escape: () => this.#spectate(false),
        "[": () => this.#page(-1),
        "]": () => this.#page(1),
      });
  }
}

/** The control that takes a focused one's place gets the focus. */
function keepingFocus(rebuild) {
  const controls = () => [...$("tools").querySelectorAll("button, select")];
  const nameOf = (control) => control.id || control.textContent;
  const focused = controls().find((each) => each === document.activeElement);
  rebuild();
  if (focused) controls().find((each) => nameOf(each) === nameOf(focused))?.focus();
}
