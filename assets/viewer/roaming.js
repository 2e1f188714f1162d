// The controls that the scene page and the exported page share.

import { FLIGHT_HELP, Flight, SPEED_RANGE } from "./flight.js";
import { $, buttons, digitKeys, html, nextChoice } from "./page.js";

/**
 * A flight from the address's pose, with buttons for the output and the viewpoint. The page places
 * `speed` and its menu of qualities, and calls `refresh` now and then.
 */
export function roaming(about, look) {
  const flight = new Flight($("screen"), about.speed);
  flight.pose = look.pose ?? about.viewpoints[0];
  const home = String(flight.pose);

  let viewpoint = 0;
  const jump = () => (flight.pose = about.viewpoints[++viewpoint % about.viewpoints.length]);
  $("tools").append(
    buttons("outputs", about.outputs, look.output, (output) => (look.output = output)),
    html("button", { id: "jump", onclick: jump }, "Next viewpoint"));
  const pace = html("input", { id: "pace", type: "range", min: -1, max: 1, step: 0.02 });
  pace.oninput = () => (flight.speed = about.speed * SPEED_RANGE ** pace.valueAsNumber);

  return {
    flight,
    speed: html("label", {}, html("span", {}, "Speed"), pace),
    help: [...FLIGHT_HELP, [`1–${about.outputs.length}`, "output"], ["G", "quality"],
      ["N", "next viewpoint"]],
    keys: { ...digitKeys("outputs"), g: () => nextChoice("quality"), n: jump },
    refresh() {
      if (look.pose || String(flight.pose) !== home) look.pose = flight.pose;
      pace.value = Math.log(flight.speed / about.speed) / Math.log(SPEED_RANGE);
    },
  };
}
