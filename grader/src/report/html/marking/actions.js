// What a marker can do, apart from giving marks. Each change is made together with the change that undoes it.

import { drawAll, drawMarks, linesOnPage, notify } from "./draw.js";
import { loadAnswer, send, sync } from "./server.js";
import { counted, current, element, field, groupBy, isMarked, isMine, likenesses, listed, me, notesOf, shownVersion, state } from "./state.js";
import { popUndoing, pushUndoing } from "./undo.js";
import { choose, chosenWording, moveChoice } from "./wordings.js";

/** @import { Decision, Likeness, Verdict } from "./state.js" */

/** One press of Undo takes back all of these. @param {[Decision, Decision][]} pairs Each with what undoes it. */
export function decide(...pairs) {
  const problem = state.problem.name;
  notify("");
  const steps = pairs.map(([decision, undoing]) => ({ key: send({ problem, decision }), decision: undoing }));
  pushUndoing({ problem, id: state.id, steps: steps.reverse() });
}

export function undo() {
  const last = popUndoing();
  if (!last) return notify("There is nothing to undo.");
  field("problem").value = last.problem;
  if (last.id !== state.id) open(last.id);
  for (const { decision } of last.steps) {
    send({ problem: last.problem, decision });
    if (decision.kind === "wording") choose(decision.text);
  }
  notify("The last change is undone.");
}

/** @param {string} id @param {() => void} save */
export function ask(id, save) {
  const dialog = /** @type {HTMLDialogElement} */ (element(id));
  dialog.onsubmit = save;
  dialog.showModal();
}

/** Accepts the suggested fixes, or takes them back if the open answer's is accepted. */
export function accept() {
  const from = current()?.fix === "accepted" ? "accepted" : "offered";
  const answers = groupBy(state.scope).filter((answer) => answer.fix === from);
  if (answers.length === 0) return notify("No fix is suggested here.");
  const versions = Object.fromEntries(answers.map((answer) => [answer.id, shownVersion(answer)]));
  const students = Object.keys(versions);
  /** @type {[Decision, Decision]} */
  const both = [{ kind: "accept-fixes", students, versions }, { kind: "withdraw-fixes", students, versions }];
  if (from === "accepted") both.reverse();
  decide(both);
  if (state.scope) notify(`That changed ${counted(answers.length, "answer")}.`);
}

/** A repair may have been written by hand, so no key does this. */
export function discardRepair() {
  const files = current()?.outdated_fixes.map((path) => path.split("/").slice(2).join("/"));
  if (!confirm(`Delete the repaired copy of ${files?.join(" and ")}? This cannot be undone.`)) return;
  send({ problem: state.problem.name, decision: { kind: "remove-outdated-fixes", student: state.id } });
}

/** Decides the chosen wording, and moves on. @param {Verdict | null} decision Null takes a decision back. */
export function decideWording(decision) {
  const wording = chosenWording();
  if (!wording) return;
  const { text, decided: was } = wording;
  if (decision !== was) decide([{ kind: "wording", text, was, decision }, { kind: "wording", text, was: decision, decision: was }]);
  moveChoice(1);
}

/** @param {string} value A decision, a space, and a wording's text. */
export function clickWording(value) {
  const [verdict] = value.split(" ");
  choose(value.slice(verdict.length + 1));
  decideWording(/** @type {Verdict} */ (verdict));
}

export function share() {
  const { answers } = state.problem;
  field("share-names").value = [...new Set([me, ...answers.map((answer) => answer.share)])].filter(Boolean).join(", ");
  ask("share-dialog", () => {
    const names = field("share-names").value.split(/[,;\s]+/).filter(Boolean);
    const shared = answers.filter((answer) => names.length === 0 || !isMarked(answer));
    const markers = Object.fromEntries(shared.map(({ id }, at) => [id, names[at % names.length] ?? ""]));
    const was = Object.fromEntries(shared.map(({ id, share }) => [id, share]));
    decide([{ kind: "share", markers, was }, { kind: "share", markers: was, was: markers }]);
  });
}

/** @param {string} id */
export function open(id) {
  Object.assign(state, { id, scope: null, selection: null, note: null });
  notify("");
  if (state.filter === "all") drawMarks();
  else drawAll();
  loadAnswer();
}

/** @param {number} step */
export function move(step) {
  const answers = listed();
  const next = answers[answers.findIndex((answer) => answer.id === state.id) + step];
  if (next) open(next.id);
}

export function nextUnmarked() {
  const answers = listed();
  const at = answers.findIndex((answer) => answer.id === state.id);
  const next = [...answers.slice(at + 1), ...answers.slice(0, at)].find((answer) => !isMarked(answer) && isMine(answer));
  if (next) open(next.id);
  else notify("No other answer in this list waits for you.");
}

/** @param {string} [likeness] Without it, the next one. */
export function scope(likeness) {
  const all = [null, ...likenesses()];
  state.scope = likeness === undefined ? all[(all.indexOf(state.scope) + 1) % all.length] : /** @type {Likeness} */ (likeness) || null;
  state.selection = null;
  drawMarks();
}

/** @param {string} value */
export function filter(value) {
  Object.assign(state, { filter: value, id: "", scope: null, selection: null, note: null });
  drawAll();
  loadAnswer();
}

export function changeProblem() {
  Object.assign(state, { id: "", scope: null, selection: null, note: null });
  notify("");
  sync();
}

export function hideNames() {
  state.hidesNames = !state.hidesNames;
  localStorage.setItem("hides names", state.hidesNames ? "yes" : "");
  drawAll();
  loadAnswer();
}

/** @param {Element | null | undefined} line @param {boolean} extend */
export function select(line, extend) {
  const [file, to] = [line?.parentElement?.dataset.file, Number(line?.getAttribute("data-line"))];
  const from = extend && state.selection && state.selection.file === file ? state.selection.from : to;
  state.selection = file ? { file, from, to } : null;
  Object.assign(state, { scope: null, note: null });
  line?.closest("details")?.setAttribute("open", "");
  line?.scrollIntoView({ block: "nearest" });
  drawMarks();
}

/** @param {number} step @param {boolean} extend */
export function moveSelection(step, extend) {
  const lines = [...element("code").querySelectorAll("[data-line]")];
  const { file = "", to = 0 } = state.selection ?? {};
  const [end] = linesOnPage({ file, first: to, last: to });
  select(end ? (lines[lines.indexOf(end) + step] ?? end) : (lines.find((line) => line.getBoundingClientRect().top > 90) ?? lines[0]), extend);
}

/** @param {string} [index] Without it, the next one. */
export function chooseNote(index) {
  const notes = notesOf(current());
  const note = notes[index ? Number(index) : (notes.findIndex((it) => JSON.stringify(it) === JSON.stringify(state.note)) + 1) % notes.length];
  if (!note) return notify("This answer has no notes on style.");
  const { file, line } = note.location;
  select(linesOnPage({ file, first: line, last: line })[0], false);
  state.note = note;
  drawMarks();
  notify("Press c to make this note a comment, or i to make it an item. Press g first to give it to all who have it.");
}

/** @param {number} pages */
export function scroll(pages) {
  element("work").scrollBy(0, pages * 0.85 * element("work").clientHeight);
}
