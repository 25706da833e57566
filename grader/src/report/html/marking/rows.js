// Gives marks, comments and rubric items. Each row is saved with the version that the marker had before them.

import { ask, decide, select } from "./actions.js";
import { NO_CHANGE, drawOnLines, inWords, notify, signed } from "./draw.js";
import { counted, current, element, field, groupBy, isSame, linesOfNote, make, me, selectedLines, shownVersion, startsFromZero, state, unsigned } from "./state.js";

/** @import { Answer, Decision, Row, SignedRow } from "./state.js" */

const MOST_EARLIER = 6;

/** @param {Answer} answer */
const ownRows = (answer) => answer.rows.filter((row) => row.marker === me);

/** The versions that a row has been saved for. A typed one names none. @param {SignedRow} row */
const versionsOf = (row) => row.version || row.written_on;

/** Where and on what version a new row goes in each answer, as the page is now. The work may change while a comment is
 * typed. @param {Answer[]} answers */
const placesIn = (answers) =>
  new Map(answers.map((answer) => [answer.id, { version: shownVersion(answer), lines: state.scope === "style" ? linesOfNote(answer) : null }]));

/** A note's last sentence is its advice, which fits all who have it. */
const adviceOfNote = () => state.note?.text.split(/(?<=\.) (?=[A-Z])/).at(-1) ?? "";

/** Takes out the marker's own rows that `goes` picks, and gives `given` to each answer that lacks it. A row that takes
 * another's place keeps that one's lines and versions, in the first of which the lines are counted.
 * @param {Answer[]} answers @param {(row: SignedRow) => boolean} goes @param {Row | null} given
 * @returns {[Decision, Decision][]} */
function rowChanges(answers, goes, given, places = placesIn(answers)) {
  /** @type {[string, Row][][]} */
  const [remove, restore, add] = [[], [], []];
  for (const answer of answers) {
    const [{ id }, gone] = [answer, ownRows(answer).filter(goes)];
    const row = given && { ...given, lines: given.lines ?? (gone.length > 0 ? null : (places.get(id)?.lines ?? null)) };
    const now = row?.lines && gone.length > 0 ? gone[0].now : (row?.lines ?? null);
    const twins = ownRows(answer).filter((it) => row && !goes(it) && (now || !(row.lines || it.lines)) && isSame({ ...it, lines: it.now }, { ...row, lines: now }));
    // Giving again what was given for earlier work confirms it, and must not count twice.
    for (const old of gone.length > 0 ? gone : twins.filter((it) => it.changed)) {
      remove.push([id, unsigned(old)]);
      restore.push([id, { ...unsigned(old), version: versionsOf(old) }]);
    }
    if (!row || twins.some((it) => !it.changed)) continue;
    add.push([id, { ...row, version: [...gone.slice(0, 1).map(versionsOf), places.get(id)?.version].join(" ") }]);
  }
  return remove.length + add.length > 0 ? [[{ kind: "rows", remove, add }, { kind: "rows", remove: add, add: restore }]] : [];
}

/** @param {Parameters<typeof rowChanges>} change */
function changeRows(...change) {
  const pairs = rowChanges(...change);
  decide(...pairs);
  const changed = new Set(pairs.flatMap(([it]) => (it.kind === "rows" ? [...it.add, ...it.remove] : [])).map(([id]) => id));
  if (state.scope) notify(`That changed ${counted(changed.size, "answer")}.`);
}

/** @param {Row} row */
const isWholeMark = (row) => startsFromZero() && row.points !== null && !row.lines;

/** Such a mark is changed only by editing it. @param {Answer} answer */
const wholeMarkOf = (answer) => ownRows(answer).find((row) => isWholeMark(row) && !isSame(row, NO_CHANGE));

/** @param {string} digit The item's number, or 0 for no change. */
export function toggle(digit) {
  const item = state.problem.rubric[Number(digit) - 1]?.item;
  if (!current() || (!item && digit !== "0")) return;
  const lines = item ? selectedLines() : null;
  if (!item && state.scope === "style") return notify("Give an item or a comment for this note.");
  const row = item ? { ...NO_CHANGE, points: null, item, lines } : NO_CHANGE;
  // Lines belong to one answer.
  const answers = groupBy(state.selection ? null : state.scope).filter((answer) => item || !wholeMarkOf(answer));
  if (answers.length === 0) return notify("This answer has your mark already. Edit that to change it.");
  /** @param {SignedRow} it */
  const fits = (it) => (item ? it.item === item && (!lines || isSame({ ...it, comment: "", lines: it.now }, row)) : isSame(it, row));
  const lacking = answers.filter((answer) => !answer.rows.some(fits));
  state.selection = null;
  if (lacking.length > 0) return changeRows(lacking, () => false, row);
  const other = answers.flatMap((answer) => answer.rows).find((it) => fits(it) && it.marker !== me)?.marker;
  const simple = answers.filter((answer) => ownRows(answer).filter(fits).every((it, at) => at === 0 && !it.comment));
  changeRows(simple, fits, null);
  drawOnLines();
  if (other) notify(`Only ${other} can take back what ${other} gave.`);
  if (simple.length < answers.length) notify("Where the item is in several places or has a comment, take it back with Remove.");
}

/** @param {string} index */
export function remove(index) {
  const row = current()?.rows[Number(index)];
  if (row?.lines || row?.changed) changeRows(groupBy(null), (it) => it === row, null);
  else if (row) changeRows(groupBy(state.scope), (it) => isSame(it, row), null);
}

/** Says that a mark holds for the work as it is now. @param {string} [index] Without it, the first that needs it. */
export function confirmRow(index) {
  const row = index ? current()?.rows[Number(index)] : groupBy(null).flatMap(ownRows).find((it) => it.changed);
  if (row) changeRows(groupBy(null), (it) => it === row, unsigned(row));
  else notify("No mark of yours here waits to be confirmed.");
}

/** @param {string} [index] That of a row to change. */
export function comment(index) {
  if (!current()) return notify("No answer is open.");
  const old = index ? current()?.rows[Number(index)] : undefined;
  const lines = old ? old.lines : selectedLines();
  const answers = groupBy(lines || old?.changed ? null : state.scope);
  const places = placesIn(answers);
  const [text, points] = [field("comment-text"), field("comment-points")];
  const isWhole = startsFromZero() && !lines;
  const mark = answers.map(wholeMarkOf).find((it) => isWhole && it && !(old && isSame(it, old)));
  const place = old ? old.now : lines;
  element("comment-title").textContent = `Comment on ${place ? inWords(place) : answers.length > 1 ? `${answers.length} answers` : "this answer"}`;
  element("comment-points-label").textContent = mark ? `You have given a mark of ${mark.points}. Edit that to change it.` : isWhole ? `The mark, out of ${state.problem.points}, if any` : "Points, if any, negative to take them off";
  Object.assign(points, { min: isWhole ? "0" : "-1000000", disabled: Boolean(mark) });
  /** @param {Row | undefined} row */
  const fill = (row) => ([text.value, points.value] = [row?.comment ?? "", mark ? "" : String(row?.points ?? "")]);
  text.oninput = () => offerEarlier(text.value, (row) => {
    fill(row);
    text.focus();
  });
  fill(old);
  if (!old && state.note) text.value = state.scope ? adviceOfNote() : state.note.text;
  text.dispatchEvent(new Event("input"));
  ask("comment-dialog", () => {
    const row = { ...NO_CHANGE, points: points.value === "" ? null : Number(points.value), comment: text.value.trim(), lines };
    /** @param {Row} it */
    const goes = (it) => (old !== undefined && isSame(it, old) && (!lines || it.version === old.version)) || (isWholeMark(row) && isSame(it, NO_CHANGE));
    state.selection = null;
    changeRows(answers, goes, row.comment || row.points !== null ? row : null, places);
    forgetNote();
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

/** Another marker may add an item with the same first words, even in another copy of the folder. @param {string} text */
const newItemId = (text) => [...(text.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.slice(0, 4) ?? ["item"]), crypto.randomUUID().slice(0, 6)].join("-");

/** @param {string} [name] That of an item to change. */
export function editItem(name) {
  const was = state.problem.rubric.find((it) => it.item === name) ?? null;
  const [text, points] = [field("item-text"), field("item-points")];
  const holders = () => state.problem.answers.filter((answer) => answer.rows.some((row) => row.item === name));
  element("item-title").textContent = was ? `Change this item, for the ${counted(holders().length, "answer")} with it` : "Add an item";
  [text.value, points.value] = [was?.text ?? adviceOfNote(), String(was?.points ?? "")];
  Object.assign(element("item-delete"), { hidden: !was, textContent: holders().length > 0 ? `Delete it from ${counted(holders().length, "answer")}` : "Delete it" });
  element("item-delete").onclick = () => {
    /** @type {HTMLDialogElement} */ (element("item-dialog")).close();
    const other = holders().flatMap((answer) => answer.rows).find((row) => row.item === name && row.marker !== me)?.marker;
    if (other) notify(`${other} has given this item, and must take it back first. To make it count for nothing, give it 0 points.`);
    else if (was) decide(...rowChanges(holders(), (row) => row.item === name, null), [{ kind: "remove-item", item: was.item, was }, { kind: "set-item", ...was, was: null }]);
  };
  const noted = !was && state.note ? groupBy(state.scope === "style" ? "style" : null) : [];
  const places = new Map(noted.map((answer) => [answer.id, { version: shownVersion(answer), lines: linesOfNote(answer) }]));
  if (noted.length > 0) element("item-title").textContent = `Add an item, and give it to ${counted(noted.length, "answer")}`;
  ask("item-dialog", () => {
    const item = { item: was?.item ?? newItemId(text.value), points: Number(points.value), text: text.value.trim() };
    const given = rowChanges(noted, () => false, { ...NO_CHANGE, points: null, item: item.item }, places);
    decide([{ kind: "set-item", ...item, was }, was ? { kind: "set-item", ...was, was: item } : { kind: "remove-item", item: item.item, was: item }], ...given);
    forgetNote();
  });
  if (was || noted.length > 0) points.select();
}

/** Once a note has been used, the next comment or item starts empty. */
function forgetNote() {
  if (state.note) select(null, false);
}
