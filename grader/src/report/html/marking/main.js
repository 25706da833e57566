// The marking page: its keys and buttons, and its start.

import * as act from "./actions.js";
import { comment, confirmRow, editItem, remove, toggle } from "./rows.js";
import { sync } from "./server.js";
import { element, field, make, state } from "./state.js";
import { VERDICTS, choose, moveChoice, openWordings, screen } from "./wordings.js";

/** How often the page looks for other markers' changes, and tries again to save its own. */
const POLL_MS = 2000;

const help = () => /** @type {HTMLDialogElement} */ (element("help-dialog")).showModal();

function nextProblem() {
  const problems = /** @type {HTMLSelectElement} */ (element("problem"));
  problems.selectedIndex = (problems.selectedIndex + 1) % problems.length;
  act.changeProblem();
}

/** How the keys are shown, which they are, what they do in words, and what they do.
 * @type {[string, RegExp, string, (event: KeyboardEvent) => void][]} */
const KEYS = [
  ["1…9", /^[1-9]$/, "Give a rubric item, or take it back", ({ key }) => toggle(key)],
  ["0", /^0$/, "Mark it as read, with no points", ({ key }) => toggle(key)],
  ["n", /^n$/, "Go to the next answer that is not marked", act.nextUnmarked],
  ["j k", /^[jk]$/, "Go to the next or the previous answer", ({ key }) => act.move(key === "j" ? 1 : -1)],
  ["↓ ↑", /^Arrow(Down|Up)$/, "Select a line, or more with Shift. So does the mouse.", (event) => act.moveSelection(event.key === "ArrowDown" ? 1 : -1, event.shiftKey)],
  ["Space", /^( |Page(Down|Up))$/, "Scroll the answer, or back with Shift. So do Page Down and Page Up.", (event) => act.scroll(event.shiftKey || event.key === "PageUp" ? -1 : 1)],
  ["Esc", /^Escape$/, "Select nothing", () => act.select(null, false)],
  ["c", /^c$/, "Comment or give points, on the selected lines if any", () => comment()],
  ["y", /^y$/, "Confirm your next mark that was given before the work changed", () => confirmRow()],
  ["t", /^t$/, "Choose the next note on style, to make it a comment or an item", () => act.chooseNote()],
  ["g", /^g$/, "Mark a whole group of like answers", () => act.scope()],
  ["a", /^a$/, "Accept the suggested fix, or take it back", act.accept],
  ["i", /^i$/, "Add a rubric item", () => editItem()],
  ["w", /^w$/, "Decide the wordings that differ from the model's", openWordings],
  ["u", /^u$/, "Undo", act.undo],
  ["p", /^p$/, "Go to the next problem", nextProblem],
  ["f", /^f$/, "Choose which answers to list", () => element("filter").focus()],
  ["s", /^s$/, "Share the answers out among markers", act.share],
  ["h", /^h$/, "Hide or show names", act.hideNames],
  ["?", /^\?$/, "List the keys", help],
];

/** Those of the wordings' screen, which shows them itself. @type {typeof KEYS} */
const WORDING_KEYS = [
  ["1 2 3", /^[123]$/, "Decide", (event) => act.decideWording(VERDICTS[Number(event.key) - 1][0])],
  ["0", /^0$/, "Take back", () => act.decideWording(null)],
  ["↓ ↑", /^([jk]|Arrow(Down|Up))$/, "Move", ({ key }) => moveChoice(key === "j" || key === "ArrowDown" ? 1 : -1)],
  ["u", /^u$/, "Undo", act.undo],
  ["w", /^w$/, "Close", () => screen.close()],
];

/** By a button's `data-action`. Each is given its `data-value`. @type {Record<string, (value: string) => void>} */
const BUTTONS = {
  open: act.open, toggle, comment, remove, confirm: confirmRow, discard: act.discardRepair, note: act.chooseNote, item: editItem, scope: act.scope,
  filter: act.filter, accept: act.accept, undo: act.undo, share: act.share, hide: act.hideNames, help,
  wordings: openWordings, wording: act.clickWording, choose,
  close: () => /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"))?.close(),
};

addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.id === "comment-text" && event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    return target.closest("form")?.requestSubmit();
  }
  // The earlier comments lie between a comment and its points.
  if (element("earlier").contains(target) && /^[-+.\d]$/.test(event.key)) {
    field("comment-points").focus();
    return field("comment-points").select();
  }
  const isTaken = (document.querySelector("dialog[open]") && !screen.open) || (target.tagName === "SELECT" && /^(Arrow| )/.test(event.key));
  const key = (screen.open ? WORDING_KEYS : KEYS).find(([, keys]) => keys.test(event.key));
  if (!key || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // A key that is held down would give a mark and take it back.
  if (event.repeat && /^[\dayu]$/.test(event.key)) return;
  if (target.tagName === "SELECT") target.blur();
  key[3](event);
});

addEventListener("click", (event) => {
  const { action, value } = /** @type {HTMLElement | null} */ (/** @type {Element} */ (event.target).closest("[data-action]"))?.dataset ?? {};
  if (action) BUTTONS[action](/** @type {string} */ (value));
});

/** @param {MouseEvent} event */
const lineUnder = (event) => /** @type {Element} */ (event.target).closest("[data-line]");
element("code").addEventListener("mousedown", (event) => lineUnder(event) && act.select(lineUnder(event), event.shiftKey));
element("code").addEventListener("mouseover", (event) => event.buttons === 1 && lineUnder(event) && act.select(lineUnder(event), true));
element("problem").addEventListener("change", act.changeProblem);
element("filter").addEventListener("change", () => act.filter(field("filter").value));

for (const [shown, , meaning] of KEYS) {
  const keys = shown.split(" ").flatMap((key) => [make("kbd", {}, key), " "]);
  element("keys").append(make("tr", {}, make("td", {}, ...keys), make("td", {}, meaning)));
}
for (const [shown, , meaning] of WORDING_KEYS.slice(1)) {
  element("wording-keys").append(make("span", {}, ...shown.split(" ").flatMap((key) => [make("kbd", {}, key), " "]), meaning));
}
state.hidesNames = Boolean(localStorage.getItem("hides names"));
sync();
setInterval(sync, POLL_MS);
