// What the false colours of an output mean.

import { $, hint, html, update } from "./page.js";

const NOTES = {
  flow: "Hue is the direction of motion in the picture, and saturation its size. White is still.",
  instance: "Each object has a colour of its own.",
  normal: "Red, green and blue are the x, y and z of the surface's normal.",
};
const UNCLASSIFIED = "No object has a class. The option --classes FILE of hyperray view names them.";

export function swatch(color) {
  const patch = html("i", { class: "swatch" });
  patch.style.background = `rgb(${color})`;
  return patch;
}

/** `limits` are for distances, and `classes` and `unlisted` for `semantic`. */
export function showLegend(output, { limits, classes, unlisted, classified = true }) {
  let content = NOTES[output] && hint(NOTES[output]);
  if (classes) {
    content = !classified ? hint(UNCLASSIFIED) : html("div", { class: "classes" },
      ...classes.map(([name, color]) => html("span", {}, swatch(color), name)),
      ...(unlisted ? [hint(`and ${unlisted} smaller ones`)] : []));
  } else if (limits && /depth|range/.test(output)) {
    const [near, far] = limits, metres = (value) => `${+value.toPrecision(2)} m`;
    const marks = [metres(near), `${metres(Math.sqrt(near * far))} (logarithmic)`, metres(far)];
    content = html("div", { class: "scale" }, html("div", { class: "ramp" }),
      html("div", { class: "ends hint" }, ...marks.map((mark) => html("span", {}, mark))));
  }
  $("legend").hidden = !content;
  if (content) update($("legend"), content);
}
