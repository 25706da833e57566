// Talks to `grader mark`. A change waits in the browser's storage until the server has saved it.

import { drawAll, drawAnswer, notify } from "./draw.js";
import { apply, element, field, me, state } from "./state.js";

/** @typedef {{ problem: string, decision: import("./state.js").Decision }} Change */

const REFUSED = 422;
const FORBIDDEN = 403;
const storage = `${element("bar").dataset.folder} ${me}`;

/** @type {Change[]} */
const unsaved = JSON.parse(localStorage.getItem(storage) ?? "[]");
let version = "";
let isBusy = false;
let isWanted = false;
let failure = "";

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

/** @param {Change} change */
export function send(change) {
  unsaved.push(change);
  localStorage.setItem(storage, JSON.stringify(unsaved));
  if (change.problem === state.problem.name) apply(state.problem, change.decision);
  drawAll();
  drawStatus();
  sync();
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
      await saveAll();
      await refresh();
    }
  } catch (error) {
    failure = /** @type {Error} */ (error).message;
  }
  isBusy = false;
  drawStatus();
}

async function saveAll() {
  while (unsaved.length > 0) {
    const { refusal, note } = await ask(unsaved[0]);
    const [{ decision }] = unsaved.splice(0, 1);
    localStorage.setItem(storage, JSON.stringify(unsaved));
    version = "";
    const typed = decision.kind === "rows" && decision.add[0]?.[1].comment;
    if (refusal || note) notify(note ?? `That was not saved: ${refusal}${typed ? `\nYour comment was: ${typed}` : ""}`);
  }
}

async function refresh() {
  const name = field("problem").value;
  const reply = await ask({ problem: name, known: version });
  failure = reply.trouble ? `Your marks are saved, but the grades and reports are not up to date: ${reply.trouble}` : "";
  if (!reply.problem || name !== field("problem").value) return;
  version = reply.version;
  state.problem = reply.problem;
  for (const change of unsaved) if (change.problem === name) apply(state.problem, change.decision);
  drawAll();
  await loadAnswer();
}

function drawStatus() {
  const waiting = unsaved.length === 1 ? "1 change is" : `${unsaved.length} changes are`;
  const kept = unsaved.length > 0 ? `${waiting} not saved yet, but kept in this browser. ` : "";
  element("saved").textContent = unsaved.length === 0 ? "All saved" : failure ? "Not saved" : "Saving…";
  for (const trouble of [element("trouble"), element("wordings-trouble")]) {
    trouble.textContent = kept + failure.replaceAll("`", "");
    trouble.hidden = !failure;
  }
}

addEventListener("beforeunload", (event) => unsaved.length > 0 && event.preventDefault());
