import assert from "node:assert/strict";
import test from "node:test";
import { square } from "../p.js";

test("in a module", () => assert.equal(square(7), 49));
