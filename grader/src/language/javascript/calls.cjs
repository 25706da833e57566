// Makes one call of a student's function. model/call.rs describes what it reads and prints.
const fs = require("node:fs");
const path = require("node:path");
const url = require("node:url");
const util = require("node:util");

// Top-level code may store anything under these names.
const { Array, Buffer, Date, Error, JSON, Map, Object, RegExp, Set, String, process } = globalThis;
const DEEPEST = 50;
const MOST_INSTANCES = 20_000;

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

/** @param {object} value */
const hasPrivateFields = (value) => /this\.#/.test(String(value.constructor));

/** A class's getters stand for its `#private` fields. In the other form they stand for `_private` ones instead.
 * @param {object} value @param {boolean} isOtherForm @returns {[string, unknown][]} */
function fieldsOf(value, isOtherForm) {
  const own = Object.entries(value);
  const type = Object.getPrototypeOf(value);
  if (!type || type === Object.prototype || (own.length > 0 && hasPrivateFields(value) === isOtherForm)) return own;
  const fields = own.filter(([key]) => !key.startsWith("_"));
  for (const [key, { get }] of Object.entries(Object.getOwnPropertyDescriptors(type))) {
    try {
      if (get) fields.push([key, get.call(value)]);
    } catch {
      // Then it is missing.
    }
  }
  return fields.length > 0 ? fields : own;
}

/** @param {unknown} value @param {unknown[]} around @returns {string} */
function shown(value, writer = { isOtherForm: false, instances: 0 }, around = []) {
  /** @param {unknown} item */
  const inner = (item) => shown(item, writer, [...around, value]);
  /** @param {Iterable<unknown>} items */
  const all = (items) => Array.from(items, inner).join(", ");
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "<a function>";
  if (typeof value !== "object" || value === null) return String(value);
  if (around.includes(value)) return "CYCLE";
  if (around.length > DEEPEST) return "<too much>";
  if (Array.isArray(value)) return `[${all(value)}]`;
  if (util.types.isTypedArray(value)) return `[${all(value)}]`;
  if (value instanceof Set) return `new Set([${all(value)}])`;
  if (value instanceof Map) return `new Map([${all(value)}])`;
  if (value instanceof Date) return `new Date(${JSON.stringify(value)})`;
  if (value instanceof RegExp || value instanceof Error) return `<${value}>`;
  // A getter may make a new one each time.
  if (typeof value.constructor === "function" && value.constructor !== Object) writer.instances++;
  if (writer.instances > MOST_INSTANCES) return "<too much>";
  const fields = fieldsOf(value, writer.isOtherForm).map(([key, item]) => {
    const isBare = /^[a-z_]\w*$/i.test(key) || (/^\d+$/.test(key) && !writer.isOtherForm);
    return `${isBare ? key : JSON.stringify(key)}: ${inner(item)}`;
  });
  const isClosed = fields.length === 0 && /#\w/.test(String(value.constructor));
  return isClosed ? `<a ${value.constructor.name}>` : `{${fields.join(", ")}}`;
}

/** Whether an error is the call's own, or comes of a wrong name or of an argument that was left out.
 * @param {unknown} error */
function isSlip(error) {
  if (!(error instanceof Error)) return false;
  const frames = String(error.stack).split("\n").filter((it) => /^\s+at /.test(it));
  const isPrograms = (/** @type {string} */ frame) => !/eval at |grader_harness|node:|<anonymous>\)/.test(frame);
  const isOfName = error.name === "TypeError" && /of undefined|is not (iterable|a function)/.test(error.message);
  return isOfName || error.name === "ReferenceError" || !frames.some(isPrograms);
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
  /** @type {Map<string, {value: unknown, isLost: boolean}>} */
  const kept = new Map();
  Object.assign(globalThis, {
    graderIsBare: isBare,
    graderOpen: (/** @type {(code: string) => unknown} */ evaluate) => (found.evaluate = evaluate),
    graderRuns: () => (found.hasTopLevel = !isBare),
    graderKeep(/** @type {string} */ name, /** @type {() => unknown} */ read, /** @type {boolean} */ isLost) {
      try {
        if (typeof read() === "function" && !kept.get(name)?.isLost) kept.set(name, { value: read(), isLost });
      } catch {
        // It is only now being declared.
      }
    },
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
  for (const [name, { value, isLost }] of kept) {
    const restore = `(graderKept, graderIsLost) => { if (graderIsLost || typeof ${name} !== "function") ${name} = graderKept; }`;
    try {
      Object(found.evaluate(restore))(value, isLost);
    } catch {
      // A constant has not been overwritten.
    }
  }
  for (const [key, value] of Object.entries({ ...loaded, ...loaded.default })) {
    if (!(key in globalThis)) Object.assign(globalThis, { [key]: value });
  }
  return found;
}

/** The library's classes that the call makes, and whose names the program has given to its data.
 * @param {(code: string) => unknown} evaluate @param {string} code */
function hiddenClasses(evaluate, code) {
  const classes = Object.entries({ Array, Date, Error, Map, Object, RegExp, Set, String });
  const isHidden = (/** @type {string} */ name) => evaluate(`typeof ${name}`) !== "function";
  return new Map(classes.filter(([name]) => code.includes(name) && isHidden(name)));
}

async function main() {
  const flags = readLine();
  const call = JSON.parse(readLine());
  // Otherwise a pipe that is full would lose what is printed just before the end.
  Object(process.stdout)._handle?.setBlocking(true);
  const { evaluate, hasTopLevel } = await load(flags.includes("b"));
  /** @param {string} word @param {unknown} value */
  const show = (word, value) => {
    const [usual, other] = [false, true].map((isOtherForm) => shown(value, { isOtherForm, instances: 0 }));
    record(word, usual);
    if (other !== usual) record("written", other);
  };
  const begin = () => record("calling", hasTopLevel ? "strict top" : "strict");
  const leaves = call.leaves.map((/** @type {string} */ it) => `graderShow("left", (${it}\n));`);
  const hidden = hiddenClasses(evaluate, JSON.stringify(call));
  const code = `async (graderBegin, graderShow, ${[...hidden.keys()]}) => { { ${call.setup}\n; graderBegin();
    const ${call.result} = await (${call.expression}\n); graderShow("returned", ${call.result});
    ${leaves.join("")} ${call.cleanup}\n } }`;
  try {
    await Object(evaluate(code))(begin, show, ...hidden.values());
  } catch (error) {
    if (!flags.includes("c")) throw error;
    record("raised", raised(error));
    if (isSlip(error)) record("slip", "");
  }
}

main().then(
  () => exit(0),
  (error) => {
    process.stderr.write(`${error instanceof Error ? error.stack : `Error: ${shown(error)} was thrown`}\n`);
    exit(1);
  },
);
