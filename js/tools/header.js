// Asks clang what a header declares, and how WebAssembly lays it out.
import { execFileSync } from "node:child_process";

const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);
const isOurs = ({ name = "" }) => /^gg_/i.test(name);
const typed = ({ name, type }) => ({ name, type: type.qualType });

/** Gives `constants` by name, `structs` with their sizes and offsets, and `functions`. */
export function readHeader(header, includeFolder) {
  function clang(source, ...flags) {
    const input = `#include "${header}"\n${source}`;
    const options = ["--target=wasm32-wasi", `-I${includeFolder}`, ...flags, "-xc", "-"];
    return execFileSync("clang", options, { input, encoding: "utf8", maxBuffer: Infinity });
  }
  const parse = (source) => JSON.parse(clang(source, "-fsyntax-only", "-Xclang", "-ast-dump=json"));

  /** The syntax tree has the value of each enumerator, so this makes one of each expression. */
  function evaluate(expressions) {
    const probes = expressions.map((expression, index) => `probe_${index} = ${expression}`);
    const enumerators = parse(`enum : long long { ${probes} };`).inner.at(-1).inner;
    const valueIn = (node) => node.value ?? valueIn(node.inner[0]);
    return new Map(expressions.map((each, index) => [each, Number(valueIn(enumerators[index]))]));
  }

  const unit = parse("");
  const enumerators = children(unit, "EnumDecl").flatMap((node) => node.inner.filter(isOurs));
  const numericMacros = clang("", "-E", "-dM").match(/(?<=^#define )GG_\w+(?= [^"\n]+$)/gm);
  const constants = [...enumerators.map(({ name }) => name), ...numericMacros];
  const structs = children(unit, "RecordDecl")
    .filter((node) => isOurs(node) && node.completeDefinition)
    .map((node) => ({ name: node.name, fields: children(node, "FieldDecl").map(typed) }));
  const functions = children(unit, "FunctionDecl")
    .filter(isOurs)
    .map((node) => ({
      name: node.name,
      result: node.type.qualType.split("(")[0].trim(),
      parameters: children(node, "ParmVarDecl").map(typed),
    }));

  const sizeOf = (struct) => `sizeof(${struct.name})`;
  const offsetOf = (struct, field) => `offsetof(${struct.name}, ${field.name})`;
  const values = evaluate([
    ...constants,
    ...structs.map(sizeOf),
    ...structs.flatMap((struct) => struct.fields.map((field) => offsetOf(struct, field))),
  ]);
  for (const struct of structs) {
    struct.size = values.get(sizeOf(struct));
    for (const field of struct.fields) field.offset = values.get(offsetOf(struct, field));
  }
  return { constants: constants.map((name) => [name, values.get(name)]), structs, functions };
}
