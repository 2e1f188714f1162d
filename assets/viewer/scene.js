// Flying through a scene.

import { FLIGHT_GESTURES } from "./flight.js";
import { showLegend } from "./legend.js";
import {
  $, clamp, counted, facts, hint, html, menu, nextChoice, placeOf, section, setKeys, showStatus,
  toggle, update,
} from "./page.js";
import { recorder } from "./recorder.js";
import { roaming } from "./roaming.js";
import { addressed, flag, number, numbers, oneOf } from "./shared/address.js";
import { attempt, requestJson, route } from "./shared/connection.js";
import { PATIENCE, stream } from "./stream.js";

const WIDTHS = [320, 640, 960, 1280, 1920];
// Each lens's widths over heights, and its least, usual and greatest field of view.
const LENSES = {
  pinhole: { aspect: 16 / 9, fov: [10, 90, 150] },
  fisheye: { aspect: 16 / 9, fov: [60, 180, 360] },
  equirectangular: { aspect: 2 },
  lidar: { aspect: 8, fov: [30, 360, 360] },
};
const SAMPLES = [4, 16, 64, 256, 1024, 4096];
const SETTLE_MS = 250, PATIENCE_MS = 500, REPORT_MS = 250;

export function openScene(about) {
  const samples = [...new Set([...SAMPLES, about.samples])].sort((a, b) => a - b);
  const look = addressed({
    output: oneOf(about.outputs),
    quality: oneOf(about.qualities, about.quality),
    samples: oneOf(samples, about.samples),
    denoise: about.denoise === null ? oneOf([false]) : flag(about.denoise),
    lens: oneOf(about.lenses),
    fov: number(90, 1, 360),
    width: oneOf(WIDTHS, 640),
    pose: numbers(null, 7),
  });
  const roam = roaming(about, look), { flight } = roam;

  const lens = () => ({
    lens: look.lens,
    fov: LENSES[look.lens].fov && look.fov,
    width: look.width,
    height: Math.round(look.width / LENSES[look.lens].aspect),
  });
  const camera = () => ({ ...lens(), pose: flight.pose });
  const flights = recorder(flight, () => ({ ...look, ...lens(), pose: null }), about.title);
  const picker = objectPicker(flight, camera);
  const controls = cameraControls(about, look, roam, samples);

  $("tabs").append(flights.button);
  $("side").append(
    flights.panel, picker.panel, controls.panel, section("Scene", facts(about.facts)));
  setKeys(
    [...roam.help, ["Enter", "pick the middle"], ["L", "lens"], ["R", "record"]],
    FLIGHT_GESTURES,
    {
      ...roam.keys,
      l: () => nextChoice("lens"),
      r: () => flights.button.click(),
      enter: () => picker.pick([0.5, 0.5]),
      escape: picker.clear,
    },
  );

  const status = streamScene(about, look, () => {
    flight.advance();
    return { ...camera(), selected: picker.instance() };
  });
  setInterval(() => {
    roam.refresh();
    showStatus(status());
    picker.refresh();
    controls.refresh();
  }, REPORT_MS);
}

function cameraControls(about, look, { flight, speed }, samples) {
  const angle = html("span"), fov = html("input", { id: "fov", type: "range" });
  const fovRow = html("label", {}, angle, fov);
  fov.oninput = () => (angle.textContent = `View ${(look.fov = fov.valueAsNumber)}°`);
  function chooseLens(lens, wanted) {
    const [min, usual, max] = LENSES[(look.lens = lens)].fov ?? [];
    if ((fovRow.hidden = !usual)) return;
    Object.assign(fov, { min, max, value: clamp(wanted ?? usual, min, max) }).oninput();
  }
  chooseLens(look.lens, look.fov);

  const photoRows = html("div", { id: "photo" },
    menu("samples", "Samples", samples, look.samples, (value) => (look.samples = value)),
    about.denoise === null
      ? hint("Denoising needs the extra denoise.")
      : toggle("denoise", "Denoise", look.denoise, (on) => (look.denoise = on)));
  const chooseQuality = (value) => (photoRows.hidden = (look.quality = value) !== "photo");
  chooseQuality(look.quality);

  const place = html("div", { id: "place" });
  const panel = section("Camera",
    menu("quality", "Quality", about.qualities, look.quality, chooseQuality),
    photoRows,
    menu("width", "Width", WIDTHS.map((width) => [width, `${width} pixels`]), look.width,
      (value) => (look.width = value)),
    menu("lens", "Lens", about.lenses, look.lens, chooseLens),
    fovRow, speed, place);
  function refresh() {
    update(place, facts({
      Position: `${flight.position.map((value) => value.toFixed(2)).join(", ")} m`,
      Speed: `${+flight.speed.toPrecision(2)} m/s`,
    }));
  }
  return { panel, refresh };
}

function objectPicker(flight, camera) {
  const details = html("div", { id: "selection" });
  const release = html("button", { id: "release", onclick: () => select(null) }, "Deselect");
  let found;

  function select(answer) {
    found = answer?.point ? answer : null;
    release.hidden = !found;
    refresh();
  }
  function refresh() {
    if (!found) return update(details, hint("Click or tap an object for its name and class."));
    const metres = Math.hypot(...found.point.map((at, axis) => at - flight.position[axis]));
    update(details, facts({
      Name: found.name || "(none)",
      Class: `${found.class} (${found.class_id})`,
      Instance: found.instance,
      Triangles: counted(found.triangles),
      Distance: `${metres.toFixed(2)} m`,
    }));
  }
  function pick([across, down]) {
    const view = camera(), x = Math.floor(across * view.width), y = Math.floor(down * view.height);
    attempt("pick", async () =>
      select(await requestJson("pick", { ...view, x, y }, { patience: PATIENCE })));
  }
  select(null);
  flight.onclick = (event) => pick(placeOf(event));
  const panel = section("Object", details, release);
  return { panel, pick, refresh, clear: release.onclick, instance: () => found?.instance };
}

/**
 * Draws what `aim()` gives, and returns a function that tells how that goes. A camera that has come
 * to rest gets one finer frame, or in photo passes up to its samples, and then nothing more.
 */
function streamScene(about, look, aim) {
  let last = null, changed = 0, refined = false, moves = [], movedAt = 0, count = 0;
  let passes = null, waitingSince = null, hasFailed = false;

  function next(idle) {
    const now = performance.now(), view = aim();
    if (String(view.pose) !== String(moves[1])) [moves, movedAt] = [[moves[1], view.pose], now];
    else if (now - movedAt > SETTLE_MS) moves[0] = null;
    const previous = look.output === "flow" && (moves[0] ?? view.pose);
    const wanted = { ...view, output: look.output, quality: look.quality, previous };
    const url = route("frame", wanted);
    if (url !== last) {
      [last, changed, refined, passes] = [url, now, false, null];
      return url;
    }
    if (!idle || now - changed < SETTLE_MS) return null;
    if (look.quality === "photo" && look.output === "rgb") {
      const pass = route("pass", { ...view, samples: look.samples, denoise: look.denoise });
      if (pass !== passes?.url) [passes, refined] = [{ samples: 0, ...passes, url: pass }, false];
      return refined ? null : pass;
    }
    if (refined) return null;
    refined = true;
    return route("frame", { ...wanted, fine: 1 });
  }
  function ask(idle) {
    const url = next(idle);
    // Of two frames under way, the first to arrive does not end the wait for the second.
    if (!url && idle) waitingSince = null;
    else if (!passes) waitingSince ??= performance.now();
    return url;
  }
  function shown(given) {
    [$("picture").dataset.frames, waitingSince, hasFailed] = [++count, null, false];
    if (passes && given.samples) [passes.samples, refined] = [given.samples, given.done];
    showLegend(given.output, { ...about, ...given });
  }
  const failed = () => ([last, waitingSince, hasFailed] = [null, null, true]);
  stream(ask, shown, failed, () => refined || passes);

  // A scene's first frame in photo or baked waits for its light.
  const isLate = () => waitingSince !== null && performance.now() - waitingSince > PATIENCE_MS;
  (async function explainWait() {
    if (isLate() && ["baked", "photo"].includes(look.quality)) {
      const { title, done, total } = await requestJson("progress").catch(() => ({}));
      const share = total ? `: ${Math.floor((100 * done) / total)}%` : "";
      if (isLate()) $("notice").textContent = (title ?? "Preparing the light") + share;
    }
    setTimeout(explainWait, REPORT_MS);
  })();

  const counts = [];
  return () => {
    counts.push([performance.now(), count]);
    const [[then, before]] = counts.length > 4 ? counts.splice(0, 1) : counts;
    const rate = (1000 * (count - before)) / Math.max(performance.now() - then, 1);
    if (hasFailed) return "no picture";
    if ($("screen").classList.contains("late")) return "waiting for a picture";
    if (refined) return passes ? `at rest, ${passes.samples} samples` : "at rest";
    return passes ? `refining: ${passes.samples} of ${look.samples} samples`
      : `${Math.round(rate)} frames/s`;
  };
}
