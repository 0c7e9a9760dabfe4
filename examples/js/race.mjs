// Plays a race between two bots, and then simulates many. docs/javascript.md says how to run it.
import { Bot, simulate, ZBot } from "glowgrid";

const game = ZBot.random(1, { size: 8, shade: 4 });
const bots = [new Bot("hard", 1), new Bot("greedy", 2)];
while (!game.over) game.play(await bots[game.toMove].choose(game));
console.log(game.dumps());
console.log(`hard ${game.scores[0]}, greedy ${game.scores[1]}`);

const { wins, games } = await simulate(new ZBot(), 10_000, { seed: 1 });
console.log(`red wins ${wins[0]} of ${games} random games`);
