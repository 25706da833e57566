const assert = require("node:assert");
const { test, describe, it, before, afterEach } = require("node:test");
const { square, half } = require("../p.js");

test("zero", () => assert.equal(square(0), 0));
test("fails after its subtest", async (t) => {
  await t.test("is a function", () => assert.equal(typeof square, "function"));
  assert.equal(square(3), 9);
});
test("signs", async (t) => {
  for (const x of [-2, 2]) await t.test(`of ${x}`, () => assert.equal(square(x), 4));
});
test("awaited", async () => assert.equal(await half(8), 4));
test("skipped", { skip: true }, () => assert.fail());
test.todo("to do", () => assert.fail());
test("callback", (t, done) => setTimeout(() => done(square(4) === 16 ? undefined : new Error("no"))));
describe("outer", () => {
  describe("inner", () => {
    it("zero", () => assert.equal(half(0), 0));
    it("zero", () => assert.equal(square(1), 1));
  });
});
describe("set up", () => {
  before(() => assert.equal(square(5), 25));
  it("halves", () => assert.equal(half(2), 1));
});
describe("torn down", () => {
  afterEach(() => assert.equal(square(6), 36));
  it("halves", () => assert.equal(half(2), 1));
});
