// The page's parts and controls. Strings become text nodes only, so no name from a file is markup.

import { isOurs } from "./flight.js";

export const $ = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
export const counted = (number) => number.toLocaleString("en");

let status = "";

/** While the server is away, nothing is claimed of what it does. */
export function showStatus(text = status) {
  status = text;
  const shown = document.body.classList.contains("offline") ? "no connection" : text;
  $("status").textContent = $("status").dataset.state = shown;
}

/** Leaves unchanged text alone, since replacing it would drop the user's selection. */
export function update(holder, content) {
  if (!content.isEqualNode(holder.firstChild)) holder.replaceChildren(content);
}

export function draw(image) {
  const canvas = $("picture");
  if (canvas.width !== image.width || canvas.height !== image.height) {
    Object.assign(canvas, { width: image.width, height: image.height });
  }
  $("screen").style.setProperty("--aspect", image.width / image.height);
  canvas.getContext("2d", { alpha: false }).drawImage(image, 0, 0);
  $("notice").textContent = "";
}

/** Where a pointer is, as shares of the picture's width and height. */
export function placeOf(event) {
  const box = $("screen").getBoundingClientRect();
  const shares = [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height];
  return shares.map((share) => clamp(share, 0, 0.99999));
}

export const section = (title, ...children) =>
  html("section", {}, html("h2", {}, title), ...children);

export const hint = (text) => html("p", { class: "hint" }, text);

export const facts = (entries) =>
  html("dl", {}, ...Object.entries(entries).flatMap(([name, value]) =>
    [html("dt", {}, name), html("dd", {}, String(value))]));

const labelled = (choices) => choices.map((each) => (Array.isArray(each) ? each : [each, each]));

/** Buttons of which one is pressed. A choice is a value, or a value and its label. */
export function buttons(id, choices, current, choose) {
  const group = html("div", { id, class: "group", role: "group", "aria-label": id });
  group.append(...labelled(choices).map(([value, label]) =>
    html("button", {
      "aria-pressed": value === current,
      onclick: ({ target }) => {
        for (const each of group.children) each.setAttribute("aria-pressed", each === target);
        choose(value);
      },
    }, label)));
  return group;
}

export function toggle(id, label, pressed, change) {
  const onclick = ({ target }) => {
    target.setAttribute("aria-pressed", (pressed = !pressed));
    change(pressed);
  };
  return html("button", { id, "aria-pressed": pressed, onclick }, label);
}

export function menu(id, label, choices, current, choose) {
  const pairs = labelled(choices);
  const list = html("select", { id }, ...pairs.map(([, text]) => html("option", {}, text)));
  list.selectedIndex = pairs.findIndex(([value]) => value === current);
  list.onchange = () => choose(pairs[list.selectedIndex][0]);
  return html("label", {}, html("span", {}, label), list);
}

export function nextChoice(id) {
  const list = $(id);
  if (!list?.offsetParent) return;
  list.selectedIndex = (list.selectedIndex + 1) % list.length;
  list.onchange();
}

let shortcuts = {};
const REPEATING = /^(arrow|[,.[\]]$)/;

/** `help` is rows of keys and their meaning. `actions` are by `event.key`, in lower case. */
export function setKeys(help, gestures, actions) {
  shortcuts = actions;
  $("gestures").textContent = gestures;
  $("keys").replaceChildren(...help.map(([keys, meaning]) =>
    html("span", {}, ...keys.split(" ").map((key) => html("kbd", {}, key)), meaning)));
}

export const digitKeys = (id) => Object.fromEntries(
  Array.from({ length: 9 }, (_, index) => [index + 1, () => $(id)?.children[index]?.click()]));

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase(), action = isOurs(event) && shortcuts[key];
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || REPEATING.test(key)) action();
});

// A button that was pressed with a pointer hands Space and Enter back to the page.
addEventListener("click", ({ detail, target }) => detail && target.closest("button")?.blur());
