// Scrolls a pair's two panes together, and brings a passage's twin alongside it.
for (const sides of document.querySelectorAll(".sides")) {
  const [left, right] = sides.querySelectorAll(".pane");
  if (!left || !right) continue;
  // How much further down the right pane is than the left.
  let lead = 0;
  /** @type {Map<Element, number>} Where each pane was last put, so that it does not drag the other back. */
  const put = new Map();
  /** @type {(pane: Element, top: number) => void} */
  const move = (pane, top) => {
    pane.scrollTop = top;
    put.set(pane, pane.scrollTop);
  };
  /** @type {(pane: Element, other: Element, sign: number) => void} */
  const join = (pane, other, sign) => {
    pane.addEventListener("scroll", () => {
      if (put.get(pane) === pane.scrollTop) return;
      put.delete(pane);
      move(other, pane.scrollTop + sign * lead);
    });
    // The plain link would scroll the whole page, and not just the other side.
    pane.addEventListener("click", event => {
      const link = event.target;
      const twin = link instanceof HTMLAnchorElement && document.getElementById(link.hash.slice(1));
      if (!twin) return;
      event.preventDefault();
      const top = other.scrollTop + twin.getBoundingClientRect().top - link.getBoundingClientRect().top;
      lead = sign * (top - pane.scrollTop);
      move(other, top);
      twin.focus({ preventScroll: true });
    });
  };
  join(left, right, 1);
  join(right, left, -1);
}
