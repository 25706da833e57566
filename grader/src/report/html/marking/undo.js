// What would take back each of this tab's changes.

import { element, me } from "./state.js";

/** @import { Decision } from "./state.js" */
/** Each step has the key of the change that it takes back.
 * @typedef {{ problem: string, id: string, steps: { key: string, decision: Decision }[] }} Undoing */

const MOST_UNDONE = 100;
const storage = `undoings ${element("bar").dataset.folder} ${me}`;

/** @type {Undoing[]} */
let undoings = JSON.parse(sessionStorage.getItem(storage) ?? "[]");

function save() {
  undoings = undoings.filter((it) => it.steps.length > 0).slice(-MOST_UNDONE);
  sessionStorage.setItem(storage, JSON.stringify(undoings));
}

/** @param {Undoing} undoing */
export function pushUndoing(undoing) {
  undoings.push(undoing);
  save();
}

export function popUndoing() {
  const last = undoings.pop();
  save();
  return last;
}

/** Where a change did nothing, undoing it would take back someone else's.
 * @param {string} key @param {string[] | null} students Those for whom it did nothing, or null for all. */
export function forgetUndoing(key, students) {
  for (const undoing of undoings) {
    undoing.steps = undoing.steps.filter((step) => students || step.key !== key);
    for (const { decision } of undoing.steps.filter((step) => step.key === key)) {
      if ("students" in decision) decision.students = decision.students.filter((id) => !students?.includes(id));
      if ("markers" in decision) for (const id of students ?? []) delete decision.markers[id];
    }
  }
  save();
}
