// Thinks for the bots and for hints, so that the page never waits.

/** @import { Question, Answer } from "./thinker.js" */

const ADVISER = "deep:200ms";

/**
 * @param {Question} question
 * @returns {Promise<Answer>}
 */
async function think({ record, player, level }) {
  // A static import would lose the messages that arrive while the package loads.
  const gg = await import("./dist/index.js");
  const game = gg.loads(record);
  if (level) return { action: await new gg.Bot(level).choose(game, player) };
  if (game instanceof gg.ZBot) return await gg.hint(game, { bot: ADVISER });
  return { action: await new gg.Bot(ADVISER).choose(game, player) };
}

addEventListener("message", async ({ data, ports: [reply] }) => {
  reply.postMessage(await think(data).catch((error) => ({ error: error.message })));
});
