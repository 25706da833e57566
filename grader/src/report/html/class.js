// Sorts and searches the table of students. The page reads well without it.

const table = /** @type {HTMLTableElement} */ (document.querySelector("#students table"));
const search = /** @type {HTMLInputElement} */ (document.querySelector("#search"));
const shown = /** @type {HTMLElement} */ (document.querySelector("#shown"));
const rows = [...table.tBodies[0].rows];
const headers = [...table.rows[0].cells];

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const texts = new Map(rows.map((row) => [row, plain(`${row.textContent} ${row.dataset.search}`)]));

search.hidden = false;
search.addEventListener("input", () => {
  const words = plain(search.value).split(/\s+/);
  for (const [row, text] of texts) row.hidden = !words.every((word) => text.includes(word));
  shown.textContent = search.value && `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
});

headers.forEach((header, column) => {
  header.querySelector("button")?.addEventListener("click", () => {
    const sign = header.ariaSort === "ascending" ? -1 : 1;
    for (const other of headers) other.ariaSort = null;
    header.ariaSort = sign > 0 ? "ascending" : "descending";
    const sorted = rows.toSorted(({ cells: { [column]: a } }, { cells: { [column]: b } }) => {
      const byScore = Number(a.dataset.score) - Number(b.dataset.score);
      return sign * (Number.isNaN(byScore) ? a.textContent.localeCompare(b.textContent, "en", { numeric: true }) : byScore);
    });
    table.tBodies[0].append(...sorted);
  });
});
