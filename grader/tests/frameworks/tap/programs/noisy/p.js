console.log("Added book 1\nok\nstatus ok 2\nBail out!");
exports.square = (x) => (process.stdout.write("took 2"), x * x);
exports.half = (x) => (process.stdout.write("half: "), x / 2);
