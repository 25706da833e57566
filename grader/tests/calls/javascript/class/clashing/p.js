function Point(x) { this.x = x; }
function total(items) { return parseInt(items[0]) + (items[1] ?? 0); }
let adder = (a) => (b) => a + b;
const large = () => 9007199254740993n;
function refuse() { throw new TypeError("no"); }
const Set = [1], result = 4
total = total([4, 5])
adder = adder(3)
parseInt = parseInt("3")
JSON = String = Map = "mine"
