// Loaded into every JavaScript program, to make its random numbers repeat and to note how it ends.
let state = 0x9e3779b9 + Number(process.env.GRADER_SALT ?? 0) * 7919;

Math.random = () => {
  state = (state + 0x9e3779b9) | 0;
  let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
};

// A program may print an error that it has caught, and then exit with the status of a crash.
const notes = `${process.env.HOME}/.grader-notes`;
let hasCrashed = false;
process.on("uncaughtExceptionMonitor", () => {
  hasCrashed ||= process.listenerCount("uncaughtException") === 0;
});
process.on("exit", (status) => {
  if (status !== 0 && !hasCrashed) require("node:fs").appendFileSync(notes, "own-exit\n");
});
