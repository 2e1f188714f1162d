// A sample's objects: their boxes and names on the picture, and their list beside it.

import { swatch } from "./legend.js";
import { $, clamp, hint, html, placeOf, section, svg } from "./page.js";

const NAMES = 16, NAME_PIXELS = 12;

export class Labels {
  #drawing = svg("svg", { id: "labels", preserveAspectRatio: "none", "data-from": "picture" });
  #list = html("div", { id: "objects" });
  #note = hint("");
  #sample = null;
  #things = [];
  #pointed = null;
  #pinned = null;
  panel = section("Objects", this.#note, this.#list);

  /** `layers` says whether to draw `boxes`, `cuboids` and `names`. */
  constructor(layers) {
    this.layers = layers;
    $("screen").append(this.#drawing);
    $("screen").onclick = (event) => this.pin(this.#at(placeOf(event)));
    new ResizeObserver(() => this.draw()).observe($("screen"));
  }

  show(sample) {
    this.#sample = sample;
    this.#things = sample?.objects.toSorted((a, b) => a.structure - b.structure) ?? [];
    const point = (item) => ({ pointerType }) => {
      this.#pointed = pointerType === "touch" ? null : item;
      this.draw();
    };
    this.#list.replaceChildren(...this.#things.map((item) => html("button",
      { class: "item", title: item.name, onpointerenter: point(item), onpointerleave: point(null),
        onclick: () => this.pin(item) },
      swatch(item.color), html("span", {}, item.class),
      html("span", { class: "hint" }, item.name))));
    this.#pointed = null;
    this.pin(null);
  }

  /** Shows one object alone, until it is pinned again. */
  pin(item) {
    this.#pinned = item === this.#pinned ? null : item;
    this.#things.forEach((each, at) =>
      this.#list.children[at].setAttribute("aria-pressed", each === this.#pinned));
    this.draw();
  }

  /** The smallest thing whose box holds that place. */
  #at(shares) {
    const holds = ({ box, structure }) => box && !structure && shares.every((share, axis) => {
      const inside = share * this.#sample.size[axis] - box[axis];
      return inside >= 0 && inside <= box[axis + 2];
    });
    return this.#things.findLast(holds) ?? null;
  }

  draw() {
    const { layers } = this, alone = this.#pointed ?? this.#pinned, drawing = this.#drawing;
    drawing.replaceChildren();
    this.#note.textContent = "";
    if (!this.#sample) return;
    drawing.setAttribute("viewBox", `0 0 ${this.#sample.size.join(" ")}`);
    const things = this.#things.filter((item) => !item.structure), drawn = alone ? [alone] : things;
    for (const item of drawn) {
      const pieces = item.outline ?? (layers.cuboids ? item.lines : []);
      const [x, y, width, height] = item.box ?? [];
      drawing.append(coloured(item, alone ? "chosen" : "outline",
        svg("path", { d: pieces.map((piece) => `M${piece.join(" ")}`).join("") }),
        item.box && (layers.boxes || alone) ? svg("rect", { x, y, width, height }) : ""));
    }
    const boxed = (items) => items.filter((item) => item.box);
    const all = this.#names(layers.names ? boxed(things).slice(0, NAMES) : []);
    drawing.append(...(alone ? this.#names(boxed(drawn)) : all));
    const { unlisted } = this.#sample, total = boxed(things).length;
    this.#note.textContent = [
      layers.names && all.length < total &&
        `${all.length} of ${total} names fit in the picture. Choose an object to see its name.`,
      unlisted && `The smallest ${unlisted} are not listed.`,
    ].filter(Boolean).join(" ");
  }

  /** Each on a plate at its box's corner, above all lines, unless it would cover another. */
  #names(items) {
    const [width] = this.#sample.size;
    const size = (NAME_PIXELS * width) / ($("screen").clientWidth || 1);
    const pen = new OffscreenCanvas(1, 1).getContext("2d"), height = 1.35 * size, taken = [];
    pen.font = `600 ${NAME_PIXELS}px system-ui, sans-serif`;
    return items.flatMap((item) => {
      const name = item.class === "unknown" ? item.name || `#${item.instance}` : item.class;
      const length = (pen.measureText(name).width / NAME_PIXELS + 0.6) * size;
      const x = clamp(item.box[0], 0, width - length), y = Math.max(item.box[1] - height, 0);
      const covers = (other) =>
        Math.abs(other.y - y) < height && x < other.x + other.length && other.x < x + length;
      if (taken.some(covers)) return [];
      taken.push({ x, y, length });
      return coloured(item, "name",
        svg("path", { d: `M${x} ${y}h${length}v${height}h${-length}z` }),
        svg("text", { x: x + 0.3 * size, y: y + size, "font-size": size }, name));
    });
  }
}

function coloured({ color }, kind, ...children) {
  const group = svg("g", { class: kind }, ...children);
  group.style.color = `rgb(${color})`;
  return group;
}
