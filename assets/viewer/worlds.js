// An environment or a run: its worlds now, its saved episodes, and its curves.

import { chart } from "./charts.js";
import { FLIGHT_HELP, Flight } from "./flight.js";
import {
  $, address, buttons, clamp, facts, getJson, html, menu, nextChoice, placeOf, section, setKeys,
  showProblem, sleep, toggle,
} from "./page.js";
import { stream } from "./stream.js";
import { Timeline } from "./timeline.js";

const COUNTS = [1, 2, 6, 12, 16];
const SPECTATOR = { width: 800, height: 450 }, SPECTATOR_SPEED = 0.6;
const LIVE_MS = 1000 / 30, WAITING_MS = 250, PROGRESS_SECONDS = 2, SIDE_CHARTS = 3;

export async function openWorlds(about) {
  const summary = html("div", { id: "summary" }), place = html("div", { id: "world" });
  const small = html("div", { class: "charts" }), large = html("div", { class: "charts" });
  const sections = [section("World", place), section("Curves", small)];
  $("side").append(section(about.live && !about.replays ? "Environment" : "Run", summary));
  $("side").append(...sections);
  $("stage").prepend(large);
  let progress = { saved: [], panels: [] }, tab, theatre;

  function openTab(name) {
    theatre?.close();
    tab = name;
    const curves = name === "Curves";
    for (const part of [$("screen"), ...sections]) part.hidden = curves;
    large.hidden = !curves;
    showProblem(null);
    $("notice").textContent = curves ? "" : "Loading";
    theatre = curves ? null : new Theatre(name === "Replay", () => progress, place);
    if (curves) setKeys([["Point", "at a curve for its values"]], {});
    showCharts();
  }

  function showCharts() {
    const { panels } = progress, [holder, count] = large.hidden ? [small, SIDE_CHARTS] : [large];
    holder.replaceChildren(...panels.slice(0, count).map(chart));
    if (!panels.length) holder.append(html("p", { class: "hint" }, "Nothing is logged yet."));
  }

  for (;; await sleep(PROGRESS_SECONDS)) {
    if (document.hidden && tab) continue;
    try {
      const before = progress;
      progress = await getJson("progress");
      if (!theatre) showProblem(null);
      if (JSON.stringify(before) === JSON.stringify(progress)) continue;
      $("status").textContent = $("status").dataset.state = progress.status;
      summary.replaceChildren(facts(progress.facts));
      if (!tab) {
        const over = ["finished", "stopped"].includes(progress.status);
        const first = !about.live ? "Curves" : !over ? "Live"
          : progress.saved.length ? "Replay" : "Curves";
        const names = [about.live && "Live", about.replays && "Replay", "Curves"].filter(Boolean);
        $("tabs").append(buttons("views", names, first, openTab));
        openTab(first);
      }
      showCharts();
      if (String(before.saved) !== String(progress.saved)) theatre?.showControls();
    } catch (error) {
      showProblem(error);
    }
  }
}

/** The mosaic or the spectator, live or replayed. */
class Theatre {
  #look = { count: 6, view: "chase", world: 0, follow: true };
  #facts = {};
  #flight = null;
  #placed = false;
  #last = null;
  #askedAt = 0;
  #saved = null;

  constructor(replaying, progress, place) {
    this.timeline = replaying ? new Timeline() : null;
    Object.assign(this, { progress, place });
    $("picture").width += 0; // clears it
    $("screen").onclick = (event) => this.#flight || this.#choose(event);
    $("below").replaceChildren(...(replaying ? [this.timeline.element] : []));
    this.showControls();
    this.#start();
  }

  close() {
    this.stop();
    this.#flight?.close();
    $("screen").onclick = null;
    for (const id of ["tools", "below"]) $(id).replaceChildren();
  }

  /** Frames that are under way are dropped. */
  #start() {
    this.stop?.();
    this.#last = null;
    this.stop = stream((idle) => this.#next(idle), (each) => this.#shown(each),
      () => (this.#last = null));
  }

  #next(idle) {
    const { count, view, world, follow } = this.#look, now = performance.now();
    this.#flight?.advance();
    if (this.#flight && !this.#placed && !idle) return null;
    const pose = this.#placed && this.#flight?.pose;
    const wanted = this.#flight
      ? { spectate: 1, world, follow, pose, ...SPECTATOR }
      : { world, count, view };
    if (this.timeline) {
      const saved = this.#saved ?? this.progress().saved.at(-1);
      if (saved === undefined) $("notice").textContent = "This run has saved no trajectories yet";
      const url = address("replay", { ...wanted, saved, frame: this.timeline.advance() });
      return saved === undefined || url === this.#last ? null : (this.#last = url);
    }
    const url = address("live", wanted);
    if (url !== this.#last) {
      [this.#last, this.#askedAt] = [url, now];
      return url;
    }
    if (!idle || now - this.#askedAt < (this.#facts.stamp ? LIVE_MS : WAITING_MS)) return null;
    this.#askedAt = now;
    return address("live", { ...wanted, seen: this.#facts.stamp });
  }

  #shown(given) {
    if (given.waiting) {
      const { status } = this.progress(), over = ["finished", "stopped"].includes(status);
      $("notice").textContent = over ? `This run has ${status}; see Replay` : given.waiting;
      return;
    }
    const isFirst = !this.#facts.worlds;
    this.#facts = given;
    $("picture").dataset.step = given.step;
    if (given.pose && !this.#placed) {
      this.#placed = true;
      this.#flight.pose = given.pose;
      if (this.#look.follow) this.#shift(-1);
    }
    this.timeline?.setLength(given.frames, given.dt);
    const { world } = this.#look, { first, shown, worlds } = given;
    this.place.replaceChildren(facts({
      Shown: `${shown > 1 ? `${first} to ${first + shown - 1}` : world}, of the first ${worlds}`,
      [`World ${world}`]: `step ${given.step}${given.length ? ` of ${given.length}` : ""}`,
      ...(this.timeline && { "Its return": given.return.toFixed(1) }),
    }));
    if (isFirst) this.showControls();
  }

  /** Between a position in the scene and one from the drone. */
  #shift(sign) {
    const { drone } = this.#facts, flight = this.#flight;
    if (this.#placed) flight.position = flight.position.map((at, axis) => at + sign * drone[axis]);
  }

  #choose(event) {
    const { first, shown, columns, views } = this.#facts, [across, down] = placeOf(event);
    const cell = Math.floor(down * Math.ceil(shown / columns)) * columns;
    const index = cell + Math.floor(across * columns);
    if (!(index < shown)) return;
    this.#look.world = first + index;
    if (views.length) return this.#spectate(true);
    this.#look.count = shown > 1 ? 1 : COUNTS[2];
    this.showControls();
  }

  #spectate(on) {
    this.#flight?.close();
    this.#flight = on ? new Flight($("screen"), SPECTATOR_SPEED) : null;
    this.#placed = false;
    this.#start();
    this.showControls();
  }

  #page(direction) {
    const look = this.#look, total = this.#facts.worlds ?? 1, by = this.#flight ? 1 : look.count;
    const lastPage = Math.ceil(total / by) - 1;
    look.world = clamp(Math.floor(look.world / by) + direction, 0, lastPage) * by;
    if (this.#flight) this.#spectate(true);
  }

  showControls() {
    const look = this.#look, views = this.#facts.views ?? [], tools = [];
    const pager = html("div", { class: "group" },
      html("button", { title: "Earlier worlds", onclick: () => this.#page(-1) }, "‹"),
      html("button", { title: "Later worlds", onclick: () => this.#page(1) }, "›"));
    if (views.length) {
      const cameras = [[false, "Mosaic"], [true, "Spectator"]];
      tools.push(buttons("cameras", cameras, !!this.#flight, (on) => this.#spectate(on)));
    }
    if (this.#flight) {
      tools.push(toggle("follow", "Follow the drone", look.follow, (on) => {
        look.follow = on;
        this.#shift(on ? -1 : 1);
      }));
    } else {
      tools.push(menu("count", "Worlds", COUNTS, look.count, (value) => (look.count = value)));
      if (views.length) {
        tools.push(menu("view", "View", views, look.view, (value) => (look.view = value)));
      }
    }
    tools.push(pager);
    const { saved } = this.progress();
    if (this.timeline && saved.length) {
      const steps = saved.map((step) => [step, `step ${step.toLocaleString("en")}`]);
      tools.push(menu("saved", "Saved at", [[null, "the latest step"], ...steps], this.#saved,
        (step) => {
          [this.#saved, look.world] = [step, 0];
          this.timeline.seek(0);
        }));
    }
    $("tools").replaceChildren(...tools);
    $("screen").classList.toggle("choosing", !this.#flight);

    const help = this.#flight
      ? [...FLIGHT_HELP, ["F", "follow"], ["Esc", "mosaic"]]
      : [["Click", views.length ? "spectate a world" : "one world, or all"]];
    if (views.length && !this.#flight) help.push(["V", "view"]);
    setKeys([...help, ["[ ]", "other worlds"], ...(this.timeline?.help ?? [])], {
      ...this.timeline?.keys,
      f: () => $("follow")?.click(),
      v: () => nextChoice("view"),
      escape: () => this.#spectate(false),
      "[": () => this.#page(-1),
      "]": () => this.#page(1),
    });
  }
}
