import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

/** What native.py printed. */
export const native = JSON.parse(readFileSync(new URL("native.json", import.meta.url), "utf8"));

export const installed = dirname(createRequire(import.meta.url).resolve("glowgrid"));

/** Another copy of the package, which has loaded no tables, and its folder. */
export async function freshPackage(test) {
  const folder = mkdtempSync(join(tmpdir(), "glowgrid-"));
  test.after(() => rmSync(folder, { recursive: true }));
  cpSync(installed, folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  return { gg: await import(pathToFileURL(join(folder, "index.js"))), folder };
}
