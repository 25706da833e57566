console.log("Added book 1\nnot ok 1 - zero");
exports.square = (x) => (process.stdout.write("took 2"), x * x);
exports.half = (x) => x / 2;
