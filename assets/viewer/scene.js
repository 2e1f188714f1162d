import { FLIGHT_HELP, Flight } from "./flight.js";
import {
  $, address, buttons, digitKeys, facts, getJson, html, menu, nextChoice, placeOf, section,
  setKeys, showProblem, toggle,
} from "./page.js";
import { stream } from "./stream.js";

const WIDTHS = [320, 640, 960, 1280, 1920];
// Each lens's widths over heights, and its least, usual and greatest field of view.
const LENSES = {
  pinhole: { aspect: 16 / 9, fov: [10, 90, 150] },
  fisheye: { aspect: 16 / 9, fov: [60, 180, 360] },
  equirectangular: { aspect: 2 },
  lidar: { aspect: 8, fov: [30, 360, 360] },
};
const SAMPLES = [4, 16, 64, 256, 1024, 4096];
const SETTLE_MS = 250, PATIENCE_MS = 500, RECORD_MS = 1000 / 60;

export function openScene(about) {
  const flight = new Flight($("screen"), about.speed);
  const { quality, samples, denoise } = about;
  const look = { output: "rgb", quality, samples, denoise, lens: "pinhole", fov: 90, width: 640 };
  let viewpoint = 0, selected = null;
  flight.pose = about.viewpoints[0];

  const camera = () => ({
    lens: look.lens,
    fov: look.fov,
    width: look.width,
    height: Math.round(look.width / LENSES[look.lens].aspect),
    pose: flight.pose,
  });

  const slider = html("input", { id: "fov", type: "range", "aria-label": "Field of view" });
  const angle = html("span");
  const sliderRow = html("label", {}, angle, slider);
  slider.oninput = () => (angle.textContent = `View ${(look.fov = slider.valueAsNumber)}°`);
  function chooseLens(lens) {
    const [min, value, max] = LENSES[lens].fov ?? [];
    Object.assign(look, { lens, fov: null });
    if ((sliderRow.hidden = !value)) return;
    Object.assign(slider, { min, max, value }).oninput();
  }
  chooseLens(look.lens);

  const ends = about.limits.map((metres) => html("span", {}, `${+metres.toPrecision(2)} m`));
  const legend = html("div", { hidden: "" },
    html("div", { class: "ramp" }), html("div", { class: "ends hint" }, ...ends));
  const photoRows = html("div", { id: "photo" },
    menu("samples", "Samples", [...new Set([...SAMPLES, samples])].sort((a, b) => a - b), samples,
      (value) => (look.samples = value)),
    denoise === null
      ? html("p", { class: "hint" }, "Denoising needs the extra denoise.")
      : toggle("denoise", "Denoise", denoise, (on) => (look.denoise = on)));
  function chooseQuality(value) {
    look.quality = value;
    photoRows.hidden = value !== "photo";
  }
  chooseQuality(quality);
  const chosen = html("div", { id: "selection" });
  const place = html("div", { id: "place" });
  const { record, saved } = recorder(flight, look);

  function select(found) {
    selected = found?.instance ?? null;
    chosen.replaceChildren(selected === null
      ? html("p", { class: "hint" }, "Click an object for its name and class.")
      : facts({
        Name: found.name || "(none)",
        Class: `${found.class} (${found.class_id})`,
        Instance: found.instance,
        Triangles: found.triangles.toLocaleString("en"),
        Distance: `${found.range.toFixed(2)} m`,
      }));
  }
  select(null);
  flight.onclick = (event) => {
    const lens = camera(), [across, down] = placeOf(event);
    const pixel = { x: Math.floor(across * lens.width), y: Math.floor(down * lens.height) };
    getJson("pick", { ...lens, ...pixel }).then(select, showProblem);
  };

  $("tools").append(buttons("outputs", about.outputs, look.output, (output) => {
    look.output = output;
    legend.hidden = !["depth", "range"].includes(output);
  }));
  $("side").append(
    section("Camera",
      menu("quality", "Quality", about.qualities, look.quality, chooseQuality),
      photoRows,
      menu("width", "Width", WIDTHS.map((width) => [width, `${width} pixels`]), look.width,
        (value) => (look.width = value)),
      menu("lens", "Lens", about.lenses, look.lens, chooseLens),
      sliderRow, legend, place),
    section("Object", chosen),
    section("Trace", record, saved),
    section("Scene", facts(about.facts)),
  );
  setKeys(
    [...FLIGHT_HELP, [`1–${about.outputs.length}`, "output"], ["G", "quality"], ["L", "lens"],
      ["N", "next viewpoint"], ["R", "record"]],
    {
      ...digitKeys("outputs"),
      g: () => nextChoice("quality"),
      l: () => nextChoice("lens"),
      n: () => (flight.pose = about.viewpoints[++viewpoint % about.viewpoints.length]),
      r: () => record.click(),
      escape: () => select(null),
    },
  );

  // A camera that has come to rest gets one finer frame, or in photo passes up to its samples, and
  // then nothing more is asked for.
  let last = null, changed = 0, refined = false, moves = [flight.pose, flight.pose], count = 0;
  let passes = null, waitingSince = null;
  function next(idle) {
    flight.advance();
    const now = performance.now(), lens = camera();
    if (String(lens.pose) !== String(moves[1])) moves = [moves[1], lens.pose];
    const previous = look.output === "flow" && moves[0];
    const wanted = { ...lens, output: look.output, quality: look.quality, selected, previous };
    const url = address("frame", wanted);
    if (url !== last) {
      [last, changed, refined, passes] = [url, now, false, null];
      return url;
    }
    if (!idle || now - changed < SETTLE_MS) return null;
    if (look.quality === "photo" && look.output === "rgb") {
      const goal = { samples: look.samples, denoise: look.denoise };
      const pass = address("pass", { ...lens, selected, ...goal });
      if (pass !== passes?.url) [passes, refined] = [{ samples: 0, ...passes, url: pass }, false];
      return refined ? null : pass;
    }
    if (refined) return null;
    refined = true;
    return address("frame", { ...wanted, fine: 1 });
  }
  function ask(idle) {
    const url = next(idle);
    // Of two frames under way, the first to arrive does not end the wait for the second.
    if (!url && idle) waitingSince = null;
    else if (!passes) waitingSince ??= performance.now();
    return url;
  }
  function shown({ samples, done }) {
    [$("picture").dataset.frames, waitingSince] = [++count, null];
    if (passes && samples) [passes.samples, refined] = [samples, done];
  }
  stream(ask, shown, () => (last = waitingSince = null));

  // A scene's first frame in photo or baked waits for its light.
  (async function explainWait() {
    const isLate = () => waitingSince !== null && performance.now() - waitingSince > PATIENCE_MS;
    if (isLate() && ["baked", "photo"].includes(look.quality)) {
      const { title, done, total } = await getJson("progress").catch(() => ({}));
      const share = total ? `: ${Math.floor((100 * done) / total)}%` : "";
      if (isLate()) $("notice").textContent = (title ?? "Preparing the light") + share;
    }
    setTimeout(explainWait, 250);
  })();

  const counts = [];
  (function report() {
    counts.push([performance.now(), count]);
    const [[then, before]] = counts.length > 4 ? counts.splice(0, 1) : counts;
    const rate = (1000 * (count - before)) / Math.max(performance.now() - then, 1);
    const resting = passes ? `at rest, ${passes.samples} samples` : "at rest";
    const busy = passes
      ? `refining: ${passes.samples} of ${look.samples} samples`
      : `${Math.round(rate)} frames/s`;
    $("status").textContent = refined ? resting : busy;
    const rows = facts({
      Position: `${flight.position.map((value) => value.toFixed(2)).join(", ")} m`,
      Speed: `${+flight.speed.toPrecision(2)} m/s`,
    });
    if (rows.textContent !== place.textContent) place.replaceChildren(rows);
    setTimeout(report, 250);
  })();
}

/** Poses are taken on a clock of their own, so a slow picture does not thin the trace. */
function recorder(flight, look) {
  const saved = html("div", { id: "saved" });
  let rows = [], timer, began;

  function take() {
    flight.advance();
    const seconds = (performance.now() - began) / 1000;
    if (!rows.length || seconds > rows.at(-1)[0]) rows.push([seconds, ...flight.pose]);
    record.textContent = `Stop and save (${seconds.toFixed(1)} s)`;
  }

  async function save() {
    try {
      const body = JSON.stringify(rows), { lens, fov, quality } = look;
      const trace = await getJson("trace", { lens, fov, quality }, { method: "POST", body });
      const href = URL.createObjectURL(new Blob([trace.text]));
      saved.replaceChildren(
        html("p", { class: "hint" }, `Saved ${trace.seconds.toFixed(1)} s. To film it:`),
        html("code", {}, trace.command),
        html("a", { href, download: trace.name }, "Download the trace"));
    } catch (error) {
      showProblem(error);
      saved.replaceChildren(html("button", { onclick: save }, "Try saving again"));
    }
  }

  const record = toggle("record", "Record a flight", false, (on) => {
    if (on) [rows, began, timer] = [[], performance.now(), setInterval(take, RECORD_MS)];
    take();
    $("screen").classList.toggle("recording", on);
    if (on) return saved.replaceChildren();
    clearInterval(timer);
    record.textContent = "Record a flight";
    save();
  });
  return { record, saved };
}
