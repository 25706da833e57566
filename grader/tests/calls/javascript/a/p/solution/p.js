class Point {
  #x;
  constructor(x) { this.#x = x; }
  get x() { return this.#x; }
}
function total(items) { return items.reduce((a, b) => a + b); }
const adder = (a) => (b) => a + b;
const large = () => 2n ** 53n + 1n;
function refuse() { throw new TypeError("no"); }
