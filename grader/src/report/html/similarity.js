// Brings a passage's twin alongside it. The plain link would scroll the whole page, and not just the other side.
addEventListener("click", event => {
  const link = event.target;
  if (!(link instanceof HTMLAnchorElement) || !link.closest(".pane")) return;
  const twin = document.getElementById(link.hash.slice(1));
  if (!twin) return;
  event.preventDefault();
  twin.closest(".pane")?.scrollBy(0, twin.getBoundingClientRect().top - link.getBoundingClientRect().top);
  twin.focus({ preventScroll: true });
});
