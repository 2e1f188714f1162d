// Frames are pulled, never pushed. At most two are under way, each asked for with the newest
// camera, so a slow link or renderer lowers the rate and never builds a queue.

import { $, draw } from "./page.js";
import { connection, report, request } from "./shared/connection.js";

const UNDER_WAY = 2;
const RETRY_MS = 1500, LATE_MS = 2000;
// A first frame may wait for a bake. The heartbeat ends the wait sooner if the server has gone.
export const PATIENCE = 600;

/**
 * `next(idle)` gives the address of the frame to ask for, or nothing. `idle` says that none is
 * under way. `shown(facts)` hears of each frame drawn, and `failed()` of each error. The picture
 * is greyed while a frame is late, unless `isRefining()` said that it shows the same view.
 */
export function stream(next, shown, failed, isRefining = () => false) {
  const underWay = new Map(); // when each was asked for
  let asked = 0, drawn = 0, resume = 0, stopped = false;

  async function ask(url) {
    const number = ++asked;
    underWay.set(number, isRefining() ? Infinity : performance.now());
    try {
      const { headers, blob } = await request(url, { patience: PATIENCE });
      const image = headers.has("X-Facts") && (await createImageBitmap(blob));
      const facts = image ? headers.get("X-Facts") : await blob.text();
      if (!stopped && number > drawn) {
        report("picture");
        if (image) {
          drawn = number;
          draw(image);
        }
        if (facts) shown(JSON.parse(facts));
      }
      if (image) image.close();
    } catch (error) {
      if (!stopped) {
        $("notice").textContent = "";
        report("picture", error);
        resume = performance.now() + RETRY_MS;
        failed();
      }
    }
    underWay.delete(number);
    pump();
  }

  function pump() {
    if (stopped) return;
    const now = performance.now();
    const isLate = [...underWay].some(([number, since]) => number > drawn && now - since > LATE_MS);
    $("screen").classList.toggle("late", isLate);
    if (document.hidden || !connection.isUp || underWay.size >= UNDER_WAY || now < resume) return;
    const url = next(underWay.size === 0);
    if (url) ask(url);
  }

  (function tick() {
    pump();
    if (!stopped) requestAnimationFrame(tick);
  })();
  return () => {
    stopped = true;
    $("screen").classList.remove("late");
  };
}
