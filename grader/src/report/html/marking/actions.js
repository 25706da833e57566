// What a marker can do. Each change is made together with the change that undoes it.

import { NO_CHANGE, drawAll, drawMarks, drawOnLines, inWords, linesOnPage, notify, signed } from "./draw.js";
import { loadAnswer, send, sync } from "./server.js";
import { current, element, field, groupBy, isMarked, isMine, isSame, likenesses, listed, make, me, selectedLines, startsFromZero, state, unsigned } from "./state.js";
import { choose, chosenWording, moveChoice } from "./wordings.js";

/** @import { Answer, Decision, Likeness, Row, Verdict } from "./state.js" */

const MOST_EARLIER = 6;
const MOST_UNDONE = 100;
const storage = `undo ${element("bar").dataset.folder} ${me}`;

/** @type {{ problem: string, id: string, decision: Decision }[]} */
const undoings = JSON.parse(sessionStorage.getItem(storage) ?? "[]");

/** @param {Decision} decision @param {Decision} undoing */
function decide(decision, undoing) {
  const problem = state.problem.name;
  notify("");
  send({ problem, decision });
  undoings.push({ problem, id: state.id, decision: undoing });
  sessionStorage.setItem(storage, JSON.stringify(undoings.slice(-MOST_UNDONE)));
}

export function undo() {
  const last = undoings.pop();
  if (!last) return notify("There is nothing to undo.");
  sessionStorage.setItem(storage, JSON.stringify(undoings.slice(-MOST_UNDONE)));
  field("problem").value = last.problem;
  if (last.id !== state.id) open(last.id);
  send({ problem: last.problem, decision: last.decision });
  if (last.decision.kind === "wording") choose(last.decision.text);
  notify("The last change is undone.");
}

/** Takes out the marker's own rows that `goes` picks, and gives `row` to each answer that lacks it.
 * @param {Answer[]} answers @param {(row: Row) => boolean} goes @param {Row | null} row */
function changeRows(answers, goes, row) {
  /** @type {[string, Row][][]} */
  const [remove, add] = [[], []];
  for (const { id, rows } of answers) {
    const own = rows.filter((it) => it.marker === me);
    for (const old of own.filter(goes)) remove.push([id, unsigned(old)]);
    if (row && !own.some((it) => !goes(it) && isSame(it, row))) add.push([id, row]);
  }
  if (remove.length + add.length > 0) decide({ kind: "rows", remove, add }, { kind: "rows", remove: add, add: remove });
}

/** Lines belong to one answer. */
const targets = () => groupBy(state.selection ? null : state.scope);

/** @param {Row} row */
const isWholeMark = (row) => startsFromZero() && row.points !== null && !row.lines;

/** @param {string} digit The item's number, or 0 for no change. */
export function toggle(digit) {
  const item = state.problem.rubric[Number(digit) - 1]?.item;
  if (!item && digit !== "0") return;
  /** @param {Row} row */
  const fits = (row) => (item ? row.item === item : isSame(row, NO_CHANGE));
  const lacking = targets().filter((answer) => !answer.rows.some(fits));
  const others = targets().flatMap((answer) => answer.rows.filter((row) => fits(row) && row.marker !== me));
  if (lacking.length > 0) {
    const row = item ? { points: null, comment: "", item, lines: selectedLines() } : NO_CHANGE;
    state.selection = null;
    return changeRows(lacking, (old) => isWholeMark(row) && isWholeMark(old), row);
  }
  changeRows(targets(), fits, null);
  if (others.length > 0) notify(`Only ${others[0].marker} can take back what ${others[0].marker} gave.`);
}

/** @param {string} index */
export function remove(index) {
  const row = current()?.rows[Number(index)];
  if (row) changeRows(groupBy(row.lines ? null : state.scope), (it) => isSame(it, row), null);
}

/** @param {string} id @param {() => void} save */
function ask(id, save) {
  const dialog = /** @type {HTMLDialogElement} */ (element(id));
  dialog.onsubmit = save;
  dialog.showModal();
}

/** @param {string} [index] That of a row to change. */
export function comment(index) {
  const old = index ? current()?.rows[Number(index)] : undefined;
  const lines = old ? old.lines : selectedLines();
  const answers = groupBy(lines ? null : state.scope);
  const [text, points] = [field("comment-text"), field("comment-points")];
  const isWhole = startsFromZero() && !lines;
  element("comment-title").textContent = `Comment on ${lines ? inWords(lines) : answers.length > 1 ? `${answers.length} answers` : "this answer"}`;
  element("comment-points-label").textContent = isWhole ? `The mark, out of ${state.problem.points}, if any` : "Points, if any, negative to take them off";
  points.min = isWhole ? "0" : "-1000000";
  /** @param {Row | undefined} row */
  const fill = (row) => ([text.value, points.value] = [row?.comment ?? "", String(row?.points ?? "")]);
  text.oninput = () => offerEarlier(text.value, (row) => {
    fill(row);
    text.focus();
  });
  fill(old);
  text.dispatchEvent(new Event("input"));
  ask("comment-dialog", () => {
    const row = { points: points.value === "" ? null : Number(points.value), comment: text.value.trim(), item: "", lines };
    /** @param {Row} it */
    const goes = (it) => (old !== undefined && isSame(it, old)) || (isWholeMark(row) && isWholeMark(it));
    state.selection = null;
    changeRows(answers, goes, row.comment || row.points !== null ? row : null);
    drawOnLines();
  });
}

/** Offers everyone's comments on this problem that hold the typed words, the commonest first.
 * @param {string} typed @param {(row: Row) => void} take */
function offerEarlier(typed, take) {
  /** @type {Map<string, { row: Row, uses: number }>} */
  const earlier = new Map();
  const words = typed.toLowerCase().split(/\s+/);
  for (const row of state.problem.answers.flatMap((answer) => answer.rows)) {
    const key = `${row.points} ${row.comment}`;
    const fits = row.comment && words.every((word) => row.comment.toLowerCase().includes(word));
    if (fits) earlier.set(key, { row, uses: 1 + (earlier.get(key)?.uses ?? 0) });
  }
  const offers = [...earlier.values()].sort((a, b) => b.uses - a.uses).slice(0, MOST_EARLIER).map(({ row }) => {
    const button = make("button", { type: "button" }, make("strong", {}, row.points === null ? "" : `${signed(row.points)} `), row.comment);
    button.onclick = () => take(row);
    return make("li", {}, button);
  });
  element("earlier").replaceChildren(...offers);
}

/** @param {string} [name] That of an item to change. */
export function editItem(name) {
  const { rubric } = state.problem;
  const old = rubric.find((it) => it.item === name);
  const [text, points] = [field("item-text"), field("item-points")];
  element("item-title").textContent = old ? "Change this item, for everyone who has it" : "Add an item";
  [text.value, points.value] = [old?.text ?? "", String(old?.points ?? "")];
  ask("item-dialog", () => {
    const stem = text.value.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.slice(0, 4).join("-") ?? "item";
    let item = old?.item ?? stem;
    for (let number = 2; !old && rubric.some((it) => it.item.toLowerCase() === item); number++) item = `${stem}-${number}`;
    decide({ kind: "set-item", item, points: Number(points.value), text: text.value.trim() }, old ? { kind: "set-item", ...old } : { kind: "remove-item", item });
  });
  if (old) points.select();
}

/** Accepts the suggested fixes, or takes them back if the open answer's is accepted. */
export function accept() {
  const from = current()?.fix === "accepted" ? "accepted" : "offered";
  const students = groupBy(state.scope).filter((answer) => answer.fix === from).map((answer) => answer.id);
  if (students.length === 0) return notify("No fix is suggested here.");
  /** @type {[Decision, Decision]} */
  const both = [{ kind: "accept-fixes", students }, { kind: "withdraw-fixes", students }];
  if (from === "accepted") both.reverse();
  decide(...both);
}

/** Decides the chosen wording, and moves on. @param {Verdict | null} decision Null takes a decision back. */
export function decideWording(decision) {
  const wording = chosenWording();
  if (!wording) return;
  const { text, decided: was } = wording;
  if (decision !== was) decide({ kind: "wording", text, was, decision }, { kind: "wording", text, was: decision, decision: was });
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
    decide({ kind: "share", markers }, { kind: "share", markers: Object.fromEntries(shared.map(({ id, share }) => [id, share])) });
  });
}

/** @param {string} id */
export function open(id) {
  Object.assign(state, { id, scope: null, selection: null });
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
  Object.assign(state, { filter: value, id: "", scope: null, selection: null });
  drawAll();
  loadAnswer();
}

export function changeProblem() {
  Object.assign(state, { id: "", scope: null, selection: null });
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
  state.scope = null;
  line?.scrollIntoView({ block: "nearest" });
  drawMarks();
}

/** @param {number} step @param {boolean} extend */
export function moveSelection(step, extend) {
  const lines = [...element("code").querySelectorAll("[data-line]")];
  const { file = "", to = 0 } = state.selection ?? {};
  const [end] = linesOnPage({ file, first: to, last: to });
  select(end ? (lines[lines.indexOf(end) + step] ?? end) : lines.find((line) => line.getBoundingClientRect().top > 90), extend);
}
