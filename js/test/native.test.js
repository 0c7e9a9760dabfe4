// The package gives what the native library gives.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as gg from "glowgrid";
import { freshPackage, installed, native } from "./common.js";

function assertHas(object, fields) {
  assert.deepEqual(
    Object.fromEntries(Object.keys(fields).map((key) => [key, object[key]])),
    fields,
  );
}

function assertPosition(game, { facts, legal, previews }) {
  assertHas(game, facts);
  for (const [player, actions] of legal.entries()) {
    assert.deepEqual(game.legalActions(player), actions);
  }
  for (const [steer, move] of previews.entries()) assert.deepEqual(game.preview(steer), move);
}

async function choices(bot, game) {
  if (game.name === "zbot") return bot.choose(game);
  return Promise.all(game.cubes.map((_, player) => bot.choose(game, player)));
}

test("the version and the levels", () => {
  const { version } = JSON.parse(readFileSync(join(installed, "../package.json"), "utf8"));
  assert.deepEqual([gg.VERSION, version], [native.version, native.version]);
  assert.deepEqual(gg.LEVELS, native.levels);
});

test("a seed deals the same race", () => {
  assert.equal(gg.ZBot.random(7, { index: 3, players: 3 }).dumps(), native.dealt);
});

for (const { name, options, history, record, positions } of native.games) {
  test(`a whole game of ${name} ${JSON.stringify(options)}, and back again`, () => {
    const game = name === "zbot" ? new gg.ZBot(options) : new gg.Maze(options);
    for (const [index, step] of history.entries()) {
      assertPosition(game, positions[index]);
      game.play(step);
    }
    assertPosition(game, positions.at(-1));
    assert.equal(game.dumps(), record);

    const loaded = gg.loads(record);
    assert.deepEqual([loaded.history, loaded.options], [history, game.options]);
    for (const [index, step] of [...history.entries()].reverse()) {
      assert.deepEqual(loaded.undo(), step);
      assertPosition(loaded, positions[index]);
    }
  });
}

test("the same names are bots", () => {
  for (const [name, isBot] of native.spellings) {
    if (isBot) assert.equal(new gg.Bot(name, 1).seed, 1);
    else assert.throws(() => new gg.Bot(name), RangeError, name);
  }
});

test("mistakes get the same messages", () => {
  for (const [start, step, message] of native.illegal) {
    assert.throws(
      () => gg.loads(start).play(step),
      (error) => String(error) === message,
      message,
    );
  }
  for (const [text, message] of native.unreadable) {
    assert.throws(
      () => gg.loads(text),
      (error) => String(error) === message,
      message,
    );
  }
});

test("a record may have a byte order mark, and the line ends of Windows", () => {
  assert.equal(gg.loads(`\uFEFF${native.dealt.replaceAll("\n", "\r\n")}`).dumps(), native.dealt);
});

for (const { start, options, rgb } of native.pictures) {
  test(`a picture of ${gg.loads(start).name} at ${options.size}`, () => {
    const { data, width, height } = new gg.Screen(gg.loads(start), options).draw();
    const isAlpha = (_, index) => index % 4 === 3;
    assert.deepEqual([width, height], options.size);
    assert.equal(Buffer.from(data.filter((...place) => !isAlpha(...place))).toString("hex"), rgb);
    assert.deepEqual(new Set(data.filter(isAlpha)), new Set([255]));
  });
}

// Each of the rest has a package of its own, and so fails if it does not load all its tables.

for (const { bot: name, start, record } of native.bots) {
  test(`${name} plays ${gg.loads(start).name}`, async (context) => {
    const { gg } = await freshPackage(context);
    const [game, bot] = [gg.loads(start), new gg.Bot(name, 2n ** 64n - 1n)];
    const steps = gg.loads(record).history.length;
    while (game.history.length < steps) game.play(await choices(bot, game));
    assert.equal(game.dumps(), record);
  });
}

for (const { bot, start, advice } of native.hints) {
  test(`${bot} advises in the ${gg.loads(start).phase} phase`, async (context) => {
    const { gg } = await freshPackage(context);
    const found = await gg.hint(gg.loads(start), { bot, seed: 3 });
    assert.equal(JSON.stringify(found), JSON.stringify(advice)); // so the order counts
  });
}

for (const { start, solution } of native.solutions) {
  test(`the solver proves ${solution.line}`, async (context) => {
    const { gg } = await freshPackage(context);
    assert.equal(JSON.stringify(await gg.solve(gg.loads(start))), JSON.stringify(solution));
  });
}

for (const { start, games, options, totals, byBot } of native.runs) {
  test(`the digest of ${gg.loads(start).name} ${JSON.stringify(options)}`, async (context) => {
    const { gg } = await freshPackage(context);
    const result = await gg.simulate(gg.loads(start), games, { ...options, seed: 4 });
    assertHas(result, { ...totals, digest: BigInt(totals.digest) });
    for (const [index, standing] of byBot.entries()) {
      assert.deepEqual(Object.values(result.byBot[index]), standing);
    }
  });
}
