import { clamp, html, svg } from "./page.js";

const WIDTH = 264, HEIGHT = 112, LEFT = 42, TOP = 8, BOTTOM = 96, MARKED_POINTS = 30;
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

function short(value) {
  const size = Math.abs(value);
  const extreme = size && (size < 1e-3 || size >= 1e15);
  return extreme ? value.toExponential(1) : compact.format(value);
}

/** Evenly spaced round numbers that enclose the values. */
function ticks(values) {
  const low = Math.min(...values), high = Math.max(...values);
  const least = Math.max(high - low, Math.abs(high) / 20) / 3 || 1;
  const unit = 10 ** Math.floor(Math.log10(least));
  const gap = unit * [1, 2, 5, 10].find((factor) => factor * unit >= least * 0.999);
  const first = Math.floor(low / gap), count = Math.max(Math.ceil(high / gap) - first, 1);
  return Array.from({ length: count + 1 }, (_, index) => (first + index) * gap);
}

/** One panel. Its caption has each line's last value, or the one that is pointed at. */
export function chart({ title, lines }) {
  const all = lines.flatMap((line) => line.points);
  const last = Math.max(1, ...all.map(([step]) => step));
  const levels = ticks(all.map(([, value]) => value)), low = levels[0], high = levels.at(-1);
  const x = (step) => LEFT + (step / last) * (WIDTH - LEFT - 3);
  const y = (value) => BOTTOM - ((value - low) / (high - low)) * (BOTTOM - TOP);

  const plot = svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": title });
  for (const value of levels) {
    plot.append(
      svg("path", { class: "rule", d: `M${LEFT} ${y(value)}H${WIDTH}` }),
      svg("text", { x: LEFT - 5, y: y(value) + 3, "text-anchor": "end" }, short(value)));
  }
  plot.append(
    svg("text", { x: LEFT, y: HEIGHT - 3 }, "0"),
    svg("text", { x: WIDTH, y: HEIGHT - 3, "text-anchor": "end" }, `${short(last)} steps`));
  lines.forEach(({ points }, index) => {
    const placed = points.map(([step, value]) => [x(step).toFixed(1), y(value).toFixed(1)]);
    const dots = points.length <= MARKED_POINTS ? placed : [];
    plot.append(svg("g", { class: `line${index}` },
      svg("polyline", { class: "trace", points: placed.join(" ") }),
      ...dots.map(([cx, cy]) => svg("circle", { cx, cy, r: 1.8 }))));
  });

  const reading = html("output"), figure = html("figure", { tabindex: 0 },
    html("figcaption", {}, html("span", {}, title), reading), plot);
  const named = (line, text) => html("span", { class: `line${line}` },
    lines.length > 1 ? `${lines[line].name} ${text}` : text);
  const marks = lines.flatMap(({ points }, line) => points.map((point) => [...point, line]))
    .sort(([a], [b]) => a - b);
  let chosen = marks.length;
  function read(index) {
    const [step, value, line] = marks[(chosen = index)] ?? [];
    reading.replaceChildren(...(index < marks.length
      ? [named(line, `${short(value)} at ${short(step)}`)]
      : lines.map(({ points }, each) => named(each, short(points.at(-1)[1])))));
  }
  plot.onpointerdown = plot.onpointermove = (event) => {
    const box = plot.getBoundingClientRect(), scale = WIDTH / box.width;
    const [across, down] = [(event.clientX - box.x) * scale, (event.clientY - box.y) * scale];
    const gaps = marks.map(([step, value]) => Math.hypot(x(step) - across, (y(value) - down) / 4));
    read(gaps.indexOf(Math.min(...gaps)));
  };
  plot.onpointerleave = ({ pointerType }) => pointerType === "touch" || read(marks.length);
  figure.onblur = () => read(marks.length);
  figure.onkeydown = ({ key }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by) read(clamp(chosen + by, 0, marks.length));
  };
  read(chosen);
  return figure;
}
