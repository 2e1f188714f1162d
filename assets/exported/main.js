// The page of `hyperray view --export`: the viewer's layout and controls, with no server.

import { FLIGHT_GESTURES } from "../viewer/flight.js";
import { showLegend } from "../viewer/legend.js";
import { $, draw, facts, hint, html, menu, section, setKeys, showStatus } from "../viewer/page.js";
import { roaming } from "../viewer/roaming.js";
import { benchmark } from "./benchmark.js";
import { classLegend, paint } from "./colors.js";
import { loadPart } from "./parts.js";
import { addressed, numbers, oneOf } from "./shared/address.js";
import { Tracer } from "./tracer.js";

const SETTLE_MS = 250, PATIENCE_MS = 1000, RATE_MS = 1000;
const SLOWEST_REFINED_MS = 250; // the finer frame takes four times as long, and cannot be stopped
const NO_WEBGPU = "This page renders with WebGPU, which this browser does not offer. " +
  "Try a recent Chrome, Edge, Safari or Firefox, with hardware acceleration switched on.";
const INSECURE = "This page renders with WebGPU, which browsers offer only over HTTPS, " +
  "on localhost, or to a file on the same device.";

let failed = false;

/** The first failure is the cause of the rest. */
function fail(error) {
  if (!failed) $("problem").append(html("p", {}, error.message));
  failed = true;
  $("notice").textContent = "";
  $("picture").classList.add("stale");
  showStatus("stopped");
}

async function open() {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new Error(isSecureContext ? NO_WEBGPU : INSECURE);
  const about = await (await loadPart(document.querySelector("meta[name=scene]").content)).json();
  document.title = $("title").textContent = about.title;
  const tracer = await Tracer.open(adapter, about, fail);
  for (const [index, name] of about.parts.entries()) {
    $("notice").textContent = `Loading: ${Math.round((100 * index) / about.parts.length)}%`;
    await tracer.store(await (await loadPart(name)).arrayBuffer());
  }
  $("notice").textContent = "Compiling the renderer";

  const widths = about.sizes.map(([width]) => width);
  const look = addressed({
    output: oneOf(about.outputs),
    quality: oneOf(about.qualities, about.quality),
    width: oneOf(widths, widths[1]),
    pose: numbers(null, 7),
  });
  const roam = roaming(about, look);
  const bench = benchmarkPanel(() => benchmark(tracer, adapter, about, { ...look }));
  addControls(about, look, roam, bench.panel);
  await keepDrawing(painter(tracer, about), look, roam, bench.isRunning);
}

function addControls(about, look, roam, benchmarking) {
  const sizes = about.sizes.map(([width, height]) => [width, `${width} × ${height}`]);
  $("side").append(
    section("Camera",
      menu("quality", "Quality", about.qualities, look.quality, (value) => (look.quality = value)),
      menu("width", "Size", sizes, look.width, (value) => (look.width = value)),
      roam.speed),
    benchmarking,
    section("Scene", facts(about.facts)));
  setKeys(roam.help, FLIGHT_GESTURES, roam.keys);
}

function benchmarkPanel(measure) {
  const result = html("div", { id: "result", role: "status" },
    hint("Checks this GPU against the CPU, then times the chosen output, quality and size."));
  let running = false;
  async function run() {
    if (running || failed) return;
    running = true;
    result.replaceChildren(hint("Measuring. Keep this tab in front."));
    const report = await measure(), text = JSON.stringify(report, null, 1);
    const verdict = report.check.passed
      ? `${report.frames_per_second} frames/s, and the frame agrees with the CPU's.`
      : "This GPU's frame differs from the CPU's, so distrust its pictures and its rate.";
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    result.replaceChildren(
      html("p", {}, verdict),
      html("a", { href, download: "hyperray-benchmark.json" }, "Download the report"),
      html("code", { id: "report", style: "white-space: pre-wrap" }, text));
    running = false;
  }
  const onclick = () => run().catch((error) => {
    result.replaceChildren();
    fail(error);
  });
  const button = html("button", { id: "benchmark", onclick }, "Run the benchmark");
  return { panel: section("Benchmark", button, result), isRunning: () => running };
}

/** A function that renders a look from a pose, and shows it. */
function painter(tracer, about) {
  const canvas = html("canvas");
  let image, count = 0;
  return async (look, pose) => {
    const late = setTimeout(() => failed || showStatus("rendering"), PATIENCE_MS);
    const frame = await tracer.render(look, pose).finally(() => clearTimeout(late));
    const [width, height] = about.sizes.find(([width]) => width === look.width);
    if (image?.width !== width) {
      image = new ImageData(width, height);
      Object.assign(canvas, { width, height });
    }
    paint(image, about, look.output, frame);
    canvas.getContext("2d").putImageData(image, 0, 0);
    draw(canvas);
    const classes = look.output === "semantic" && classLegend(about, frame);
    showLegend(look.output, { limits: about.limits, classified: about.classified, ...classes });
    $("picture").dataset.frames = ++count;
  };
}

/** A camera that has come to rest gets one finer frame, and then the GPU rests too. */
async function keepDrawing(show, look, { flight, refresh }, isPaused) {
  let shown = null, times = [], took = 0, resting = true;
  while (!failed) {
    flight.advance();
    const { pose } = flight, began = performance.now();
    refresh();
    const view = JSON.stringify({ ...look });
    if (isPaused()) times = [began];
    else if (view !== shown) {
      if (resting) times = [began];
      await show({ ...look }, pose);
      const now = performance.now();
      [shown, took, resting] = [view, now - began, false];
      while (times.length > 1 && now - times[0] > RATE_MS) times.shift();
      if (!failed) showStatus(`${+((1000 * times.length) / (now - times[0])).toPrecision(2)} frames/s`);
      times.push(now);
    } else if (!resting && began - times.at(-1) > SETTLE_MS) {
      if (look.output === "rgb" && took < SLOWEST_REFINED_MS) await show({ ...look, antialias: 2 }, pose);
      resting = true;
      if (!failed) showStatus("at rest");
    }
    await new Promise(requestAnimationFrame);
  }
}

open().catch(fail);
