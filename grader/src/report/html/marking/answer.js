// Puts the open answer in the page. Its HTML was escaped by the server.

import { drawOnLines, notify } from "./draw.js";
import { current, element, make, state } from "./state.js";

const PARTS = ["score", "before", "code", "others", "fix", "results"];
const BLANK = "▒▒▒";

/** The HTML that each part was made from. A part that is the same is left alone, so that a PDF keeps its place.
 * @type {Map<string, string>} */
const drawn = new Map();

/** @param {string | null} html Null if the server could not be asked. */
export function drawAnswer(html) {
  const [code, parts] = [element("code"), document.createElement("template")];
  const isAnother = code.dataset.student !== state.id || code.dataset.problem !== state.problem.name;
  if (html === null && !isAnother) return;
  parts.innerHTML = html ?? "";
  const version = parts.content.getElementById("code")?.dataset.version ?? "";
  if (!isAnother && version !== code.dataset.version) {
    Object.assign(state, { selection: null, note: null, scope: state.scope === "style" ? null : state.scope });
    if (version.split("-")[0] !== code.dataset.version?.split("-")[0]) notify("This student's work has just changed. You now see the new version.");
  }
  if (state.hidesNames) hideNames(parts.content, current()?.known_as ?? []);
  if (current()?.fix !== "accepted") parts.content.getElementById("withdraw")?.remove();
  for (const id of PARTS) {
    const part = parts.content.getElementById(id);
    if (!isAnother && drawn.get(id) === part?.innerHTML) continue;
    drawn.set(id, part?.innerHTML ?? "");
    element(id).replaceChildren(...(part?.children.length ? part.childNodes : []));
  }
  Object.assign(code.dataset, { student: html === null ? "" : state.id, problem: state.problem.name, version });
  if (isAnother) for (const id of ["work", "side"]) element(id).scrollTop = 0;
  drawOnLines();
}

/** Students sign their work. A single word of a name may be an ordinary word too, so outside a file's name it is
 * hidden only with its capital, or in capitals. @param {DocumentFragment} parts @param {string[]} names */
function hideNames(parts, names) {
  /** @param {string[]} words @param {string} flags */
  const pattern = (words, flags) => {
    const long = words.filter((word) => /\p{L}.*\p{L}.*\p{L}|\p{L}.*\p{L}.*\d|\d{5}/u.test(word)).sort((a, b) => b.length - a.length);
    const choices = long.map((word) => word.replace(/[$()*+./?[\\\]^{|}]/g, "\\$&")).join("|") || "(?!)";
    return new RegExp(`(?<![\\p{L}\\p{N}])(?:${choices})(?![\\p{L}\\p{N}])`, flags);
  };
  const words = names.flatMap((name) => name.match(/\p{Lu}\p{L}+/gu) ?? []);
  const spellings = words.flatMap((word) => [word, word.toUpperCase(), word[0] + word.slice(1).toLowerCase()]);
  const [whole, inText, inPath] = [pattern(names, "giu"), pattern(spellings, "gu"), pattern(words, "giu")];
  const texts = document.createTreeWalker(parts, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode;
    node.nodeValue = (node.nodeValue ?? "").replace(whole, BLANK).replace(node.parentElement?.matches(".path") ? inPath : inText, BLANK);
  }
  for (const titled of parts.querySelectorAll("[title]")) titled.removeAttribute("title");
  for (const upload of parts.querySelectorAll(".upload")) {
    const fold = make("details", { class: "lines" }, make("summary", {}, "Show it. A name in it cannot be hidden."));
    upload.replaceWith(fold);
    fold.append(upload);
  }
}
