exports.square = (x) => x * x;
exports.half = (x) => x / 2;
