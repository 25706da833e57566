exports.square = (x) => x * x;
exports.half = (x) => (x === 8 ? new Promise(() => {}) : x / 2);
