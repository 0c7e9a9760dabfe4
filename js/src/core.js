// The WebAssembly module. Only this file touches its memory.
import { MODULE, TABLES } from "./files.js";
import { Struct } from "./struct.js";

/** @import { Pointee } from "./struct.js" */

/** @param {typeof MODULE} file */
async function read({ url, size, integrity }) {
  try {
    const bytes = url.protocol === "file:" ? await readFile(url) : await download(url, integrity);
    if (bytes.length !== size) throw new Error(`it has ${bytes.length} bytes, not ${size}`);
    return bytes;
  } catch (cause) {
    throw new Error(`glowgrid could not load ${url}: ${cause}`, { cause });
  }
}

/** @param {URL} url @returns {Promise<Uint8Array<ArrayBuffer>>} */
async function readFile(url) {
  // @ts-expect-error: Node's types are not installed
  return (await import(/* webpackIgnore: true */ "node:fs/promises")).readFile(url);
}

/** The hash refuses an error page, and a cached file of another release.
 * @param {URL} url @param {string} integrity */
async function download(url, integrity) {
  const response = await fetch(url, { integrity });
  return new Uint8Array(await response.arrayBuffer());
}

/** `progress` serves the run that is going on. It must not throw. */
export const host = { progress: (/** @type {number} */ _games) => 0 };

const env = {
  milliseconds: () => performance.now(),
  /** @param {number} _context @param {bigint} games */
  progress: (_context, games) => host.progress(Number(games)),
};

/** @type {Record<string, any>} */
export const wasm = (await WebAssembly.instantiate(await read(MODULE), { env })).instance.exports;
wasm._initialize();

function viewsOfMemory() {
  const { buffer } = wasm.memory;
  return { 1: new Uint8Array(buffer), 2: new Uint16Array(buffer), 4: new Uint32Array(buffer) };
}

let views = viewsOfMemory();

/** The memory, in units of so many bytes. Views become empty when it grows. */
function heap(unit = 1) {
  if (!views[1].length) views = viewsOfMemory();
  return views[/** @type {1} */ (unit)];
}

/** @param {number} size */
export function allocate(size) {
  const address = size < 2 ** 32 ? wasm.malloc(size) >>> 0 : 0;
  if (!address) throw new RangeError(`out of memory: there is no room for ${size} bytes`);
  return address;
}

/** @type {number[]} The addresses of what the calls in progress have lent, the newest last. */
export const loans = [];

/** Copies an object into the module, with all that it points to, and gives its address.
 * @param {Pointee | null} pointee @returns {number} */
export function lend(pointee) {
  if (!pointee) return 0;
  if (pointee instanceof Struct) {
    for (const [offset, target] of pointee.links)
      pointee.view.setUint32(offset, lend(target), true);
    return lend(pointee.bytes);
  }
  const unit = pointee.BYTES_PER_ELEMENT;
  const address = allocate(pointee.length * unit);
  loans.push(address);
  heap(unit).set(pointee, address / unit);
  return address;
}

/** Gives an object what C wrote to its copy.
 * @param {Pointee | null} pointee @param {number} address */
export function copyBack(pointee, address) {
  if (pointee instanceof Struct) {
    for (const [offset, target] of pointee.links) {
      copyBack(target, pointee.view.getUint32(offset, true));
    }
    copyBack(pointee.bytes, address);
  } else if (pointee) {
    const unit = pointee.BYTES_PER_ELEMENT;
    pointee.set(heap(unit).subarray(address / unit, address / unit + pointee.length));
  }
}

/** Frees all but the oldest loans. Each call ends so, and nobody else has to free anything.
 * @param {number} kept */
export function release(kept) {
  while (loans.length > kept) wasm.free(loans.pop());
}

const decoder = new TextDecoder();

/** @param {number} address */
export function readText(address) {
  return decoder.decode(heap().subarray(address, heap().indexOf(0, address)));
}

/** @type {Map<string, Promise<void>>} */
const loadedTables = new Map();

/** Puts a bot's tables where the C code looks for them. After a failure it tries again next time.
 * @param {keyof typeof TABLES} name */
export async function loadTables(name) {
  if (!loadedTables.has(name)) {
    const loading = read(TABLES[name]).then((bytes) => heap().set(bytes, wasm[name].value));
    loading.catch(() => loadedTables.delete(name));
    loadedTables.set(name, loading);
  }
  await loadedTables.get(name);
}
