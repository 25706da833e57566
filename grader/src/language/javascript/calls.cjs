// Makes one call of a student's function. model/call.rs describes what it reads and prints.
const fs = require("node:fs");
const path = require("node:path");
const url = require("node:url");
const util = require("node:util");

const exit = process.exit.bind(process);
const write = process.stdout.write.bind(process.stdout);

/** @param {string} word @param {string} text */
function record(word, text) {
  write(`\x1e${word} ${text.replaceAll("\n", " ")}\n`);
}

/** Reads no further than the line, since the rest is the call's own input. */
function readLine() {
  const bytes = [];
  const byte = Buffer.alloc(1);
  while (fs.readSync(0, byte) === 1 && byte[0] !== 10) bytes.push(byte[0]);
  return Buffer.from(bytes).toString();
}

/** @param {unknown} value @param {number} depth @returns {string} */
function shown(value, depth = 0) {
  /** @param {Iterable<unknown>} items */
  const all = (items) => Array.from(items, (item) => shown(item, depth + 1)).join(", ");
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "<a function>";
  if (typeof value !== "object" || value === null) return String(value);
  if (depth > 50) return "<too deep>";
  if (Array.isArray(value)) return `[${all(value)}]`;
  if (util.types.isTypedArray(value)) return `[${all(value)}]`;
  if (value instanceof Set) return `new Set([${all(value)}])`;
  if (value instanceof Map) return `new Map([${all(value)}])`;
  if (value instanceof Date || value instanceof RegExp || value instanceof Error) return `<${value}>`;
  const entries = Object.entries(value).map(([key, item]) => {
    return `${/^(\d+|[a-z_]\w*)$/i.test(key) ? key : JSON.stringify(key)}: ${shown(item, depth + 1)}`;
  });
  return `{${entries.join(", ")}}`;
}

/** @param {unknown} error */
function raised(error) {
  const names = [];
  for (let type = Object(error); (type = Object.getPrototypeOf(type)) !== Object.prototype && type; ) {
    names.push(type.constructor.name);
  }
  return `${names.join(" ")}: ${error instanceof Error ? error.message : error}`;
}

/** Runs the file's top-level code, and returns what evaluates code in its scope.
 * @param {boolean} isBare */
async function load(isBare) {
  const found = { evaluate: /** @type {(code: string) => unknown} */ (eval), hasTopLevel: false };
  Object.assign(globalThis, {
    graderIsBare: isBare,
    graderOpen: (/** @type {(code: string) => unknown} */ evaluate) => (found.evaluate = evaluate),
    graderRuns: () => (found.hasTopLevel = !isBare),
    graderValue(/** @type {boolean} */ isNeeded, /** @type {() => unknown} */ value) {
      try {
        return isBare && !isNeeded ? [] : value();
      } catch (error) {
        if (Object(error).code === "MODULE_NOT_FOUND") throw error;
        return [];
      }
    },
  });
  process.exit = () => {
    throw new Error("top-level code called process.exit");
  };
  process.on("uncaughtException", () => {});
  const name = fs.readFileSync(path.join(__dirname, "file.txt"), "utf8");
  const loaded = await import(url.pathToFileURL(path.join(__dirname, "..", name)).href);
  process.exit = exit;
  for (const [key, value] of Object.entries({ ...loaded, ...loaded.default })) {
    if (!(key in globalThis)) Object.assign(globalThis, { [key]: value });
  }
  return found;
}

async function main() {
  const flags = readLine();
  const call = JSON.parse(readLine());
  // Otherwise a pipe that is full would lose what is printed just before the end.
  Object(process.stdout)._handle?.setBlocking(true);
  const { evaluate, hasTopLevel } = await load(flags.includes("b"));
  /** @param {string} word @param {unknown} value */
  const show = (word, value) => record(word, shown(value));
  const begin = () => record("calling", hasTopLevel ? "strict top" : "strict");
  const leaves = call.leaves.map((/** @type {string} */ it) => `graderShow("left", (${it}\n));`);
  const code = `async (graderBegin, graderShow) => { ${call.setup}\n; graderBegin();
    const ${call.result} = await (${call.expression}\n); graderShow("returned", ${call.result});
    ${leaves.join("")} ${call.cleanup}\n }`;
  try {
    await Object(evaluate(code))(begin, show);
  } catch (error) {
    if (!flags.includes("c")) throw error;
    record("raised", raised(error));
  }
}

main().then(
  () => exit(0),
  (error) => {
    process.stderr.write(`${error instanceof Error ? error.stack : `Error: ${shown(error)} was thrown`}\n`);
    exit(1);
  },
);
