// Checks a frame against the one that the CPU rendered at export, and then counts frames.

import { bytesOf } from "./parts.js";

const REPORT_VERSION = 1, SECONDS = 3;
// A ray that grazes an edge may fall either way, and a colour may round either way.
const LEAST_IDS = 0.999, LEAST_COLORS = 0.99, COLOR_LEVELS = 2;

const share = (found, expected, tolerance) =>
  expected.filter((value, at) => Math.abs(value - found[at]) <= tolerance).length / expected.length;

async function check(tracer, about, quality) {
  const [[width, height]] = about.sizes, { instance, rgb } = about.expected;
  const frame = (output) => tracer.render({ output, width, quality }, about.viewpoints[0]);
  const ids = share(new Uint32Array(await frame("instance")), new Uint32Array(bytesOf(instance).buffer), 0);
  const colors = share(new Uint8Array(await frame("rgb")), bytesOf(rgb[quality]), COLOR_LEVELS);
  return { width, height, ids, colors, passed: ids >= LEAST_IDS && colors >= LEAST_COLORS };
}

export async function benchmark(tracer, adapter, about, look) {
  const checked = await check(tracer, about, look.quality);
  await tracer.render(look, about.viewpoints[0]); // which compiles the kernel
  const began = performance.now();
  let frames = 0, seconds = 0;
  while (seconds < SECONDS) {
    frames += (await Promise.all(about.viewpoints.map((pose) => tracer.render(look, pose)))).length;
    seconds = (performance.now() - began) / 1000;
  }
  const { vendor, architecture, device, description, isFallbackAdapter } = adapter.info;
  const [width, height] = about.sizes.find(([width]) => width === look.width);
  return {
    version: REPORT_VERSION,
    hyperray: about.version,
    scene: about.title,
    adapter: { vendor, architecture, device, description, software: isFallbackAdapter ?? null },
    browser: navigator.userAgent,
    check: checked,
    output: look.output,
    quality: look.quality,
    width,
    height,
    frames,
    seconds: +seconds.toFixed(3),
    frames_per_second: +(frames / seconds).toPrecision(4),
  };
}
