// Runs before the theme's search worker, and rewrites each query for it. The theme reads a dash as
// "without", and a word as the start of any word: "a" finds everything, and "wire" no "wiring".

const QUERY = 2;
const ENDING = /(?<=\w{3})(ing|ed|es|e|s)$/;

function terms(typed) {
  const { Token, stopWordFilter } = self.lunr;
  const words = (typed.match(/\w+/g) ?? []).filter((word) => stopWordFilter(new Token(word)));
  const isFlag = typed.startsWith("-");
  return words.map((word) => (isFlag ? `+text:${word}` : word.replace(ENDING, "")));
}

addEventListener("message", ({ data: message }) => {
  if (message.type !== QUERY) return;
  message.data = message.data.toLowerCase().split(/\s+/).flatMap(terms).join(" ");
});
