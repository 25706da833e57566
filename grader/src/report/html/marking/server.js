// Talks to `grader mark`. A change waits in the browser's storage until the server has saved it.

import { drawAnswer } from "./answer.js";
import { drawAll, notify } from "./draw.js";
import { apply, element, field, me, state } from "./state.js";
import { forgetUndoing } from "./undo.js";

/** @import { Decision } from "./state.js" */
/** @typedef {{ problem: string, decision: Decision }} Change */

const REFUSED = 422;
const FORBIDDEN = 403;
/** A change that has waited for this long is sent by any tab, since its own may be closed or cut off. */
const ABANDONED_MS = 3000;
/** Each change has a key of its own: this, a time, a tab and a number. So no tab writes over another's. */
const prefix = `${element("bar").dataset.folder} ${me}`;
const tab = crypto.randomUUID();

let sent = 0;
let version = "";
let isBusy = false;
let isWanted = false;
let failure = "";

/** @param {Change} change */
function keep(change) {
  const key = `${prefix} ${Date.now()} ${tab} ${String(sent++).padStart(9, "0")}`;
  localStorage.setItem(key, JSON.stringify(change));
  return key;
}

// An earlier grader's page kept them all under one key.
JSON.parse(localStorage.getItem(prefix) ?? "[]").forEach(keep);
localStorage.removeItem(prefix);

/** The keys of all tabs' changes, the oldest first. */
const waiting = () => Object.keys(localStorage).filter((key) => key.startsWith(`${prefix} `)).sort();
/** @param {string} key @returns {Change | null} */
const changeAt = (key) => JSON.parse(localStorage.getItem(key) ?? "null");
/** @param {string} key */
const isToSend = (key) => key.includes(tab) || Date.now() - parseInt(key.slice(prefix.length)) > ABANDONED_MS;

/** @param {object} question */
async function ask(question) {
  const response = await fetch("ask", { method: "POST", body: JSON.stringify(question) }).catch(() => null);
  if (!response || response.status === FORBIDDEN) {
    throw new Error("`grader mark` has stopped. Start it again, and open the address that it prints.");
  }
  if (response.status === REFUSED) return { refusal: await response.text() };
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/** Returns the change's key. @param {Change} change */
export function send(change) {
  const key = keep(change);
  if (change.problem === state.problem.name) apply(state.problem, change.decision);
  drawAll();
  drawStatus();
  sync();
  return key;
}

export async function loadAnswer() {
  const [problem, student] = [state.problem.name, state.id];
  const html = student && (await ask({ problem, student }).then((reply) => reply.html, () => null));
  if (problem === state.problem.name && student === state.id) drawAnswer(html);
}

/** Sends what is unsaved, in order, and then fetches whatever has changed, by anyone's hand. */
export async function sync() {
  isWanted = true;
  if (isBusy) return;
  isBusy = true;
  try {
    while (isWanted) {
      isWanted = false;
      if (waiting().some(isToSend)) await navigator.locks.request(prefix, saveAll);
      await refresh();
    }
  } catch (error) {
    failure = /** @type {Error} */ (error).message;
  }
  isBusy = false;
  drawStatus();
}

async function saveAll() {
  for (let key; (key = waiting().find(isToSend)); ) {
    const change = changeAt(key);
    const { refusal, note, skipped, saved } = change ? await ask(change) : {};
    localStorage.removeItem(key);
    forgetUndoing(key, saved ? skipped : null);
    version = "";
    const typed = change?.decision.kind === "rows" ? change.decision.add[0]?.[1].comment : change?.decision.kind === "set-item" && change.decision.text;
    if (refusal || note) notify(note ?? `That was not saved: ${refusal}${typed ? `\nYou wrote: ${typed}` : ""}`);
  }
}

async function refresh() {
  const name = field("problem").value;
  const reply = await ask({ problem: name, known: version });
  failure = reply.trouble ? `Your marks are saved, but the grades and reports are not up to date: ${reply.trouble}` : "";
  if (!reply.problem || name !== field("problem").value) return;
  version = reply.version;
  state.problem = reply.problem;
  for (const change of waiting().map(changeAt)) if (change?.problem === name) apply(state.problem, change.decision);
  drawAll();
  await loadAnswer();
}

function drawStatus() {
  const unsaved = waiting().length;
  const kept = unsaved > 0 ? `${unsaved === 1 ? "1 change is" : `${unsaved} changes are`} not saved yet, but kept in this browser. ` : "";
  element("saved").textContent = unsaved === 0 ? "All saved" : failure ? "Not saved" : "Saving…";
  for (const trouble of [element("trouble"), element("wordings-trouble")]) {
    trouble.textContent = kept + failure.replaceAll("`", "");
    trouble.hidden = !failure;
  }
}

addEventListener("beforeunload", (event) => waiting().length > 0 && event.preventDefault());
