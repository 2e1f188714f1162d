// The exported files. Each is a script, since a page that is opened from file:// can fetch nothing.

export function bytesOf(base64) {
  const text = atob(base64), bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** A Response that holds the part. */
export async function loadPart(name) {
  const script = Object.assign(document.createElement("script"), { src: name });
  await new Promise((resolve) => {
    script.onload = script.onerror = resolve;
    document.head.append(script);
  });
  script.remove();
  if (!script.packed) {
    throw new Error(`The file ${name} is missing or damaged. It belongs beside this page.`);
  }
  const packed = new Blob([bytesOf(script.packed)]).stream();
  return new Response(packed.pipeThrough(new DecompressionStream("gzip")));
}
