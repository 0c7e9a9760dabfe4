// Writes what header.js found as JavaScript with types: a constant, a class or a function for each.

/** What DataView and the typed arrays call each C type. */
const SCALARS = {
  char: "Uint8",
  int8_t: "Int8",
  uint8_t: "Uint8",
  int16_t: "Int16",
  uint16_t: "Uint16",
  int: "Int32",
  int32_t: "Int32",
  gg_status: "Int32",
  unsigned: "Uint32",
  "unsigned int": "Uint32",
  uint32_t: "Uint32",
  size_t: "Uint32",
  uint64_t: "BigUint64",
};

/** The enums that JavaScript spells as words. */
const WORD_LISTS = {
  BOT_KINDS: "GG_BOT_",
  BUTTONS: "GG_PRESS_",
  CLICKS: "GG_CLICKS_",
  CORNERS: "GG_CORNERS_",
  PALETTES: "GG_PALETTE_",
  PHASES: "GG_PHASE_",
  SETUPS: "GG_SETUP_",
};

const PREAMBLE = `import { copyBack, lend, loans, readText, release, wasm } from "./core.js";
import { Struct } from "./struct.js";
`;

/** Takes "const gg_cell *" or "uint16_t[4][75]" apart. `count` is 0 unless it is an array. */
function parseType(type) {
  const lengths = type.match(/(?<=\[)\d+/g) ?? [0];
  return {
    base: type.replace(/const |[*[(].*/g, "").trim(),
    stars: type.includes("(") ? 1 : type.split("*").length - 1,
    count: lengths.reduce((product, length) => product * length, 1),
    isConstant: type.startsWith("const "),
    isCallback: type.includes("("),
  };
}

const numberType = (base) => (SCALARS[base].startsWith("Big") ? "bigint" : "number");

/** A pointer takes an object to copy in and out. One to anything else takes an address. */
function pointerType({ base, stars }, structs) {
  if (stars > 1) return "Uint32Array";
  if (base in SCALARS) return `${SCALARS[base]}Array | null`;
  return structs.has(base) ? `${base} | null` : "number";
}

function pointerAccessor({ name, offset }, type, structs) {
  const target = pointerType(type, structs);
  const [annotation, targets] = type.count ? [`(${target})[]`, "to"] : [target, "[to]"];
  return [
    `/** @param {${annotation}} to */`,
    `set ${name}(to) { this.link(${offset}, ${targets}); }`,
  ];
}

function scalarAccessors({ name, offset }, { base, count }) {
  const kind = SCALARS[base];
  if (count) return [`get ${name}() { return new ${kind}Array(...this.at(${offset}), ${count}); }`];
  const store = `this.view.set${kind}(${offset}, value, true)`;
  const load = `this.view.get${kind}(${offset}, true)`;
  const bytewise = (source) => (kind.endsWith("8") ? source.replace(", true", "") : source);
  return [
    `get ${name}() { return ${bytewise(load)}; }`,
    `set ${name}(value) { ${bytewise(store)}; }`,
  ];
}

function accessors(field, structs) {
  const type = parseType(field.type);
  const isOpaque = !(type.base in SCALARS || structs.has(type.base));
  if (field.name === "reserved" || type.isCallback || isOpaque) return [];
  if (type.stars) return pointerAccessor(field, type, structs);
  if (type.base in SCALARS) return scalarAccessors(field, type);
  const parts = `this.parts(${type.base}, ${field.offset}, ${type.count || 1})`;
  return [`get ${field.name}() { return ${parts}${type.count ? "" : "[0]"}; }`];
}

function structSource({ name, size, fields }, structs) {
  const members = [`static size = ${size};`, ...fields.flatMap((each) => accessors(each, structs))];
  return `export class ${name} extends Struct {\n  ${members.join("\n  ")}\n}`;
}

/** `const` does not cover what a struct points to. */
function isWritable({ base, isConstant }, structs) {
  const fields = structs.get(base)?.fields.map(({ type }) => parseType(type)) ?? [];
  return !isConstant || fields.some((field) => field.stars && !field.isConstant);
}

function functionSource({ name, result, parameters }, structs) {
  const given = parameters.map(({ name, type }) => ({ name, ...parseType(type) }));
  const annotation = (each) => (each.stars ? pointerType(each, structs) : numberType(each.base));
  const tags = given.map((each) => `@param {${annotation(each)}} ${each.name}`);

  // WebAssembly returns a struct through a first argument.
  const out = structs.has(result) ? [{ name: "out", ...parseType(`${result} *`) }] : [];
  const passed = [...out, ...given];
  const lent = passed.filter((each) => each.stars && annotation(each) !== "number");
  const written = lent.filter((each) => isWritable(each, structs));
  const values = passed.map((each) => (lent.includes(each) ? `${each.name}At` : each.name));
  const returned = result === "const char *" ? "readText(result)" : "result";
  const statements = [
    ...out.map(() => `const out = new ${result}();`),
    ...lent.map((each) => `const ${each.name}At = lend(${each.name});`),
    `/** @type {number} */ const result = wasm.${name}(${values});`,
    ...written.map((each) => `copyBack(${each.name}, ${each.name}At);`),
    `return ${out.length ? "out" : returned};`,
  ];
  return `/** ${tags.join(" ")} */
export function ${name}(${given.map((each) => each.name)}) {
  const earlier = loans.length;
  try {
    ${statements.join("\n    ")}
  } finally {
    release(earlier);
  }
}`;
}

/** GG_CORNERS_OPEN and GG_CORNERS_SOLID make CORNERS, which is ["open", "solid"]. */
function wordListSource([list, prefix], constants) {
  const words = [];
  for (const [name, value] of constants) {
    if (!name.startsWith(prefix) || value !== words.length) continue;
    words.push(name.slice(prefix.length).toLowerCase().replaceAll("_", "-"));
  }
  return `export const ${list} = /** @type {const} */ (${JSON.stringify(words)});`;
}

export function bindings({ constants, structs, functions }) {
  const byName = new Map(structs.map((struct) => [struct.name, struct]));
  const declarations = [
    ...constants.map(([name, value]) => `export const ${name} = ${value};`),
    ...Object.entries(WORD_LISTS).map((list) => wordListSource(list, constants)),
    ...structs.map((struct) => structSource(struct, byName)),
    ...functions.map((each) => functionSource(each, byName)),
  ];
  return `${PREAMBLE}${declarations.join("\n")}\n`;
}
