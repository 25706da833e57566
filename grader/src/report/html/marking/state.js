// What the page knows, and what follows from it.

/**
 * @typedef {{ file: string, first: number, last: number }} Lines
 * @typedef {{ points: number | null, comment: string, item: string, lines: Lines | null, version: string }} Row
 * @typedef {Row & { marker: string, written_on: string, now: Lines | null, changed: boolean }} SignedRow
 * @typedef {{ item: string, points: number, text: string }} Item
 * @typedef {{ id: string, text: string, location: { file: string, line: number } }} StyleNote
 * @typedef {"style" | "finding" | "output" | "code"} Likeness
 * @typedef {{ id: string, name: string, known_as: string[], order: string, share: string, rows: SignedRow[],
 *   style: StyleNote[], version: string, outdated_fixes: string[], fix: "offered" | "accepted" | null, disputed: boolean, overridden: boolean } & Record<Exclude<Likeness, "style">, string | null>} Answer
 * @typedef {"right" | "wording" | "wrong"} Verdict
 * @typedef {{ text: string, model: string, example: string, reason?: string, students: number, undecided: boolean,
 *   decision: Verdict, decided: Verdict | null, inherited: Verdict | null }} Wording
 * @typedef {{ name: string, points: number, manual: boolean, starts_full: boolean, rubric: Item[], answers: Answer[],
 *   wording_penalty: number, wordings: Wording[], lacks_wordings: boolean }} Problem
 * @typedef {{ kind: "rows", remove: [string, Row][], add: [string, Row][] } | ({ kind: "set-item", was: Item | null } & Item)
 *   | { kind: "remove-item", item: string, was: Item } | { kind: "remove-outdated-fixes", student: string }
 *   | { kind: "accept-fixes" | "withdraw-fixes", students: string[], versions: Record<string, string> }
 *   | { kind: "wording", text: string, was: Verdict | null, decision: Verdict | null }
 *   | { kind: "share", markers: Record<string, string>, was: Record<string, string> }} Decision
 */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (element(id));

/** @param {string} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children */
export function make(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export const me = element("bar").dataset.marker ?? "";

export const state = {
  /** With the changes that are still on their way. @type {Problem} */
  problem: { name: "", points: 0, manual: false, starts_full: false, rubric: [], answers: [], wording_penalty: 0, wordings: [], lacks_wordings: false },
  id: "",
  filter: "all",
  /** @type {Likeness | null} */
  scope: null,
  hidesNames: false,
  /** The selected lines of one file. `to` is the end that moves. @type {{ file: string, from: number, to: number } | null} */
  selection: null,
  /** The chosen note on style. @type {StyleNote | null} */
  note: null,
};

export const current = () => state.problem.answers.find((answer) => answer.id === state.id);

/** @param {Row} row @returns {Row} */
export const unsigned = ({ points, comment, item, lines, version }) => ({ points, comment, item, lines, version });

/** @param {Row} row */
const keyOf = ({ points, comment, item, lines }) => JSON.stringify([points, comment, item, lines?.file, lines?.first, lines?.last]);
/** Whatever versions they were given for. @param {Row} one @param {Row} other */
export const isSame = (one, other) => keyOf(one) === keyOf(other);

/** A manual problem that starts from 0 has one mark, to which items are added. */
export const startsFromZero = () => state.problem.manual && !state.problem.starts_full;

/** A comment alone does not mark a manual problem, and nor does one that takes points off 0. @param {Row} row */
const counts = (row) => !state.problem.manual || row.item !== "" || (row.points !== null && !(startsFromZero() && row.points < 0));

/** @param {Answer} answer */
export const isChanged = (answer) => answer.outdated_fixes.length > 0 || answer.rows.some((row) => row.changed);

/** The version that the marker has before them. @param {Answer} answer */
export function shownVersion(answer) {
  const { student, problem, version } = element("code").dataset;
  return (student === answer.id && problem === state.problem.name && version) || answer.version;
}

/** @param {number} number @param {string} noun */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {Answer} answer */
export const markersOf = (answer) => [...new Set(answer.rows.filter(counts).map((row) => row.marker))];

/** @param {Answer} answer */
export const isMarked = (answer) => answer.overridden || (!answer.disputed && (answer.fix === "accepted" || answer.rows.some(counts)));

/** @param {Answer} answer */
export const isMine = (answer) => answer.share === "" || answer.share.toLowerCase() === me.toLowerCase();

/** @param {Wording} wording */
export const isUndecided = (wording) => wording.undecided && !wording.decided && !wording.inherited;

/** While names are hidden, the order does not give them away either. */
export const ordered = () =>
  state.hidesNames ? state.problem.answers.toSorted((a, b) => (a.order < b.order ? -1 : 1)) : state.problem.answers;

/** Each filter's value, its name, and its test. @returns {[string, string, (answer: Answer) => boolean][]} */
export function filters() {
  /** @type {ReturnType<typeof filters>} */
  const usual = [
    ["all", "All answers", () => true],
    ["unmarked", "Not marked", (answer) => !isMarked(answer)],
    ["changed", "Changed since marking", isChanged],
    ["mine", "My share", isMine],
    ["twice", "Marked by two", (answer) => markersOf(answer).length > 1],
    ["fix", "With a suggested fix", (answer) => answer.fix !== null],
  ];
  for (const { item, text } of state.problem.rubric) {
    usual.push([`item ${item}`, text, (answer) => answer.rows.some((row) => row.item === item)]);
  }
  return usual;
}

/** The answer that is open stays listed, even once it no longer fits the filter. */
export function listed() {
  const fits = filters().find(([value]) => value === state.filter)?.[2] ?? (() => true);
  return ordered().filter((answer) => answer.id === state.id || fits(answer));
}

/** In the order of their lines. @param {Answer | undefined} answer */
export const notesOf = (answer) =>
  (answer?.style ?? []).toSorted(({ location: a }, { location: b }) => a.file.localeCompare(b.file) || a.line - b.line);

/** Where an answer has the chosen note, or else the first of its kind. @param {Answer} answer @returns {Lines | null} */
export function linesOfNote(answer) {
  const at = (answer.id === state.id ? state.note : notesOf(answer).find((note) => note.id === state.note?.id))?.location;
  return at ? { file: at.file, first: at.line, last: at.line } : null;
}

/** The open answer, and those that are like it in this way. @param {Likeness | null} likeness */
export function groupBy(likeness) {
  const own = current();
  if (!own) return [];
  if (likeness === "style") return state.problem.answers.filter((answer) => answer === own || linesOfNote(answer));
  return likeness && own[likeness] ? state.problem.answers.filter((answer) => answer[likeness] === own[likeness]) : [own];
}

/** The ways in which other answers are like the open one. */
export const likenesses = () => /** @type {Likeness[]} */ (["style", "finding", "output", "code"]).filter((it) => groupBy(it).length > 1);

/** @returns {Lines | null} */
export function selectedLines() {
  if (!state.selection) return null;
  const { file, from, to } = state.selection;
  return { file, first: Math.min(from, to), last: Math.max(from, to) };
}

/** Does here what the server will do, so that the page need not wait. @param {Problem} problem @param {Decision} decision */
export function apply(problem, decision) {
  const answers = new Map(problem.answers.map((answer) => [answer.id, answer]));
  /** @param {string} id @param {(answer: Answer) => void} change */
  const edit = (id, change) => [answers.get(id)].forEach((answer) => answer && change(answer));
  if (decision.kind === "rows") {
    for (const [id, row] of [...decision.remove, ...decision.add]) {
      edit(id, (answer) => (answer.rows = answer.rows.filter((it) => it.marker !== me || !isSame(it, row) || it.version !== row.version)));
    }
    for (const [id, row] of decision.add) {
      const [written_on] = row.version.split(" ");
      edit(id, (answer) => answer.rows.push({ ...row, marker: me, written_on, now: written_on === shownVersion(answer) ? row.lines : null, changed: false }));
    }
  } else if (decision.kind === "set-item") {
    const { item, points, text } = decision;
    const at = problem.rubric.findIndex((it) => it.item === item);
    problem.rubric[at < 0 ? problem.rubric.length : at] = { item, points, text };
  } else if (decision.kind === "remove-outdated-fixes") {
    edit(decision.student, (answer) => (answer.outdated_fixes = []));
  } else if (decision.kind === "remove-item") {
    problem.rubric = problem.rubric.filter((it) => it.item !== decision.item);
  } else if (decision.kind === "wording") {
    for (const wording of problem.wordings) if (wording.text === decision.text) wording.decided = decision.decision;
  } else if (decision.kind === "share") {
    for (const [id, marker] of Object.entries(decision.markers)) edit(id, (answer) => (answer.share = marker));
  } else {
    for (const id of decision.students) edit(id, (answer) => (answer.fix = decision.kind === "accept-fixes" ? "accepted" : "offered"));
  }
}
