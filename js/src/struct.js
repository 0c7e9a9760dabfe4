/** @typedef {Struct | Uint8Array | Uint16Array | Uint32Array | Int32Array} Pointee */

const POINTER_BYTES = 4;

/** A C struct in JavaScript's own memory, which is lent to the module for each call. */
export class Struct {
  static size = 0;

  /** @type {[offset: number, target: Pointee | null][]} What its pointers point to. */
  links = [];

  /** @param {Uint8Array} [bytes] */
  constructor(bytes) {
    this.bytes = bytes ?? new Uint8Array(new.target.size);
    this.view = new DataView(this.bytes.buffer, this.bytes.byteOffset);
  }

  /** @returns {this} */
  copy() {
    return Reflect.construct(this.constructor, [this.bytes.slice()]);
  }

  /** @param {number} offset @returns {[ArrayBufferLike, number]} */
  at(offset) {
    return [this.bytes.buffer, this.bytes.byteOffset + offset];
  }

  /**
   * An array of structs inside this one.
   * @template {Struct} Part
   * @param {{size: number, new (bytes: Uint8Array): Part}} Type
   * @param {number} offset
   * @param {number} count
   */
  parts(Type, offset, count) {
    const starts = Array.from({ length: count }, (_, index) => offset + index * Type.size);
    return starts.map((start) => new Type(this.bytes.subarray(start, start + Type.size)));
  }

  /** @param {number} offset @param {(Pointee | null)[]} targets */
  link(offset, targets) {
    for (const [index, target] of targets.entries()) {
      this.links.push([offset + index * POINTER_BYTES, target]);
    }
  }
}
