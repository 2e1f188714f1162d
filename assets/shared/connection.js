// How every page talks to its server, and what it shows when that fails.
//
// A failure is reported under a topic, in #problem, and stays until that topic next succeeds or the
// user dismisses it. Until it succeeds, the elements whose data-from names the topic are greyed.

const BEAT_SECONDS = 1, BEAT_PATIENCE = 5, USUAL_PATIENCE = 15;
const SILENT = "The server does not answer. Is it still running?";
const REPLACED = "The server now shows something else. Reload the page.";

/** Tells "lost" and "found". */
export const connection = Object.assign(new EventTarget(), { isUp: true });
export const sleep = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

const problems = new Map(), underWay = new Set();
let source = null, isReplaced = false;

/** Parameters that are null, undefined or false are left out. */
export function route(name, parameters = {}) {
  const given = Object.entries(parameters).filter(([, value]) => (value ?? false) !== false);
  return `api/${name}?${new URLSearchParams(given)}`;
}

/** The answer's `headers` and `blob`, within `patience` seconds. A `body` makes it a POST. */
export async function request(url, { body, patience = USUAL_PATIENCE } = {}) {
  const ending = new AbortController();
  const timer = setTimeout(() => ending.abort(`The server took more than ${patience} s to answer.`),
    1000 * patience);
  let answer, blob;
  try {
    underWay.add(ending);
    answer = await fetch(url, {
      method: body === undefined ? "GET" : "POST",
      headers: source ? { "X-Source": source } : {},
      body, cache: "no-store", signal: ending.signal,
    });
    blob = await answer.blob();
  } catch {
    if (!ending.signal.aborted) setUp(false); // so that the next heartbeat finds it again
    throw new Error(ending.signal.reason ?? SILENT);
  } finally {
    clearTimeout(timer);
    underWay.delete(ending);
  }
  checkSource(answer.headers.get("X-Source"));
  if (!answer.ok) {
    const text = (await blob.text()) || `The server answered ${answer.status}.`;
    throw Object.assign(new Error(text), { refused: true });
  }
  return { headers: answer.headers, blob };
}

export const requestJson = async (name, parameters, options) =>
  JSON.parse(await (await request(route(name, parameters), options)).blob.text());

/** A page serves one source. Under the same name, the address's view is kept for the next. */
function checkSource(given) {
  source ??= given;
  if (!given || given === source) return;
  if (!isReplaced) {
    isReplaced = true;
    const isRenamed = given.split(".")[0] !== source.split(".")[0];
    if (isRenamed) history.replaceState(null, "", location.pathname);
    location.reload();
  }
  throw new Error(REPLACED);
}

/** With no error, the topic is well again. */
export function report(topic, error = null) {
  if (problems.get(topic)?.message === error?.message) return;
  if (error) problems.set(topic, { message: error.message, isDismissed: false });
  else problems.delete(topic);
  for (const each of document.querySelectorAll(`[data-from="${topic}"]`)) {
    each.classList.toggle("stale", Boolean(error));
  }
  showProblems();
}

/** What `work` gives, or undefined if it failed. `what` opens the message. */
export async function attempt(topic, work, what = "") {
  try {
    const result = await work();
    report(topic);
    return result;
  } catch (error) {
    report(topic, what ? new Error(`${what}: ${error.message}`) : error);
  }
}

/** Asks until there is an answer, as a page must before it can show anything. */
export async function insist(name) {
  for (;; await sleep(BEAT_SECONDS)) {
    const answer = await attempt(name, () => requestJson(name));
    if (answer) return answer;
  }
}

function showProblems() {
  const shown = [...problems.values()].filter((problem) => !problem.isDismissed);
  const rows = [...new Set(shown.map(({ message }) => message))].map((message) => {
    const row = document.createElement("p"), close = document.createElement("button");
    Object.assign(close, { textContent: "×", ariaLabel: "Dismiss" }).onclick = () => {
      for (const problem of shown) problem.isDismissed ||= problem.message === message;
      showProblems();
    };
    row.append(message, close);
    return row;
  });
  document.getElementById("problem").replaceChildren(...rows);
}

function setUp(isUp) {
  if (connection.isUp === isUp) return;
  connection.isUp = isUp;
  document.body.classList.toggle("offline", !isUp);
  if (isUp) for (const [topic, { message }] of problems) if (message === SILENT) report(topic);
  connection.dispatchEvent(new Event(isUp ? "found" : "lost"));
}

(async function beat() {
  for (;; await sleep(BEAT_SECONDS)) {
    const error = await request(route("heartbeat"), { patience: BEAT_PATIENCE })
      .then(() => null, (cause) => (cause.refused || isReplaced ? cause : new Error(SILENT)));
    if (error?.message === SILENT) for (const ending of underWay) ending.abort(SILENT);
    report("connection", error);
    setUp(!error);
  }
})();
