// Encodes a level as a URL fragment: `#level1=`, then its text, deflated, in URL-safe base64.
//
// The 1 is the format's version. Deflate's checksum tells when a link was cut short or altered.

const PREFIX = "#level1=";
/** In characters. Browsers accept longer URLs, but few places where a link is posted do. */
const MAX_LINK_LENGTH = 32_000;
/** In bytes: twice the text of a level of the largest size. */
const MAX_LEVEL_BYTES = 2 << 20;

/**
 * @param {string} text
 * @returns {Promise<string>} the fragment, with its `#`
 * @throws {Error} with a message for the user, if the level is too large
 */
export async function toFragment(text) {
  const plain = new Blob([text]);
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  const fragment = PREFIX + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (plain.size > MAX_LEVEL_BYTES || fragment.length > MAX_LINK_LENGTH) {
    throw new Error("This level is too large for a link. Copy its text into a file instead.");
  }
  return fragment;
}

/**
 * @param {string} fragment with its `#`
 * @returns {Promise<string>} the level's text
 * @throws {Error} with a message for the user
 */
export async function fromFragment(fragment) {
  if (!fragment.startsWith(PREFIX) && /^#level\d+=/.test(fragment)) {
    throw new Error("This link was made by a newer snap8.");
  }
  const text = fragment.length > MAX_LINK_LENGTH ? null : await unpack(fragment).catch(() => {
    throw new Error("This link is damaged: part of it may have been cut off. Ask for it again.");
  });
  if (text === null) throw new Error("This link is too large to open.");
  return text;
}

/**
 * @param {string} fragment
 * @returns {Promise<string | null>} null as soon as the text proves too large
 */
async function unpack(fragment) {
  if (!fragment.startsWith(PREFIX)) throw new Error("not a level");
  const base64 = fragment.slice(PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
  const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const reader = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks = [];
  let size = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > MAX_LEVEL_BYTES) return null;
    chunks.push(read.value);
  }
  return new Blob(chunks).text();
}
