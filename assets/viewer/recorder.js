// Recorded flights. Each is kept in the tab's storage until the server has saved it.

import { $, hint, html, section } from "./page.js";
import { attempt, report, requestJson } from "./shared/connection.js";

const RECORD_MS = 1000 / 60, UPLOAD_PATIENCE = 120;
const STORE = "hyperray flights 1"; // ends in the format's version

/** TUM text, whose quaternions have w last. */
const traceText = (rows) => rows.map(([time, x, y, z, w, ...axis]) =>
  `${[time.toFixed(6), x, y, z, ...axis, w].join(" ")}\n`).join("");

function storedFlights() {
  try {
    return JSON.parse(sessionStorage.getItem(STORE)) ?? [];
  } catch {
    return []; // a browser that blocks cookies refuses storage too
  }
}

/** `look()` gives the parameters of the film. `scene` is the title of what is flown through. */
export function recorder(flight, look, scene) {
  const flights = storedFlights(); // { scene, look, rows, saved }
  const list = html("div", { id: "saved" }), panel = section("Recorded flights", list);
  const button = html("button", { id: "record", "aria-pressed": false }, "Record");
  let current = null, timer, began;

  // Poses are taken on a clock of their own, so a slow picture does not thin the trace.
  function take() {
    flight.advance();
    const { rows } = current, seconds = Math.round(performance.now() - began) / 1000;
    const isNew = !rows.length || seconds > rows.at(-1)[0];
    if (isNew) rows.push([seconds, ...flight.pose.map((value) => +value.toFixed(7))]);
    current.look = look();
    button.textContent = `Stop and save (${seconds.toFixed(1)} s)`;
  }

  // The second click of a double click is no new command.
  button.onclick = ({ detail }) => {
    if (detail > 1) return;
    const starts = !current;
    if (starts) {
      flights.push((current = { scene, rows: [] }));
      [began, timer] = [performance.now(), setInterval(take, RECORD_MS)];
    }
    take();
    button.setAttribute("aria-pressed", starts);
    $("screen").classList.toggle("recording", starts);
    if (starts) return;
    clearInterval(timer);
    button.textContent = "Record";
    enlist(current);
    current = null;
    panel.scrollIntoView({ block: "nearest" });
  };

  function enlist(entry) {
    const item = html("div"), topic = `flight ${flights.indexOf(entry)}`;
    const href = entry.rows && URL.createObjectURL(new Blob([traceText(entry.rows)]));
    function show(...parts) {
      const download = entry.saved?.name ?? "trace.txt";
      item.replaceChildren(...parts);
      if (href) item.append(html("a", { href, download }, "Download the trace"));
    }
    const showSaved = ({ seconds, command }) =>
      show(hint(`Saved ${seconds.toFixed(1)} s. To film it:`), html("code", {}, command));
    const discard = html("button", {
      onclick: () => {
        entry.isDiscarded = true;
        item.remove();
        report(topic);
      },
    }, "Discard");
    async function save() {
      show(hint("Saving"));
      const upload = { body: JSON.stringify(entry.rows), patience: UPLOAD_PATIENCE };
      entry.saved = await attempt(topic, () => requestJson("trace", entry.look, upload),
        "The flight was not saved");
      if (entry.saved) return showSaved(entry.saved);
      show(hint("Not saved."), html("div", { class: "group" },
        html("button", { onclick: save }, "Try saving again"), discard));
    }
    list.prepend(item);
    panel.hidden = false;
    if (entry.saved) showSaved(entry.saved);
    else if (entry.scene === scene) save();
    else show(hint(`Not saved: it was flown in ${entry.scene}.`), discard);
  }

  addEventListener("pagehide", () => {
    const kept = flights.filter((entry) => !entry.isDiscarded).map((entry) =>
      (entry.saved ? { saved: { ...entry.saved, text: undefined } } : entry));
    sessionStorage.setItem(STORE, JSON.stringify(kept));
  });
  // A closed tab loses its storage, and a flight of more than some minutes does not fit there.
  addEventListener("beforeunload", (event) => {
    if (flights.some((entry) => !entry.saved && !entry.isDiscarded)) event.preventDefault();
  });
  panel.hidden = true;
  flights.forEach(enlist);
  return { button, panel };
}
