import assert from "node:assert/strict";
import test from "node:test";
import { half, square } from "../p.js";

test("in a module", () => assert.equal(square(7), 49));
test("another in a module", () => assert.doesNotThrow(() => half()));
