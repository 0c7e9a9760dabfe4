import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { test } from "node:test";
import * as gg from "glowgrid";

const race = () => gg.ZBot.random(1, { size: 8, shade: 3 });
const stillOf = (game) => new gg.Screen(game).draw().data;

test("presses steer, once a person is asked", () => {
  const game = race();
  const screen = new gg.Screen(game);
  assert.deepEqual([screen.press("main"), screen.cursor], [null, null]);
  screen.ask();
  assert.deepEqual([screen.press("up"), screen.press("right")], [null, null]);
  assert.equal(game.actionName(screen.cursor), "NE");
  assert.equal(game.actionName(screen.press("main")), "NE");
});

test("a touch picks a square, and an illegal one is refused with a cross", () => {
  const game = new gg.ZBot({ size: 8, shade: 3 });
  const screen = new gg.Screen(game);
  screen.ask();
  game.play(screen.touch(3, 0));
  assert.deepEqual(game.points, ["b8"]);
  screen.ask();
  assert.deepEqual([screen.touch(-1, 0), screen.draw(0).animating], [null, false]);
  assert.deepEqual([screen.touch(2, 1), screen.draw(0).animating], [null, true]);
});

test("in Maze a tap raises, a hold lowers, and the main button grips", () => {
  const game = new gg.Maze({ players: 3 });
  const screen = new gg.Screen(game, { size: 5 });
  screen.ask(0);
  assert.equal(game.actionName(screen.touch(1, 0)), "b5+");
  screen.ask(1);
  assert.equal(game.actionName(screen.touch(1, 4, { hold: true })), "b1-");
  screen.ask(2);
  screen.press("main");
  assert.ok(screen.gripped);
});

test("a move is animated, and says how long each frame holds", () => {
  const game = race();
  const screen = new gg.Screen(game);
  game.play(game.legalActions()[0]);
  let [now, frames] = [Date.UTC(2030, 0), 0];
  for (let frame = screen.draw(now); frame.animating; frame = screen.draw(now)) {
    now += frame.wait;
    frames += 1;
  }
  assert.ok(frames > 10 && frames < 100, `${frames} frames`);
  assert.deepEqual(screen.draw().data, stillOf(game));
  assert.equal(screen.draw().wait, null);
  assert.equal(new gg.Screen(game).draw(now).animating, false);
});

test("it follows an undo, even if another move took the place", () => {
  const game = race();
  const screen = new gg.Screen(game);
  const [first, ...others] = game.legalActions();
  game.play(first);
  const before = screen.draw().data;
  game.undo();
  game.play(others.at(-1));
  assert.notDeepEqual(screen.draw().data, before);
  assert.deepEqual(screen.draw().data, stillOf(game));
});

test("advice and ready players show", async () => {
  const [zbot, maze] = [race(), new gg.Maze()];
  const { action, line } = await gg.hint(zbot, { bot: "search:100" });
  for (const [game, mark] of [
    [zbot, (screen) => screen.advise(action, line)],
    [maze, (screen) => screen.advise("b2+")],
    [maze, (screen) => screen.markReady(2)],
  ]) {
    const screen = new gg.Screen(game);
    mark(screen);
    assert.notDeepEqual(screen.draw().data, stillOf(game), String(mark));
  }
});

test("advice that cannot be played is refused, and the picture stays", () => {
  const [zbot, maze] = [race(), new gg.Maze()];
  for (const [game, advice] of [
    [zbot, ["p16"]],
    [zbot, ["coast", ["p16"]]],
    [maze, ["b2"]],
  ]) {
    const screen = new gg.Screen(game);
    assert.throws(() => screen.advise(...advice), gg.IllegalMove);
    assert.deepEqual(screen.draw().data, stillOf(game));
  }
});

test("the colours are those of the picture", () => {
  const screen = new gg.Screen(race(), { palette: "colour-blind" });
  const pixels = Buffer.from(screen.draw().data).toString("hex").match(/.{8}/g);
  assert.equal(screen.colours.length, 2);
  assert.ok(pixels.includes(`${screen.colours[0].slice(1)}ff`));
});

test("a board must fit the panel", () => {
  assert.throws(() => new gg.Screen(new gg.ZBot(), { size: 8 }), /panel/);
});
