// Sorts and searches the table of students. The page reads well without it.

const table = /** @type {HTMLTableElement} */ (document.querySelector("#students table"));
const search = /** @type {HTMLInputElement} */ (document.querySelector("#search"));
const shown = /** @type {HTMLElement} */ (document.querySelector("#shown"));
const rows = [...table.tBodies[0].rows];
const headers = [...table.rows[0].cells];

/** @param {string} text @returns {string[]} */
const wordsOf = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? [];

/** O'Brien is one word, and also two. @param {string} text */
const joined = (text) => text.replace(/['’ʼ`]/g, "");

// A row matches if its name does, or one mistake, case or note.
const phrases = new Map(rows.map((row) => {
  const notes = [...row.querySelectorAll("td > a small, td .total small, td .tag")].map((note) => note.textContent);
  const name = row.dataset.name ?? "";
  const others = [...(row.dataset.search ?? "").split("|"), ...notes];
  return [row, { name: wordsOf(`${name} ${joined(name)} ${name.replaceAll("-", "")}`), others: others.map(joined).map(wordsOf) }];
}));

/**
 * A word may be only begun. So may a long number, such as an id, but 3 is not 31.
 * @param {string} typed
 * @param {string} word
 */
const fits = (typed, word) => (/^\d{1,3}$/.test(typed) ? Number(typed) === Number(word) : word.startsWith(typed));

const view = { words: "", column: -1, sign: 1, open: [], ...history.state };

function filter() {
  const typed = wordsOf(joined(view.words));
  /** @param {string[]} words */
  const hasAll = (words) => typed.every((one) => words.some((word) => fits(one, word)));
  // Al and Ali are names, and not the start of "alike".
  const isShort = typed.join("").length < 4;
  for (const [row, { name, others }] of phrases) {
    row.hidden = !hasAll(name) && !others.some((words) => (isShort ? typed.every((one) => words.includes(one)) : hasAll(words)));
  }
  shown.textContent = view.words && `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
}

function sort() {
  const { column, sign } = view;
  if (!headers[column]) return;
  for (const other of headers) other.ariaSort = null;
  headers[column].ariaSort = sign > 0 ? "ascending" : "descending";
  const sorted = rows.toSorted(({ cells: { [column]: a } }, { cells: { [column]: b } }) => {
    const byScore = Number(a.dataset.score) - Number(b.dataset.score);
    return sign * (Number.isNaN(byScore) ? a.textContent.localeCompare(b.textContent, "en", { numeric: true }) : byScore);
  });
  table.tBodies[0].append(...sorted);
}

// Back returns to the page as it was left.
const remember = () => history.replaceState(view, "");
addEventListener("hashchange", remember);

const folds = [...document.querySelectorAll("details")];
for (const at of view.open) folds[at]?.setAttribute("open", "");
addEventListener("toggle", () => {
  view.open = folds.flatMap((fold, at) => (fold.open ? [at] : []));
  remember();
}, true);

search.addEventListener("input", () => {
  view.words = search.value;
  filter();
  remember();
});

headers.forEach((header, column) => {
  header.querySelector("button")?.addEventListener("click", () => {
    Object.assign(view, { column, sign: header.ariaSort === "ascending" ? -1 : 1 });
    sort();
    remember();
  });
});

search.hidden = false;
search.value = view.words;
filter();
sort();
