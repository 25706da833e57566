// The screen on which the class's wordings are decided. Students' text is only ever put in as text.

import { element, isUndecided, make, state } from "./state.js";

/** @import { Verdict, Wording } from "./state.js" */

/** In the order of their keys. @type {[Verdict, string, string][]} */
export const VERDICTS = [["right", "Right", "good"], ["wording", "Wording", "fair"], ["wrong", "Wrong", "poor"]];

export const screen = /** @type {HTMLDialogElement} */ (element("wordings-dialog"));

/** The rows keep their places while the screen is open, whatever is decided. @type {string[]} */
let order = [];
let chosen = "";

function rows() {
  const places = new Map(order.map((text, at) => [text, at]));
  return state.problem.wordings.toSorted((a, b) => (places.get(a.text) ?? order.length) - (places.get(b.text) ?? order.length));
}

export const chosenWording = () => rows().find((it) => it.text === chosen) ?? rows().at(0);

export function openWordings() {
  const sorted = state.problem.wordings.toSorted((a, b) => Number(isUndecided(b)) - Number(isUndecided(a)) || b.students - a.students);
  order = sorted.map((it) => it.text);
  screen.showModal();
  choose("");
}

/** @param {string} text */
export function choose(text) {
  chosen = text;
  drawWordings();
  screen.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
}

/** @param {number} step */
export function moveChoice(step) {
  const [all, own] = [rows(), chosenWording()];
  if (own) choose((all[all.indexOf(own) + step] ?? own).text);
}

export function drawWordings() {
  const { wordings, name, wording_penalty, lacks_wordings } = state.problem;
  const waiting = wordings.filter(isUndecided).length;
  element("wordings").hidden = wordings.length === 0 && !lacks_wordings;
  for (const tag of [element("undecided"), element("undecided-here")]) {
    tag.textContent = `${waiting} undecided`;
    tag.hidden = waiting === 0;
  }
  if (!screen.open) return;
  element("wordings-problem").textContent = name;
  element("wording-penalty").textContent = `${wording_penalty}%`;
  element("no-wordings").hidden = wordings.length > 0 || lacks_wordings;
  element("unknown-wordings").hidden = !lacks_wordings;
  const own = chosenWording();
  element("wording-rows").replaceChildren(...rows().map((it) => rowOf(it, it === own)));
}

/** @param {Wording} wording @param {boolean} isChosen */
function rowOf(wording, isChosen) {
  const { text, model, example, reason = "", students, decided, inherited } = wording;
  const counts = decided ?? inherited ?? wording.decision;
  const buttons = VERDICTS.map(([verdict, name, tone]) => {
    const pressed = verdict !== counts ? "false" : decided ?? inherited ? "true" : "mixed";
    return make("button", { class: tone, "data-action": "wording", "data-value": `${verdict} ${text}`, "aria-pressed": pressed }, name);
  });
  const status = isUndecided(wording) ? make("span", { class: "tag fair" }, "undecided") : make("small", {}, decided ? "decided" : inherited ? "by another row" : "by default");
  const own = model && text.endsWith(` (for ${model})`) ? text.slice(0, -` (for ${model})`.length) : text;
  return make("tr", { "data-action": "choose", "data-value": text, "aria-current": String(isChosen) },
    make("td", { class: "number" }, String(students)),
    make("td", {}, make("code", {}, own), ...(example && example !== own ? [make("small", {}, "such as ", make("code", {}, example))] : [])),
    make("td", {}, model ? make("code", {}, model) : make("small", {}, "nothing")),
    make("td", { class: "soft" }, ...reason.split("`").map((part, at) => (at % 2 ? make("code", {}, part) : part))),
    make("td", {}, status),
    make("td", {}, ...buttons));
}
