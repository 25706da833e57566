// Loaded into every JavaScript program, to make its random numbers the same in every run.
let state = 0x9e3779b9 + Number(process.env.GRADER_SALT ?? 0) * 7919;

Math.random = () => {
  state = (state + 0x9e3779b9) | 0;
  let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
  return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
};
