// Keeps each passage beside its twin as either pane scrolls, and prints one pair alone.

/** @param {Element} element */
const topOf = (element) => element.getBoundingClientRect().top;

for (const pair of document.querySelectorAll(".pair")) {
  pair.querySelector(".print")?.addEventListener("click", () => {
    pair.classList.add("alone");
    print();
  });
  addEventListener("afterprint", () => pair.classList.remove("alone"));

  const [left, right] = pair.querySelectorAll(".pane");
  if (!left || !right) continue;
  /** @type {Map<Element, number>} Where each pane was last put, so that it does not drag the other back. */
  const put = new Map();
  /** Brings the twin of a line that starts a piece as far down its pane as the line is.
   * @type {(line: Element | null | undefined, pane: Element, other: Element) => void} */
  const align = (line, pane, other) => {
    const twin = other.querySelector(`[data-pieces~="${line?.getAttribute("data-pieces")?.split(" ").at(-1)}"]`);
    if (!line || !twin) return;
    const top = other.scrollTop + topOf(twin) - topOf(other) - (topOf(line) - topOf(pane));
    other.scrollTop = top;
    put.set(other, other.scrollTop);
  };
  /** The piece that is being read is the last to start near the top. @type {(pane: Element, other: Element) => void} */
  const follow = (pane, other) => {
    const starts = [...pane.querySelectorAll("[data-pieces]")];
    align(starts.findLast((it) => topOf(it) < topOf(pane) + pane.clientHeight / 5) ?? starts[0], pane, other);
  };
  for (const [pane, other] of [[left, right], [right, left]]) {
    pane.addEventListener("scroll", () => {
      if (put.get(pane) === pane.scrollTop) return;
      put.delete(pane);
      follow(pane, other);
    });
    // The plain link would scroll the whole page, and not just the panes.
    pane.addEventListener("click", (event) => {
      const link = event.target;
      const twin = link instanceof HTMLAnchorElement && document.getElementById(link.hash.slice(1));
      if (!twin) return;
      event.preventDefault();
      for (const [side, start] of [[pane, link], [other, twin]]) {
        side.scrollTop += topOf(start) - topOf(side) - 8;
        put.set(side, side.scrollTop);
      }
      twin.focus({ preventScroll: true });
    });
  }
  pair.addEventListener("toggle", () => follow(left, right));
}
