const assert = require("node:assert");
const { test, describe, it } = require("node:test");
const { square, half } = require("../p.js");

test("number #3 \\ # SKIP", () => assert.equal(square(3), 9, "ok 2 - in a message\nok 3"));
test("fails after its subtest", async (t) => {
  await t.test("is a function", () => assert.equal(typeof square, "function"));
  assert.equal(square(3), 9);
});
test("signs", async (t) => {
  for (const x of [-2, 2]) await t.test(`of ${x}`, () => assert.equal(square(x), 4));
});
test("skipped", { skip: true }, () => assert.fail());
test.todo("to do", () => assert.fail());
describe("outer", () => {
  describe("inner", () => it("halves", () => assert.equal(half(2), 1)));
});
