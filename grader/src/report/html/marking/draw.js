// Shows the state. What people typed is only ever put in as text.

import { counted, current, element, field, filters, groupBy, isChanged, isMarked, isMine, isSame, likenesses, listed, make, markersOf, me, notesOf, ordered, selectedLines, startsFromZero, state } from "./state.js";
import { drawWordings } from "./wordings.js";

/** @import { Answer, Lines, Row, SignedRow } from "./state.js" */

const SCOPES = { style: "Same style note", finding: "Same finding", output: "Same wrong output", code: "Same code" };

/** The row that says an answer was looked at. @type {Row} */
export const NO_CHANGE = { points: 0, comment: "", item: "", lines: null, version: "" };

/** @param {number} points */
export const signed = (points) => (points === 0 ? "0" : `${points < 0 ? "−" : "+"}${Math.abs(points)}`);

/** @param {Lines} lines */
export const inWords = ({ first, last }) => (first === last ? `line ${first}` : `lines ${first} to ${last}`);

/** @param {string} text */
export function notify(text) {
  for (const notice of [element("notice"), element("wordings-notice")]) {
    notice.textContent = text;
    notice.hidden = !text;
  }
}

/** @type {Map<string, string>} */
let labels = new Map();
/** @type {Map<string, HTMLElement>} */
let entries = new Map();

export function drawAll() {
  if (!current()) state.id = (listed().find((answer) => !isMarked(answer) && isMine(answer)) ?? listed()[0])?.id ?? "";
  const lastWithName = new Map(state.problem.answers.map((answer) => [answer.name, answer]));
  const shared = new Set(state.problem.answers.filter((answer) => lastWithName.get(answer.name) !== answer).map((answer) => answer.name));
  labels = new Map(ordered().map((answer, at) => [answer.id, state.hidesNames ? `Answer ${at + 1}` : shared.has(answer.name) ? `${answer.name} (${answer.id})` : answer.name]));
  element("hide").ariaPressed = String(state.hidesNames);
  drawProgress();
  drawWordings();
  const options = filters().map(([value, name, fits]) => new Option(`${name} (${state.problem.answers.filter(fits).length})`, value));
  element("filter").replaceChildren(...options);
  if (!options.some((option) => option.value === state.filter)) state.filter = "all";
  field("filter").value = state.filter;
  drawList();
  drawMarks();
}

/** Only the entries that have changed are touched, since laying out a whole class takes long. */
function drawList() {
  const [list, old] = [element("answers"), entries];
  entries = new Map(listed().map((answer) => [answer.id, entryOf(answer)]));
  const ids = [...old.keys()];
  if (old.size !== entries.size || [...entries.keys()].some((id, at) => id !== ids[at])) return list.replaceChildren(...entries.values());
  for (const [id, before] of old) {
    const now = entries.get(id);
    if (now && now.innerHTML !== before.innerHTML) before.replaceWith(now);
    else entries.set(id, before);
  }
}

function drawProgress() {
  const { answers } = state.problem;
  /** @param {Answer[]} some */
  const part = (some) => `${some.filter(isMarked).length} of ${some.length}`;
  const sharers = [...new Set(answers.map((answer) => answer.share))].filter(Boolean).sort();
  const shares = sharers.map((name) => ` · ${name} ${part(answers.filter((answer) => answer.share === name))}`);
  element("progress").textContent = `${part(answers)} marked${shares.join("")}`;
}

/** @param {Answer} answer */
function entryOf(answer) {
  const [tone, status] =
    markersOf(answer).length > 1 ? ["poor", "twice"] : isChanged(answer) ? ["fair", "changed"] : isMarked(answer) ? ["good", "✓"] : ["", isMine(answer) ? "" : answer.share];
  return make("li", { "data-action": "open", "data-value": answer.id }, make("span", {}, labels.get(answer.id) ?? ""), make("small", { class: tone }, status));
}

/** All that depends on which answer is open, apart from what the server sends of it. */
export function drawMarks() {
  const [answer, group] = [current(), groupBy(state.scope)];
  for (const old of element("answers").querySelectorAll("[aria-current], .in-scope")) {
    old.removeAttribute("aria-current");
    old.classList.remove("in-scope");
  }
  for (const { id } of group) entries.get(id)?.classList.add("in-scope");
  entries.get(state.id)?.setAttribute("aria-current", "true");
  entries.get(state.id)?.scrollIntoView({ block: "nearest" });
  element("who").textContent = labels.get(state.id) ?? (state.problem.answers.length > 0 ? "No answer fits this filter" : "Nobody has handed anything in");

  const markers = answer ? markersOf(answer) : [];
  const outcome = answer?.disputed ? "Their marks differ, so none counts until one is changed." : "Check that nothing is counted twice.";
  element("clash").textContent = `${markers.join(" and ")} marked this answer. ${outcome}`;
  element("clash").hidden = markers.length < 2 && !answer?.disputed;

  const scopes = [null, ...likenesses()].map((likeness) => {
    const attributes = { "data-action": "scope", "data-value": likeness ?? "", "aria-pressed": String(likeness === state.scope) };
    return make("button", attributes, likeness ? `${SCOPES[likeness]} (${groupBy(likeness).length})` : "This answer");
  });
  element("scopes").replaceChildren(...(scopes.length > 1 ? [make("kbd", {}, "g"), ...scopes] : []));
  element("reach").textContent = group.length > 1 ? `Each key now changes up to ${counted(group.length, "answer")}.` : "";
  drawChanged(answer);
  drawRubric(group);
  const remarks = (answer?.rows ?? []).flatMap((row, at) => (isRemark(row) && !row.changed ? [make("li", { class: "remark" }, ...remarkOf(row, at, true))] : []));
  element("comments").replaceChildren(...remarks);
  drawOnLines();
}

/** @param {Answer | undefined} answer */
function drawChanged(answer) {
  const rows = (answer?.rows ?? []).flatMap((row, at) => (row.changed ? [make("li", { class: "remark" }, ...remarkOf(row, at, true))] : []));
  if (answer?.outdated_fixes.length) {
    rows.push(make("li", { class: "remark" }, make("p", {}, "A repair of the earlier work, which no longer counts"), make("button", { class: "quiet", "data-action": "discard" }, "Remove")));
  }
  element("changed").replaceChildren(...(rows.length > 0 ? [make("h3", {}, "Changed since marking"), make("ul", {}, ...rows)] : []));
}

/** @param {Answer[]} group */
function drawRubric(group) {
  const { rubric, answers, manual, points } = state.problem;
  element("start").textContent = manual ? `starts from ${startsFromZero() ? 0 : points}` : "";
  /** @param {(row: Row) => boolean} fits @param {Record<string, string>} action @param {(Node | string)[]} children */
  const toggle = (fits, action, ...children) => {
    const given = group.filter((answer) => answer.rows.some(fits)).length;
    const others = (current()?.rows ?? []).filter((row) => fits(row) && row.marker !== me).map((row) => row.marker);
    const pressed = given === 0 ? "false" : given === group.length ? "true" : "mixed";
    const own = group.filter((answer) => answer.rows.some((row) => fits(row) && row.marker === me)).length;
    const effect = given < group.length ? `give to ${group.length - given}` : `take from ${own}`;
    return make("button", { class: "item", "aria-pressed": pressed, ...action }, ...children, make("small", {}, group.length > 1 ? effect : [...new Set(others)].join(", ")));
  };
  const items = rubric.map(({ item, points, text }, at) => {
    const uses = answers.filter((answer) => answer.rows.some((row) => row.item === item)).length;
    const parts = [make("kbd", {}, at < 9 ? String(at + 1) : "·"), make("b", { class: points < 0 ? "poor" : "good" }, signed(points)), make("span", {}, text)];
    return make("li", {},
      toggle((row) => row.item === item, { "data-action": "toggle", "data-value": String(at + 1) }, ...parts),
      make("button", { class: "quiet", "data-action": "filter", "data-value": `item ${item}`, title: "List the answers that have it" }, `${uses}×`),
      make("button", { class: "quiet", "data-action": "item", "data-value": item }, "Edit"));
  });
  const nothing = make("span", { class: "soft" }, startsFromZero() ? "No points" : "Nothing to change");
  const last = toggle((row) => isSame(row, NO_CHANGE), { "data-action": "toggle", "data-value": "0" }, make("kbd", {}, "0"), nothing);
  element("rubric").replaceChildren(...items, make("li", {}, last));
}

/** @param {Row} row */
const isRemark = (row) => Boolean(row.comment || row.lines || row.points);

/** @param {SignedRow} row @param {number} at @param {boolean} saysWhere */
function remarkOf(row, at, saysWhere) {
  const item = state.problem.rubric.find((it) => it.item === row.item);
  const points = item?.points ?? row.points;
  const about = [saysWhere && row.lines && (row.now ? inWords(row.now) : `was on ${inWords(row.lines)}, which is gone`), row.marker !== me && row.marker].filter(Boolean).join(", ");
  const text = make("p", { class: "text" }, make("strong", {}, points === null ? "" : `${signed(points)} `), [item?.text, row.comment].filter(Boolean).join(" "), " ", make("small", {}, about));
  /** @param {string} action @param {string} name */
  const button = (action, name) => make("button", { class: "quiet", "data-action": action, "data-value": String(at) }, name);
  const buttons = [...(row.changed ? [button("confirm", "Confirm")] : []), ...(item ? [] : [button("comment", "Edit")]), button("remove", "Remove")];
  return row.marker === me ? [text, ...buttons] : [text];
}

/** @param {Lines | null} lines */
export function linesOnPage(lines) {
  const source = [...element("code").querySelectorAll(".source")].find((it) => it.getAttribute("data-file") === lines?.file);
  const number = (/** @type {Element} */ line) => Number(line.getAttribute("data-line"));
  return source && lines ? [...source.querySelectorAll("[data-line]")].filter((it) => number(it) >= lines.first && number(it) <= lines.last) : [];
}

export function drawOnLines() {
  const code = element("code");
  for (const old of code.querySelectorAll(".comment, .style")) old.remove();
  for (const old of code.querySelectorAll(".commented, .selected")) old.classList.remove("commented", "selected");
  if (code.dataset.student !== state.id) return;
  for (const [at, row] of [...(current()?.rows ?? []).entries()].reverse()) {
    const lines = linesOnPage(row.now);
    lines[0]?.closest("details")?.setAttribute("open", "");
    for (const line of lines) line.classList.add("commented");
    lines.at(-1)?.after(make("aside", { class: "comment remark" }, ...remarkOf(row, at, false)));
  }
  for (const [at, note] of [...notesOf(current()).entries()].reverse()) {
    const { file, line } = note.location;
    const text = note.text.split("`").map((part, index) => (index % 2 ? make("code", {}, part) : part));
    const attributes = { class: "style", "data-action": "note", "data-value": String(at), "aria-current": String(JSON.stringify(note) === JSON.stringify(state.note)) };
    linesOnPage({ file, first: line, last: line })[0]?.after(make("aside", attributes, make("kbd", {}, "t"), " ", ...text));
  }
  for (const line of linesOnPage(selectedLines())) line.classList.add("selected");
}
