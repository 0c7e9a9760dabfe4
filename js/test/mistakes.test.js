// Bad input gets a clear error, and harms nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as gg from "glowgrid";

const race = () => gg.ZBot.random(1, { size: 6, shade: 2 });
const ODD_VALUES = [-1, 0.5, 2 ** 32 + 2, NaN, Infinity, -1n, 2n ** 64n, null, "2", "", {}, [[]]];

test("errors have the core's messages", async () => {
  assert.throws(() => new gg.ZBot({ size: 3 }), /^RangeError: width and height are each 4 to 16/);
  assert.throws(() => new gg.Maze({ players: 5 }), /Maze takes 2 to 4/);
  assert.throws(() => new gg.ZBot().play("NE"), gg.IllegalMove);
  assert.throws(() => new gg.ZBot().preview("NE"), gg.IllegalMove);
  assert.throws(() => new gg.Maze({ players: 2, guard: true }).play(["b2+", "c3+"]), /the centre/);
  assert.throws(
    () => gg.loads(`${race().dumps()}\nnonsense\n`),
    (error) => {
      return error instanceof gg.RecordError && error.message.startsWith(`line ${error.line}: `);
    },
  );
  await assert.rejects(gg.solve(gg.ZBot.random(1, { players: 3 })), /between two players/);
});

test("a mistake is named", async () => {
  assert.throws(() => new gg.ZBot({ idle_limit: 5 }), /no option "idle_limit".*idleLimit/);
  assert.throws(() => new gg.ZBot().undo(), /no move to undo/);
  assert.throws(() => new gg.Bot("best"), /choose from beginner/);
  assert.throws(() => gg.ZBot.prototype.play.call(new gg.Maze(), 0), /zbot, not maze/);
  await assert.rejects(new gg.Bot("greedy").choose(new gg.Maze()), /player must be/);
  await assert.rejects(new gg.Bot("greedy").choose(race(), 1), /player 0 is to move/);
  await assert.rejects(gg.hint(race(), { bot: "quick" }), /gives no hints/);
  assert.throws(() => gg.ZBot.random(1, 4), /options must be an object/);
  assert.throws(() => race().preview("a1"), /only a steer/);
  await assert.rejects(gg.solve(new gg.ZBot()), /shading must be done/);
  await assert.rejects(gg.solve(race(), { memory: 2 ** 32 }), /memory must be/);
  await assert.rejects(gg.simulate(race(), 2, { firstGame: 2n ** 64n - 1n }), /last game/);
  await assert.rejects(gg.solve(new gg.Maze()), /zbot, not maze/);
  await assert.rejects(gg.simulate(new gg.Maze(), 1, { bots: ["easy", "hard"] }), /fill 4 seats/);
});

test("no odd value is wrapped round or coerced", async () => {
  const [zbot, maze] = [race(), new gg.Maze({ players: 2 })];
  const before = [zbot.dumps(), maze.dumps()];
  const options = (names, use) => names.map((name) => (value) => use({ [name]: value }));
  const uses = [
    ...options(["players", "size", "shade", "corners", "idleLimit"], (odd) => new gg.ZBot(odd)),
    ...options(["players", "clicks", "roundLimit", "guard"], (odd) => new gg.Maze(odd)),
    ...options(["bots", "rotate", "setup", "progress"], (odd) => gg.simulate(zbot, 1, odd)),
    ...options(["size", "palette"], (odd) => new gg.Screen(zbot, odd)),
    (value) => new gg.Screen(value),
    (value) => new gg.Screen(maze).ask(value),
    (value) => new gg.Screen(maze).press(value),
    (value) => new gg.Screen(maze).markReady(value),
    (value) => new gg.Screen(maze).advise(value),
    (value) => new gg.Screen(zbot).advise("N", [value]),
    (value) => zbot.play(value),
    (value) => zbot.preview(value),
    (value) => zbot.legalActions(value),
    (value) => maze.play(value),
    (value) => maze.play([0, value]),
    (value) => maze.legalActions(value),
    (value) => gg.loads(value),
    (value) => new gg.Bot(value),
    (value) => new gg.Bot("random").choose(value),
    (value) => gg.hint(value),
    (value) => gg.simulate(value, 1),
  ];
  const isOurs = (error) =>
    [TypeError, RangeError, gg.IllegalMove, gg.RecordError].includes(error.constructor) &&
    !/Cannot |is not a function/.test(error.message);
  for (const use of uses) {
    for (const value of ODD_VALUES) {
      await assert.rejects(async () => use(value), isOurs, `${use} took ${String(value)}`);
    }
  }
  for (const seed of [-1, 0.5, 2 ** 53, -1n, 2n ** 64n, "1", null]) {
    assert.throws(() => gg.ZBot.random(seed), /seed must be/);
  }
  assert.deepEqual([zbot.dumps(), maze.dumps()], before);
});

test("a game shares nothing with its copies or with what it returned", () => {
  const game = new gg.Maze({ players: 2 });
  const step = [0, 2];
  game.play(step);
  const [twin, before] = [game.copy(), game.dumps()];
  step.fill(99);
  game.history[0].fill(99);
  game.heights[0].fill(99);
  twin.undo().fill(99);
  twin.play([4, 6]);
  assert.equal(game.dumps(), before);
  assert.deepEqual(game.heights, gg.loads(before).heights);
});

test("a bot answers for the position that it was asked about", async () => {
  const game = race();
  const expected = await new gg.Bot("greedy", 1).choose(game);
  const answer = new gg.Bot("greedy", 1).choose(game);
  while (game.history.length) game.undo();
  assert.equal(await answer, expected);
});

test("progress may use the package, and what it throws ends the run", async () => {
  const { digest } = await gg.simulate(new gg.Maze(), 100, { seed: 1 });
  let inner;
  const progress = () => {
    inner = gg.simulate(gg.loads(new gg.Maze().dumps()), 100, { seed: 1 });
    throw new Error("enough");
  };
  await assert.rejects(gg.simulate(new gg.ZBot(), 1e12, { progress }), /enough/);
  assert.equal((await inner).digest, digest);
});

test("the solver says when it ran out of time", async () => {
  const found = await gg.solve(gg.ZBot.random(1), { seconds: 0 });
  assert.deepEqual([found.lead, found.proven, found.unfinished], [null, false, "time"]);
});

test("bots that together need more than 4 GiB give their memory back", async () => {
  const game = race();
  for (let index = 0; index < 80; index += 1) {
    const action = await new gg.Bot(`search:${1_000_000 + index}~1`).choose(game);
    assert.ok(game.legalActions().includes(action));
  }
});
