// The view lives after the # of the address, so a reload keeps it and a link shares it.

const WRITE_MS = 350; // Safari allows 100 changes of the address in 30 s

/** Fields are [usual, read]. `read` turns the address's text into a value, or into undefined. */
export const oneOf = (choices, usual = choices[0]) =>
  [usual, (text) => choices.find((choice) => String(choice) === text)];
export const flag = (usual) => oneOf([true, false], usual);
export const number = (usual, low, high) =>
  [usual, (text) => (text && low <= +text && +text <= high ? +text : undefined)];
export const whole = (usual, high = 1e15) =>
  [usual, (text) => (/^\d+$/.test(text) && +text <= high ? +text : undefined)];
export const numbers = (usual, count) => [usual, (text) => {
  const values = text.split(",").map(Number);
  const isSound = values.length === count && values.every((each) => Math.abs(each) < 1e9);
  return isSound ? values : undefined;
}];

const written = (value) =>
  (Array.isArray(value) ? value.map((each) => +each.toFixed(5)).join() : String(value));

/** An object with those fields, read from the address. Setting one writes it there. */
export function addressed(fields) {
  const given = new URLSearchParams(location.hash.slice(1)), values = {};
  for (const [name, [usual, read]] of Object.entries(fields)) {
    values[name] = (given.has(name) ? read(given.get(name)) : undefined) ?? usual;
  }
  let timer = null, last = -Infinity;
  function write() {
    [timer, last] = [null, performance.now()];
    const unusual = Object.entries(values).map(([name, value]) => [name, written(value)])
      .filter(([name, text]) => text !== written(fields[name][0]));
    const hash = String(new URLSearchParams(unusual)).replaceAll("%2C", ",");
    history.replaceState(null, "", hash ? `#${hash}` : location.pathname);
  }
  return new Proxy(values, {
    set(_, name, value) {
      if (written(values[name]) !== written(value)) {
        timer ??= setTimeout(write, last + WRITE_MS - performance.now());
      }
      values[name] = value;
      return true;
    },
  });
}

addEventListener("hashchange", () => location.reload());
