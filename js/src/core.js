// The WebAssembly module. Only this file touches its memory.
import { MODULE, TABLES } from "./files.js";
import { Struct } from "./struct.js";

/** @import { Pointee } from "./struct.js" */
/** @typedef {{pointee: Pointee, address: number}} Loan */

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

let heapBytes = new Uint8Array();

/** A view of the memory becomes empty when that grows. */
function heap() {
  if (!heapBytes.length) heapBytes = new Uint8Array(wasm.memory.buffer);
  return heapBytes;
}

/** @param {number} size */
export function allocate(size) {
  const address = size < 2 ** 32 ? wasm.malloc(size) >>> 0 : 0;
  if (!address) throw new RangeError(`out of memory: there is no room for ${size} bytes`);
  return address;
}

/** @param {Pointee} pointee */
function bytesOf(pointee) {
  if (pointee instanceof Struct) return pointee.bytes;
  return new Uint8Array(pointee.buffer, pointee.byteOffset, pointee.byteLength);
}

/** Copies an object into the module, with all that it points to.
 * @param {Pointee | null} pointee @param {Loan[]} loans */
function lend(pointee, loans) {
  if (!pointee) return 0;
  if (pointee instanceof Struct) {
    for (const [offset, target] of pointee.links) {
      pointee.view.setUint32(offset, lend(target, loans), true);
    }
  }
  const bytes = bytesOf(pointee);
  const address = allocate(bytes.length);
  loans.push({ pointee, address });
  heap().set(bytes, address);
  return address;
}

/** @param {Pointee | number | null} pointee @param {Loan[]} loans */
function copyBack(pointee, loans) {
  const loan = loans.find((each) => each.pointee === pointee);
  if (!loan) return;
  const bytes = bytesOf(loan.pointee);
  bytes.set(heap().subarray(loan.address, loan.address + bytes.length));
  if (pointee instanceof Struct) for (const [, target] of pointee.links) copyBack(target, loans);
}

/**
 * Calls a C function. Objects are in the module only meanwhile, so nobody has to free them.
 * @param {Function} exported
 * @param {(Pointee | number | bigint | null)[]} args
 * @param {(Pointee | number | null)[]} written Those of them that it may change.
 * @returns {number}
 */
export function call(exported, args, written) {
  /** @type {Loan[]} */
  const loans = [];
  try {
    const result = exported(
      ...args.map((arg) => (typeof arg === "object" ? lend(arg, loans) : arg)),
    );
    for (const pointee of written) copyBack(pointee, loans);
    return result;
  } finally {
    for (const { address } of loans) wasm.free(address);
  }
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
