// Runs node:test's files as `node --test` does, each in a process of its own, and reports each test
// as model/suite.rs describes. In those processes, this file is also the runner's reporter.
const assert = require("node:assert");
const { AsyncLocalStorage } = require("node:async_hooks");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
/** @type {any} */
const Module = require("node:module");
const path = require("node:path");
const { pathToFileURL } = require("node:url");

/**
 * A test, a suite or a file. Its id is its parent's, and then the place that declares it.
 * @typedef {{ id: string, name: string, title: string, isSuite: boolean, children: Entry[],
 *   places: Map<string, number>, outcome?: string, isStarted?: boolean, error?: any }} Entry
 */

// A student's code, or a test's mocks, may replace these.
const { writeSync } = fs;
const { stringify } = JSON;
const nextTurn = setImmediate;

const request = fs.readFileSync(0, "utf8");
fs.closeSync(0);
fs.openSync("/dev/null", "r");
const [key, ...wanted] = request.split("\n").filter(Boolean);
const results = fs.openSync(".grader-tests", "a");
const home = path.dirname(__dirname);
const [file] = process.argv.splice(2);
const root = newEntry(file, "", "", true);
/** @type {AsyncLocalStorage<Entry>} */
const enclosing = new AsyncLocalStorage();
/** @type {[string, () => boolean][]} */
const watched = [];
/** @type {string[]} What an ES module of tests imports by name, and the program lacks. */
const missing = [];
let endsRun = false;

/** @type {(id: string, name: string, title: string, isSuite: boolean) => Entry} */
function newEntry(id, name, title, isSuite) {
  return { id, name, title, isSuite, children: [], places: new Map() };
}

/** @type {(inner: string, outer: string) => boolean} */
const liesIn = (inner, outer) => inner === outer || inner.startsWith(`${outer} `);

/** @type {(id: string) => boolean} */
const mustRun = (id) => wanted.length === 0 || wanted.some((it) => liesIn(it, id) || liesIn(id, it));

/** @type {(entry: Entry) => Entry[]} */
const testsIn = (entry) => entry.children.flatMap((it) => [...testsIn(it), ...(it.isSuite ? [] : [it])]);

/** @type {(entry: Entry, outcome: string, error?: any, lead?: string) => void} */
function report(entry, outcome, error, lead = "") {
  Object.assign(entry, { outcome, error });
  const said = String(error?.message ?? error ?? "");
  const kind = outcome === "error" && error?.name ? `${error.name}: ` : "";
  const frames = String(error?.stack ?? "").replace(/\?without=[\w,]+/g, "").split("\n");
  const own = frames.filter((it) => /^\s+at /.test(it) && !/node:|grader_harness|(<anonymous>|index \d+)\)$/.test(it));
  const trace = [said, ...own].join("\n").replaceAll(`${pathToFileURL(home)}/`, "").replaceAll(`${home}/`, "");
  const words = said.replaceAll(`${home}/`, "").replace(/ at grader_harness\S+/, "");
  const message = lead + kind + words.replace(/\s+/g, " ");
  const tampering = watched.filter(([, isIntact]) => !isIntact()).map(([name]) => `replaces ${name}`);
  const record = stringify({ id: entry.id, name: entry.title, outcome, message, trace, tampering, ends_run: endsRun });
  // Half of a surrogate pair is no text.
  writeSync(results, `${key} ${record.replace(/(?<!\\)\\ud[89a-f]\w\w/g, "?")}\n`);
}

/** @type {(error: any) => string} */
const outcomeOf = (error) => (error?.code === "ERR_ASSERTION" ? "failed" : "error");

/**
 * Gives the error to the tests that it kept from running. If there are none, and the entry is no
 * test itself, the last test that passed bears it.
 * @type {(entry: Entry, error: any, lead: string) => void}
 */
function failInside(entry, error, lead) {
  const tests = testsIn(entry);
  const cancelled = tests.filter((it) => !it.outcome || it.error?.failureType === "cancelledByParent");
  const isUnseen = (/** @type {string} */ id) => liesIn(id, entry.id) && ![entry, ...tests].some((it) => it.id === id);
  const costs = [...cancelled, ...wanted.filter(isUnseen).map((id) => newEntry(id, "", "", false))];
  const hasShown = tests.some((it) => it.error === error);
  // What a file's failure to load has kept from running may be wanted in another run.
  if (costs.length === 0 && entry.isSuite && !hasShown && (error !== loadError || wanted.length === 0)) {
    const last = tests.findLast((it) => it.outcome === "passed");
    if (last || wanted.length === 0) costs.push(last ?? newEntry("", "", "", false));
  }
  for (const test of costs) report(test, outcomeOf(error), error, lead);
}

/** @type {(entry: Entry, data: any, hasPassed: boolean) => void} */
function finish(entry, data, hasPassed) {
  const failure = data.details?.error;
  const error = failure?.cause instanceof Object ? failure.cause : failure;
  const isExcused = (data.skip ?? false) !== false || (data.todo ?? false) !== false;
  if (isExcused || hasPassed) {
    if (!entry.isSuite) report(entry, isExcused ? "skipped" : "passed");
  } else if (failure?.failureType === "subtestsFailed") {
    const inner = testsIn(entry).find((it) => it.error);
    if (!entry.isSuite) report(entry, inner?.outcome ?? "failed", inner?.error ?? error, `In \`${inner?.name}\`: `);
  } else {
    if (!entry.isSuite) report(entry, outcomeOf(error), error);
    failInside(entry, error, `In \`${entry.name || file}\`: `);
  }
}

/** @type {any} What kept the file from loading to its end. */
let loadError;

/** @param {AsyncIterable<{ type: string, data: any }>} events */
module.exports = async function* reporter(events) {
  const open = [root];
  for await (const { type, data } of events) {
    if (type === "test:start") {
      const next = open[data.nesting]?.children.find((it) => !it.isStarted && it.name === data.name);
      // What the file did not declare is the runner's word on the file, as when a last hook fails.
      open[data.nesting + 1] = Object.assign(next ?? root, { isStarted: true });
    } else if (type === "test:pass" || type === "test:fail") {
      const entry = open[data.nesting + 1] ?? root;
      finish(entry, data, type === "test:pass");
      open.length = data.nesting + 1;
    } else if (type === "test:diagnostic" && /^(Error|Warning): .*asynchronous activity/.test(data.message)) {
      const passed = testsIn(root).filter((it) => it.outcome === "passed");
      const blamed = passed.find((it) => data.message.includes(`Test "${it.name}"`)) ?? passed.at(-1);
      if (blamed) report(blamed, "error", data.message);
    }
  }
  if (loadError) failInside(root, loadError, "While the test file was loaded: ");
  yield "";
};

/** Nothing is left to wait for. The runner would cancel the later tests too, so they go to another run. */
function failWaitingTest() {
  const tests = testsIn(root);
  const waiting = tests.find((it) => !it.outcome);
  if (!waiting) return;
  endsRun = true;
  const why = "It waits for a promise that is never settled, or for a callback that is never called.";
  failInside(waiting, why, "");
  for (const test of tests.filter((it) => liesIn(waiting.id, it.id))) report(test, "failed", why);
  process.exit(0);
}

/** The line and the column of the call that declares a test. */
function placeOfCall() {
  const frames = String(new Error().stack).split("\n").slice(1);
  return frames.find((it) => !it.includes("grader_harness"))?.match(/(\d+:\d+)\)?$/)?.[1] ?? "";
}

/**
 * Wraps one of the runner's functions, to leave out the tests that were not asked for.
 * @type {(real: Function, isSuite: boolean, owner?: Entry) => any}
 */
function declaring(real, isSuite, owner) {
  return (/** @type {any[]} */ ...parts) => {
    const parent = owner ?? enclosing.getStore() ?? root;
    const place = placeOfCall();
    const times = (parent.places.get(place) ?? 0) + 1;
    parent.places.set(place, times);
    const id = `${parent.id} ${place}#${times}`;
    if (!mustRun(id)) return Promise.resolve();

    const body = parts.find((it) => typeof it === "function");
    const name = (typeof parts[0] === "string" && parts[0]) || body?.name || "<anonymous>";
    const entry = newEntry(id, name, parent.title ? `${parent.title} > ${name}` : name, isSuite);
    parent.children.push(entry);
    /** @type {(this: any, ...given: any[]) => any} */
    const inside = function (...given) {
      // No `assert.throws` may take that for an answer.
      const lacked = !isSuite && missing.find((it) => new RegExp(`[^.\\w]${it}\\(`).test(body));
      if (lacked) throw new ReferenceError(`it uses \`${lacked}\`, which the program does not export.`);
      const [context] = given;
      if (context?.test) context.test = declaring(context.test.bind(context), false, entry);
      return enclosing.run(entry, () => body.apply(this, given));
    };
    // The runner tells a test that takes a callback by its length.
    Object.defineProperties(inside, { length: { value: body?.length }, name: { value: body?.name } });
    return real(...parts.map((it) => (it === body && body ? inside : it)));
  };
}

function wrappedRunner() {
  /** @type {any} */
  const real = require("node:test");
  const wrap = (/** @type {any} */ declare, isSuite = false) => {
    const variants = ["skip", "todo", "only"].map((it) => [it, declaring(declare[it], isSuite)]);
    return Object.assign(declaring(declare, isSuite), declare, Object.fromEntries(variants));
  };
  const [test, suite] = [wrap(real), wrap(real.describe, true)];
  // The earlier tests' results are then written, even if the next test never ends.
  real.beforeEach(() => new Promise((resolve) => nextTurn(resolve)));
  return Object.assign(test, { test, it: test, suite, describe: suite });
}

/**
 * Gives the tests the wrapped runner. A file that is not where they look for it, as in
 * `../src/sum.js`, is looked for among the student's.
 * @param {any} runner
 */
function redirectImports(runner) {
  const load = Module._load;
  Module._load = (/** @type {string} */ name, /** @type {any} */ parent, /** @type {boolean} */ isMain) => {
    if (name === "node:test") return runner;
    const finds = (/** @type {string} */ it) => Module._findPath(it, [parent?.path ?? home]);
    const own = path.join(home, path.basename(name));
    return load(name.startsWith(".") && !finds(name) && finds(own) ? own : name, parent, isMain);
  };
  const asModule = (/** @type {string} */ code) => `data:text/javascript,${encodeURIComponent(code)}`;
  const exported = asModule(`import { createRequire } from "node:module";
    const runner = createRequire(${stringify(__filename)})("node:test");
    export default runner;
    export const { ${Object.keys(runner)} } = runner;`);
  Module.register(
    asModule(`export async function resolve(name, context, next) {
      if (name === "node:test") return { url: ${stringify(exported)}, shortCircuit: true };
      const own = ${stringify(`${pathToFileURL(home)}/`)} + name.split("/").at(-1);
      return next(name, context).catch((error) => (name.startsWith(".") ? next(own, context) : Promise.reject(error)));
    }
    export async function load(url, context, next) {
      const [loaded, names] = [await next(url, context), url.split("?without=")[1]];
      if (!names) return loaded;
      const name = new RegExp("(?<=[{,]\\\\s*)(" + names.replaceAll(",", "|") + ")\\\\s*(,|(?=}))", "g");
      const without = (clause) => clause.replace(name, (it) => it.replace(/\\S/g, " "));
      return { ...loaded, source: String(loaded.source).replace(/\\bimport[\\s\\w,]*{[^}]*}/g, without) };
    }`),
  );
}

/** @type {(label: string, holder: any, names?: string[]) => void} */
function watch(label, holder, names = Object.keys(holder)) {
  for (const name of names) {
    const original = holder[name];
    watched.push([`${label}.${name}`, () => holder[name] === original]);
  }
}

function runFile() {
  process.once("beforeExit", failWaitingTest);
  const runner = wrappedRunner();
  redirectImports(runner);
  watch("assert", assert);
  watch("assert.strict", assert.strict);
  watch("node:test", runner);
  watch("require.cache", require.cache, ["assert", "assert/strict"]);
  loadFile();
}

/** An import that the program cannot give is found before any code runs. The file is then loaded without it. */
function loadFile() {
  const query = missing.length > 0 ? `?without=${missing}` : "";
  import(pathToFileURL(path.join(home, file)).href + query).catch((error) => {
    const name = /^The requested module '\..*' does not provide an export named '(\w+)'/.exec(error?.message)?.[1];
    if (name && !missing.includes(name)) {
      missing.push(name);
      loadFile();
    } else {
      loadError = error;
    }
  });
}

function runEachFile() {
  const listed = fs.readFileSync(path.join(__dirname, "tests.txt"), "utf8").split("\n");
  for (const name of listed.filter((it) => /\.[cm]?js$/.test(it) && mustRun(it))) {
    const words = [...process.execArgv, `--test-reporter=${__filename}`, __filename, name];
    // Node's own pipes are sockets, which a confined program cannot shut.
    const input = fs.openSync(".grader-request", "w+");
    fs.unlinkSync(".grader-request");
    writeSync(input, request, 0);
    const { status, signal, error } = spawnSync(process.execPath, words, { stdio: [input, 1, 2] });
    if (error) throw error;
    if (signal) process.kill(process.pid, signal);
    // 1 is for a test that failed.
    if (status !== 0 && status !== 1) process.exit(status ?? 1);
  }
}

if (file) runFile();
else runEachFile();
