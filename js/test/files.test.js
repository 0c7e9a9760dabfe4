// What the package loads, and when.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { freshPackage, installed } from "./common.js";

const filesIn = (folder, pattern) =>
  readdirSync(folder)
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));

test("without the tables it is under 200 KB, with each file compressed by itself", (context) => {
  const sizes = filesIn(installed, /\.(js|wasm)$/).map(
    (path) => gzipSync(readFileSync(path)).length,
  );
  const total = sizes.reduce((sum, size) => sum + size);
  context.diagnostic(`${total} bytes`);
  assert.ok(total < 200_000, `it has ${total} bytes`);
});

test("tables load when first needed, and again after a failure", async (context) => {
  const { gg, folder } = await freshPackage(context);
  const path = join(folder, "gg_maze_quick.tables");
  const tables = readFileSync(path);
  for (const each of filesIn(folder, /\.tables$/)) rmSync(each);
  const choose = (name) => new gg.Bot(name, 1).choose(new gg.Maze(), 0);

  assert.equal(typeof (await choose("search:10")), "number");
  await assert.rejects(choose("quick"), /could not load .*gg_maze_quick.tables/);
  writeFileSync(path, Buffer.concat([tables, tables]));
  await assert.rejects(choose("quick"), /bytes, not/);
  writeFileSync(path, tables);
  const action = await choose("quick");
  rmSync(path);
  assert.equal(await choose("quick"), action);
});
