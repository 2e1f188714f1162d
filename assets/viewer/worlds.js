// An environment or a run: its worlds now, its saved episodes, and its curves.

import { chart } from "./charts.js";
import { $, buttons, facts, hint, html, section, setKeys, showStatus, update } from "./page.js";
import { addressed, oneOf } from "./shared/address.js";
import { attempt, insist, report, requestJson, sleep } from "./shared/connection.js";
import { THEATRE_FIELDS, Theatre, isOver } from "./theatre.js";

const PROGRESS_SECONDS = 2, SIDE_CHARTS = 3;

export async function openWorlds(about) {
  const live = { "data-from": "progress" };
  const summary = html("div", { id: "summary", ...live });
  const place = html("div", { id: "world", "data-from": "picture" });
  const [small, large] = [0, 1].map(() => html("div", { class: "charts", ...live }));
  const sections = [section("World", place), section("Curves", small)];
  $("side").append(
    section(about.live && !about.replays ? "Environment" : "Run", summary, hint(about.note ?? "")),
    ...sections);
  $("stage").prepend(large);

  const tabs = [about.live && "Live", about.replays && "Replay", "Curves"].filter(Boolean);
  const look = addressed({ tab: oneOf(tabs, null), ...THEATRE_FIELDS });
  let progress = await insist("progress"), theatre, charted;

  function openTab(name) {
    theatre?.close();
    const curves = name === "Curves";
    for (const part of [$("screen"), ...sections]) part.hidden = curves;
    large.hidden = !curves;
    report("picture");
    $("notice").textContent = curves ? "" : "Loading";
    theatre = curves ? null : new Theatre(name === "Replay", look, () => progress, place);
    if (curves) {
      setKeys([["Point", "at a curve for its values"], ["Tab ← →", "the same by key"]],
        "Touch a curve for its values.", {});
    }
    showProgress();
  }

  function showProgress() {
    showStatus(progress.status);
    update(summary, facts(progress.facts));
    theatre?.showSaved();
    const { panels } = progress, [holder, count] = large.hidden ? [small, SIDE_CHARTS] : [large];
    const key = JSON.stringify([count, panels]);
    if (key === charted || holder.querySelector(":focus-visible")) return;
    charted = key;
    holder.replaceChildren(...panels.slice(0, count).map(chart));
    if (!panels.length) holder.append(hint("Nothing is logged yet."));
  }

  const ended = progress.saved.length ? "Replay" : "Curves";
  const first = look.tab ?? (!about.live ? "Curves" : isOver(progress) ? ended : "Live");
  $("tabs").append(buttons("views", tabs, first, (name) => openTab((look.tab = name))));
  openTab(first);
  for (;;) {
    await sleep(PROGRESS_SECONDS);
    if (document.hidden) continue;
    const latest = await attempt("progress", () => requestJson("progress"));
    progress = latest ?? { ...progress, status: "unknown" };
    showProgress();
  }
}
