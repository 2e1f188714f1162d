// Outputs as pictures, with the tables of hyperray/render/pictures.py.

const NO_HIT = 0xffffffff, BLACK = [0, 0, 0], MAX_CLASSES = 32;

/** A function from a pixel's number to its colour. */
function colorsOf(about, output, frame) {
  const color = [0, 0, 0];
  if (output === "rgb" || output === "normal") {
    const values = output === "rgb" ? new Uint8Array(frame) : new Float32Array(frame);
    const [gain, offset] = output === "rgb" ? [1, 0] : [127.5, 127.5];
    return (pixel) => {
      const at = 3 * pixel;
      for (let axis = 0; axis < 3; axis++) color[axis] = gain * values[at + axis] + offset;
      return values[at] || values[at + 1] || values[at + 2] ? color : BLACK;
    };
  }
  if (output === "instance" || output === "semantic") {
    const ids = new Uint32Array(frame), table = about.labelColors;
    return (pixel) => (ids[pixel] === NO_HIT ? BLACK : table[ids[pixel] % table.length]);
  }
  const distances = new Float32Array(frame), table = about.distanceColors, [near, far] = about.limits;
  const steps = (table.length - 1) / Math.log(far / near);
  return (pixel) => {
    if (distances[pixel] === Infinity) return BLACK;
    const metres = Math.min(Math.max(distances[pixel], near), far);
    return table[Math.round(steps * Math.log(metres / near))];
  };
}

/** The names and colours of the classes in a `semantic` frame, the largest first. */
export function classLegend({ classNames, labelColors }, frame) {
  const areas = new Map();
  for (const id of new Uint32Array(frame)) if (id !== NO_HIT) areas.set(id, (areas.get(id) ?? 0) + 1);
  const classes = [...areas].sort((a, b) => b[1] - a[1]).slice(0, MAX_CLASSES)
    .map(([id]) => [classNames[id] ?? id, labelColors[id % labelColors.length]]);
  return { classes, unlisted: areas.size - classes.length };
}

export function paint(image, about, output, frame) {
  const colorOf = colorsOf(about, output, frame), { data } = image;
  for (let at = 0; at < data.length; at += 4) {
    const color = colorOf(at / 4);
    data[at] = color[0];
    data[at + 1] = color[1];
    data[at + 2] = color[2];
    data[at + 3] = 255;
  }
}
