// Builds the package into dist/. Usage: node js/build.js
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import process from "node:process";
import { fileURLToPath } from "node:url";
import { bindings } from "./tools/bindings.js";
import { readHeader } from "./tools/header.js";

const TOOLS = ["--yes", "--package=typescript@7.1.2", "--package=esbuild@0.28.2"];
const NOTICE = "// Made by build.js.\n";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

/** Shows the program's output only if it fails. */
function run(program, ...args) {
  const { status, error, stdout, stderr } = spawnSync(program, args, { encoding: "utf8" });
  if (status === 0) return stdout;
  console.error(error?.message ?? stdout + stderr);
  process.exit(1);
}

/** Each bot's tables, by the name that they have in C. */
function findTables() {
  const tables = new Map();
  for (const game of fs.readdirSync("../csrc/games")) {
    for (const bot of ["quick", "deep"]) {
      const path = `../csrc/games/${game}/bots/${bot}.tables`;
      if (fs.existsSync(path)) tables.set(`gg_${game}_${bot}`, fs.readFileSync(path));
    }
  }
  return tables;
}

/** The linker takes these empty arrays in place of the library's tables. */
function roomForTables(tables) {
  const arrays = [...tables].map(([name, { length }]) => `_Alignas(64) char ${name}[${length}];\n`);
  return NOTICE + arrays.join("");
}

function buildModule(functions, tables) {
  const exports = [...functions, ...tables.keys(), "malloc", "free"].join(";");
  const toolchain = fs.realpathSync("../cmake/toolchains/wasi.cmake");
  const options = [`-DEXPORTS=${exports}`, "-DCMAKE_BUILD_TYPE=Release"];
  fs.writeFileSync("build/tables.c", roomForTables(tables));
  run("cmake", "-B", "build", "-G", "Ninja", "--toolchain", toolchain, ...options);
  run("cmake", "--build", "build");
  return fs.readFileSync("build/glowgrid.wasm");
}

/** Writes a file, and gives the source that describes it. Bundlers know this form of URL. */
function addFile(name, bytes) {
  fs.writeFileSync(`dist/${name}`, bytes);
  const url = `new URL("./${name}", import.meta.url)`;
  const integrity = `sha256-${createHash("sha256").update(bytes).digest("base64")}`;
  return `{ url: ${url}, size: ${bytes.length}, integrity: "${integrity}" }`;
}

function addFiles(module, tables) {
  const rows = [...tables].map(
    ([name, bytes]) => `  ${name}: ${addFile(`${name}.tables`, bytes)},`,
  );
  const moduleRow = `export const MODULE = ${addFile("glowgrid.wasm", module)};`;
  return [moduleRow, "export const TABLES = {", ...rows, "};\n"].join("\n");
}

for (const folder of ["dist", "build/src"]) fs.rmSync(folder, { recursive: true, force: true });
fs.cpSync("src", "build/src", { recursive: true });
fs.cpSync("../LICENSE", "dist/LICENSE");

// Only what the sources call is bound and exported, so the linker drops the rest.
const sources = fs.readdirSync("src").map((name) => fs.readFileSync(`src/${name}`, "utf8"));
const used = new Set(sources.join("").match(/(?<=\bc\.)gg_\w+/g));
const header = readHeader("module.h", "../csrc/include");
const functions = header.functions.filter(({ name }) => used.has(name));
const tables = findTables();
const module = buildModule(
  functions.map(({ name }) => name),
  tables,
);

fs.writeFileSync("build/src/bindings.js", NOTICE + bindings({ ...header, functions }));
fs.writeFileSync("build/src/files.js", NOTICE + addFiles(module, tables));
fs.writeFileSync("build/src/names.js", NOTICE + run("python3", "tools/names.py"));
run("npx", ...TOOLS, "tsc");
const bundling = ["--bundle", "--format=esm", "--external:node:*", "--outdir=dist"];
run("npx", ...TOOLS, "esbuild", "build/src/index.js", ...bundling);
