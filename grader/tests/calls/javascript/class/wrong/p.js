class Point { constructor(x, y) { this.x = y; } }
function totl(items) { return 3; }
const adder = (a) => (b) => a - b;
const large = () => 2 ** 53 + 1;
module.exports = { total };
