// Shows the state. What people typed is only ever put in as text. An answer's HTML was escaped by the server.

import { current, element, field, filters, groupBy, isMarked, isMine, isSame, likenesses, listed, make, markersOf, me, ordered, selectedLines, startsFromZero, state } from "./state.js";
import { drawWordings } from "./wordings.js";

/** @import { Answer, Lines, Row, SignedRow } from "./state.js" */

const SCOPES = { finding: "Same finding", output: "Same wrong output", code: "Same code" };
const PARTS = ["score", "code", "fix", "results"];

/** The row that says an answer was looked at. @type {Row} */
export const NO_CHANGE = { points: 0, comment: "", item: "", lines: null };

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
  labels = new Map(ordered().map((answer, at) => [answer.id, state.hidesNames ? `Answer ${at + 1}` : answer.name]));
  element("hide").ariaPressed = String(state.hidesNames);
  drawProgress();
  drawWordings();
  const options = filters().map(([value, name, fits]) => new Option(`${name} (${state.problem.answers.filter(fits).length})`, value));
  element("filter").replaceChildren(...options);
  if (!options.some((option) => option.value === state.filter)) state.filter = "all";
  field("filter").value = state.filter;
  entries = new Map(listed().map((answer) => [answer.id, entryOf(answer)]));
  element("answers").replaceChildren(...entries.values());
  drawMarks();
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
    markersOf(answer).length > 1 ? ["poor", "twice"] : isMarked(answer) ? ["good", "✓"] : ["", isMine(answer) ? "" : answer.share];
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
  element("who").textContent = labels.get(state.id) ?? "Nobody has handed this in";

  const markers = answer ? markersOf(answer) : [];
  const outcome = answer?.disputed ? "Their marks differ, so none counts until one is changed." : "Check that nothing is counted twice.";
  element("clash").textContent = `${markers.join(" and ")} marked this answer. ${outcome}`;
  element("clash").hidden = markers.length < 2 && !answer?.disputed;

  const scopes = [null, ...likenesses()].map((likeness) => {
    const attributes = { "data-action": "scope", "data-value": likeness ?? "", "aria-pressed": String(likeness === state.scope) };
    return make("button", attributes, likeness ? `${SCOPES[likeness]} (${groupBy(likeness).length})` : "This answer");
  });
  element("scopes").replaceChildren(...(scopes.length > 1 ? [make("kbd", {}, "g"), ...scopes] : []));
  drawRubric(group);
  const remarks = (answer?.rows ?? []).flatMap((row, at) => (isRemark(row) ? [make("li", { class: "remark" }, ...remarkOf(row, at, true))] : []));
  element("comments").replaceChildren(...remarks);
  drawOnLines();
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
    return make("button", { class: "item", "aria-pressed": pressed, ...action }, ...children, make("small", {}, others.join(", ")));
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
  const about = [saysWhere && row.lines && inWords(row.lines), row.marker !== me && row.marker].filter(Boolean).join(", ");
  const text = make("p", { class: "text" }, make("strong", {}, points === null ? "" : `${signed(points)} `), [item?.text, row.comment].filter(Boolean).join(" "), " ", make("small", {}, about));
  /** @param {string} action @param {string} name */
  const button = (action, name) => make("button", { class: "quiet", "data-action": action, "data-value": String(at) }, name);
  return row.marker === me ? [text, ...(item ? [] : [button("comment", "Edit")]), button("remove", "Remove")] : [text];
}

/** @param {Lines | null} lines */
export function linesOnPage(lines) {
  const source = [...element("code").querySelectorAll(".source")].find((it) => it.getAttribute("data-file") === lines?.file);
  const number = (/** @type {Element} */ line) => Number(line.getAttribute("data-line"));
  return source && lines ? [...source.querySelectorAll("[data-line]")].filter((it) => number(it) >= lines.first && number(it) <= lines.last) : [];
}

export function drawOnLines() {
  const code = element("code");
  for (const old of code.querySelectorAll(".comment")) old.remove();
  for (const old of code.querySelectorAll(".commented, .selected")) old.classList.remove("commented", "selected");
  if (code.dataset.student !== state.id) return;
  for (const [at, row] of [...(current()?.rows ?? []).entries()].reverse()) {
    const lines = linesOnPage(row.lines);
    for (const line of lines) line.classList.add("commented");
    lines.at(-1)?.after(make("aside", { class: "comment remark" }, ...remarkOf(row, at, false)));
  }
  for (const line of linesOnPage(selectedLines())) line.classList.add("selected");
}

/** @param {string | null} html Null if the server could not be asked. */
export function drawAnswer(html) {
  const [code, parts] = [element("code"), document.createElement("template")];
  const isAnother = code.dataset.student !== state.id || code.dataset.problem !== state.problem.name;
  if (html === null && !isAnother) return;
  parts.innerHTML = html ?? "";
  if (state.hidesNames) hideNames(parts.content, current()?.known_as ?? []);
  if (current()?.fix !== "accepted") parts.content.getElementById("withdraw")?.remove();
  for (const id of PARTS) {
    const part = parts.content.getElementById(id);
    element(id).replaceChildren(...(part?.children.length ? part.childNodes : []));
  }
  Object.assign(code.dataset, { student: html === null ? "" : state.id, problem: state.problem.name });
  if (isAnother) for (const id of ["work", "side"]) element(id).scrollTop = 0;
  drawOnLines();
}

/** Students sign their work. A single word of a name is hidden only with its capital. @param {DocumentFragment} parts @param {string[]} names */
function hideNames(parts, names) {
  /** @param {string[]} words @param {string} flags */
  const pattern = (words, flags) => {
    const long = words.filter((word) => /\p{L}.*\p{L}.*\p{L}|\d{5}/u.test(word)).sort((a, b) => b.length - a.length);
    const choices = long.map((word) => word.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&")).join("|") || "(?!)";
    return new RegExp(`(?<![\\p{L}\\p{N}])(?:${choices})(?![\\p{L}\\p{N}])`, flags);
  };
  const patterns = [pattern(names, "giu"), pattern(names.flatMap((name) => name.match(/\p{Lu}\p{L}+/gu) ?? []), "gu")];
  const texts = document.createTreeWalker(parts, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    texts.currentNode.nodeValue = patterns.reduce((text, it) => text.replace(it, "▒▒▒"), texts.currentNode.nodeValue ?? "");
  }
  for (const titled of parts.querySelectorAll("[title]")) titled.removeAttribute("title");
}
