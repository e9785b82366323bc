// Fetches the site's own files: the wasm, and the parts of an exported page.

/** @param {string} name */
export async function fetchBytes(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}
