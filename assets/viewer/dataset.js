// Paging through a dataset.

import { Labels } from "./labels.js";
import { showLegend } from "./legend.js";
import {
  $, buttons, clamp, counted, digitKeys, draw, facts, html, menu, nextChoice, section, setKeys,
  showStatus, toggle,
} from "./page.js";
import { addressed, flag, oneOf, whole } from "./shared/address.js";
import { attempt, connection, request, requestJson, route } from "./shared/connection.js";

const PAGE = 10;

export function openDataset(about) {
  const outputsOf = new Map(about.views);
  const look = addressed({
    index: whole(0, about.count - 1),
    view: oneOf([...outputsOf.keys()]),
    output: oneOf([...outputsOf.values()].flat()),
    masks: flag(false), boxes: flag(true), cuboids: flag(false), names: flag(true),
  });
  const labels = new Labels(look), strip = thumbnails(about.count, (index) => change({ index }));
  const details = html("div", { id: "sample", "data-from": "picture" }), outputs = html("div");
  const range = { min: 0, max: about.count - 1, value: 0, "aria-label": "Sample" };
  const slider = html("input", { type: "range", ...range });
  const number = html("input", { id: "index", type: "number", ...range });
  let busy = false, stale = false;

  function change(values = {}) {
    Object.assign(look, values);
    look.index = clamp(Math.round(look.index) || 0, 0, about.count - 1);
    slider.value = number.value = look.index;
    if ($("split")) {
      $("split").selectedIndex = about.splits.findLastIndex(([, start]) => start <= look.index);
    }
    stale = true;
    if (!busy) load();
  }
  const move = (by) => change({ index: look.index + by });

  // One sample at a time, so a held key skips samples and queues none.
  async function load() {
    let asked;
    for (busy = true; stale;) {
      const { index, view, output, masks } = look;
      [asked, stale] = [{ index, view, output, masks }, false];
      const sample = await attempt("picture", () => show(asked));
      if (!sample) {
        $("picture").width += 0; // clears it
        $("notice").textContent = "";
        showLegend("", {});
      }
      details.replaceChildren(facts(sample?.facts ?? {}));
      if ($("cuboids") && sample) $("cuboids").hidden = !sample.cuboids;
      labels.show(sample);
      showStatus(`sample ${counted(index)}`);
    }
    busy = false;
    strip.show(asked);
  }

  async function show(asked) {
    const both = [request(route("picture", asked)), requestJson("sample", asked)];
    const [{ headers, blob }, sample] = await Promise.all(both);
    const image = await createImageBitmap(blob);
    draw(image);
    showLegend(asked.output, JSON.parse(headers.get("X-Facts")));
    $("screen").classList.toggle("blocky", 2 * image.width < $("screen").clientWidth);
    return sample;
  }

  function chooseView(view) {
    const names = outputsOf.get(view);
    const output = names.includes(look.output) ? look.output : names[0];
    outputs.replaceChildren(buttons("outputs", names, output, (name) => change({ output: name })));
    change({ view, output });
  }

  const layer = (id, label) => toggle(id, label, look[id], (on) => {
    look[id] = on;
    labels.draw();
  });
  const hasMasks = about.views.some(([, names]) => names.includes("instance"));
  const views = about.views.map(([view]) => [view, view || "first"]);
  const splits = about.splits.map(([name, start]) => [start, name]);
  slider.oninput = number.onchange = ({ target }) => change({ index: target.valueAsNumber });
  number.onkeydown = ({ key }) => ["Enter", "Escape"].includes(key) ? number.blur() : undefined;
  $("tools").append(outputs, ...[
    about.boxes && html("div", { class: "group" }, layer("boxes", "Boxes"),
      layer("cuboids", "3D boxes"), layer("names", "Names"),
      ...(hasMasks ? [toggle("masks", "Masks", look.masks, (masks) => change({ masks }))] : [])),
    views.length > 1 && menu("view", "View", views, look.view, chooseView),
    splits.length > 1 && menu("split", "Split", splits, 0, (index) => change({ index })),
  ].filter(Boolean));
  $("below").append(strip.element, html("div", { class: "bar" },
    html("div", { class: "group" },
      html("button", { title: "Previous sample", onclick: () => move(-1) }, "‹"),
      html("button", { title: "Next sample", onclick: () => move(1) }, "›")),
    slider, number));
  $("side").append(
    section("Dataset", facts(about.facts)), section("Sample", details), labels.panel);

  const switches = [["B", "boxes", "boxes"], ["C", "3D boxes", "cuboids"], ["N", "names", "names"],
    ["M", "masks", "masks"]].filter(([, , id]) => $(id));
  setKeys(
    [["← →", "sample"], ["↑ ↓", `${PAGE} samples`], ["Home End", "first, last"],
      ["1–9", "output"], ...switches, ...(views.length > 1 ? [["V", "view"]] : [])],
    "Tap an object, in the picture or in the list, to see it alone.",
    {
      ...digitKeys("outputs"),
      ...Object.fromEntries(switches.map(([key, , id]) =>
        [key.toLowerCase(), () => $(id).hidden || $(id).click()])),
      arrowleft: () => move(-1),
      arrowright: () => move(1),
      arrowup: () => move(-PAGE),
      arrowdown: () => move(PAGE),
      home: () => move(-about.count),
      end: () => move(about.count),
      v: () => nextChoice("view"),
      escape: () => labels.pin(null),
    },
  );
  connection.addEventListener("found", () => change());
  chooseView(look.view);
}

/** They load one by one, so that they never hold up a sample or the heartbeat. */
function thumbnails(count, choose) {
  const element = html("div", { id: "strip" });
  let page = null, turn = 0;

  async function show(asked) {
    const first = asked.index - (asked.index % PAGE);
    const key = String(Object.values({ ...asked, index: first }));
    if (key !== page) {
      page = key;
      for (const image of element.querySelectorAll("img")) URL.revokeObjectURL(image.src);
      const indices = Array.from({ length: Math.min(PAGE, count - first) }, (_, at) => first + at);
      element.replaceChildren(...indices.map((index) =>
        html("button", { title: `Sample ${index}`, onclick: () => choose(index) }, index)));
    }
    const cells = [...element.children], mine = ++turn;
    cells.forEach((cell, at) => cell.setAttribute("aria-pressed", first + at === asked.index));
    for (const [at, cell] of cells.entries()) {
      if (mine !== turn) return;
      if (cell.children.length) continue;
      // One that fails keeps its number, and choosing it gives the reason.
      const url = route("picture", { ...asked, index: first + at, small: 1 });
      const answer = await request(url).catch(() => null);
      const src = answer && URL.createObjectURL(answer.blob);
      if (src) cell.replaceChildren(html("img", { alt: first + at, src }));
    }
  }
  return { element, show };
}
