import { Camera } from "./camera.js";
import { addressed, flag, number } from "./shared/address.js";
import { attempt, connection, insist, report, requestJson, sleep } from "./shared/connection.js";

const PERIOD = 100; // milliseconds between predictions
const LATE_MS = 1000, PATIENCE = 5; // angles older than that are hidden; seconds to give up
const AXES = ["horizontal", "vertical", "roll"];
const $ = (id) => document.getElementById(id);

let camera;
let reference = null; // { input, pose }
let recording = null; // { id }
let wanted = null; // what a button has asked to be done with the next shot
let answered = []; // when the last second's predictions came

const post = (name, query, body = "", patience) => requestJson(name, query, { body, patience });
const rgb = (image) => image.data.filter((_, index) => index % 4 < 3);

function say(text) {
  $("status").textContent = text;
  $("status").classList.toggle("counting", Boolean(recording));
}

function paint(canvas, image) {
  if (canvas.width !== image.width) canvas.width = canvas.height = image.width;
  const context = canvas.getContext("2d");
  if (image instanceof ImageData) context.putImageData(image, 0, 0);
  else context.drawImage(image, 0, 0);
}

function showAngles(row, degrees) {
  $(row).querySelectorAll("td").forEach((cell, index) => {
    const tenths = Math.round(10 * degrees?.[AXES[index]]);
    const sign = tenths < 0 ? "−" : tenths > 0 ? "+" : "";
    cell.textContent = degrees ? `${sign}${(Math.abs(tenths) / 10).toFixed(1)}°` : "–";
  });
}

// The reference's centre is now at (−px, −py), turned back by the roll.
function showMark(mark, label) {
  mark.hidden = !label;
  if (!label) return;
  const place = (value) => `${50 + 50 * Math.max(-1, Math.min(1, value))}%`;
  const [cosine, sine] = [Math.cos(Math.PI * label.roll), Math.sin(Math.PI * label.roll)];
  mark.style.left = place(-label.px * cosine - label.py * sine);
  mark.style.top = place(label.py * cosine - label.px * sine);
}

/** With no result, nothing is claimed. */
function showResult({ predicted, true: truth, confident, reason = "" } = {}) {
  const errorOf = (axis) =>
    [axis, ((predicted.degrees[axis] - truth.degrees[axis] + 540) % 360) - 180];
  showAngles("predicted", confident && predicted.degrees);
  showAngles("true", truth?.degrees);
  showAngles("error", confident && truth && Object.fromEntries(AXES.map(errorOf)));
  showMark($("predicted-mark"), confident && predicted);
  showMark($("true-mark"), truth);
  if ($("doubt").textContent !== reason) $("doubt").textContent = reason;
  const now = performance.now();
  answered = predicted ? [...answered.filter((time) => now - time < 1000 - PERIOD / 2), now] : [];
  $("rate").textContent = predicted ? `${answered.length} a second` : "";
}

function fov() {
  const { min, max, value, validity } = $("fov");
  if (!validity.valid) throw new Error(`The field of view must be from ${min}° to ${max}°.`);
  return value;
}

async function predict({ input, pose }) {
  const query = { fov: fov(), refine: $("refine").checked };
  if (pose && reference.pose) Object.assign(query, { reference: reference.pose, pose });
  return post("predict", query, new Blob([rgb(reference.input), rgb(input)]), PATIENCE);
}

const judge = ({ input }) => post("reference", {}, rgb(input));

async function requireFeatures(shot) {
  const { usable, reason } = await judge(shot);
  if (!usable) throw new Error(reason);
}

function freeze({ frame, input, pose }) {
  reference = { input, pose };
  paint($("reference"), frame);
  paint($("reference-input"), input);
  showResult();
  $("no-reference").hidden = true;
  $("true").hidden = $("error").hidden = !pose;
  if (recording) return;
  const sensor = pose ? "" : " This device reports no orientation, so it cannot record.";
  say(`Turn the camera without moving it. The cross follows the reference's centre.${sensor}`);
}

const capture = (shot) => attempt("capture", async () => {
  await requireFeatures(shot);
  freeze(shot);
}, "The reference was not taken");

// The reference is replaced only once the first frame is on the disk.
const startRecording = (shot) => attempt("record", async () => {
  await requireFeatures(shot);
  const started = await post("recordings", { fov: fov() }), saved = await upload(started, shot);
  setRecording(started);
  freeze(shot);
  say(saved);
}, "The recording did not start");

async function upload({ id }, { frame, pose, time }) {
  const jpeg = await new Promise((resolve) => frame.toBlob(resolve, "image/jpeg", 0.9));
  const { frames, folder } = await post(`recordings/${id}`, { time, pose }, jpeg);
  return `${frames} ${frames === 1 ? "frame" : "frames"} saved in ${folder}`;
}

// A frame with no features, as from a covered lens, could not be scored and is left out.
async function record(open, shot) {
  try {
    const due = await requestJson(`recordings/${open.id}`, { time: shot.time, pose: shot.pose });
    if (due.wanted && (await judge(shot)).usable) say(await upload(open, shot));
  } catch (error) {
    if (!error.refused) throw error;
    stopRecording(error.message);
  }
}

function setRecording(value) {
  recording = value;
  document.body.classList.toggle("recording", Boolean(value));
  $("record").textContent = value ? "Stop" : "Record";
  $("fov").disabled = Boolean(value);
}

function stopRecording(reason) {
  if (recording) report("record", new Error(`The recording stopped: ${reason}`));
  setRecording(null);
}

async function step() {
  const shot = camera.isLive ? camera.shoot() : null, action = wanted;
  wanted = null;
  $("capture").disabled = !shot;
  $("record").disabled = !shot?.pose && !recording;
  $("reopen").hidden = Boolean(shot);
  if (!shot) {
    report("camera", new Error("The camera has stopped."));
    stopRecording("the camera gives no pictures. The frames so far are saved.");
    return showResult();
  }
  report("camera");
  paint($("live-input"), shot.input);
  await action?.(shot);
  if (!reference || !connection.isUp) return showResult();
  showResult(await attempt("predict", () => predict(shot)));
  if (recording && shot.pose) await attempt("upload", () => record(recording, shot));
  else report("upload");
}

// One request at a time, so that a slow network lowers the rate and builds no queue.
async function loop() {
  for (;;) {
    const start = performance.now(), timer = setTimeout(showResult, LATE_MS);
    await attempt("step", step);
    clearTimeout(timer);
    await sleep((start + PERIOD - performance.now()) / 1000);
  }
}

async function openCamera() {
  $("reopen").hidden = true;
  await attempt("opening", () => camera.open());
  $("reopen").hidden = camera.isLive;
}

$("capture").onclick = async () => {
  await camera.askForOrientation();
  wanted = capture;
};

// The second click of a double click is no new command.
$("record").onclick = ({ detail }) => {
  if (detail > 1) return;
  if (recording) setRecording(null);
  else wanted = startRecording;
};

$("reopen").onclick = openCamera;
addEventListener("beforeunload", (event) => {
  if (recording) event.preventDefault();
});

const settings = await insist("settings");
const look = addressed({
  fov: number(settings.fov, +$("fov").min, +$("fov").max), refine: flag(false), input: flag(false),
});
$("fov").value = look.fov;
$("fov").oninput = ({ target }) => {
  if (target.validity.valid) look.fov = target.valueAsNumber;
};
$("refine").checked = look.refine;
$("refine").onchange = ({ target }) => (look.refine = target.checked);
$("show-input").checked = look.input;
$("show-input").onchange = () =>
  document.body.classList.toggle("showing-input", (look.input = $("show-input").checked));
$("show-input").onchange();

camera = new Camera($("camera"), settings.size, settings.maxSide);
await openCamera();
say("");
while (!camera.isLive) await sleep(PERIOD / 1000);
say("Capture a reference, then turn the camera.");
loop();
