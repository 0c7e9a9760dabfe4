// Prints the CPU seconds of one call of a feature. bench_javascript.py has the same ones in Python.
import process from "node:process";
import * as gg from "../js/dist/index.js";

const [feature, record, setting, seconds] = process.argv.slice(2);
const game = gg.loads(record);
const { history } = game;
const start = game.copy();
for (const _ of history) start.undo();
const screen = feature === "draw" && new gg.Screen(game, { size: Number(setting) });

const FEATURES = {
  play() {
    const played = start.copy();
    for (const step of history) played.play(step);
  },
  legal: () => game.legalActions(0),
  preview: () => game.preview("NE"),
  loads: () => gg.loads(record),
  dumps: () => game.dumps(),
  draw: () => screen.draw(),
  choose: () => new gg.Bot(setting, 1).choose(game, 0),
  hint: () => gg.hint(game, { bot: setting }),
  solve: () => gg.solve(game),
  random: () => gg.simulate(game, Number(setting), { seed: 1 }),
  quick: () => gg.simulate(game, Number(setting), { seed: 1, bots: "quick" }),
};

async function timeOf(calls) {
  const began = process.cpuUsage();
  for (let done = 0; done < calls; done += 1) {
    const result = FEATURES[feature]();
    if (result instanceof Promise) await result;
  }
  const { user, system } = process.cpuUsage(began);
  return (user + system) / 1e6;
}

await timeOf(1); // loads the tables
let calls = 1;
while ((await timeOf(calls)) < Number(seconds)) calls *= 2;
console.log(Math.min(await timeOf(calls), await timeOf(calls), await timeOf(calls)) / calls);
