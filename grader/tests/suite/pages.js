// Uses the pages in this document's frames as a reader would, and leaves what it finds in the title.
// The first frame is a class page.

window.addEventListener("load", () => {
  const pages = [...document.querySelectorAll("iframe")].map((frame) => /** @type {Document} */ (frame.contentDocument));
  /** @param {string} selector */
  const everywhere = (selector) => pages.flatMap((page) => [...page.querySelectorAll(selector)]);
  const students = () =>
    [...pages[0].querySelectorAll("#students tbody th a")]
      .filter((link) => link.checkVisibility())
      .map((link) => decodeURIComponent(link.getAttribute("href")?.split("/")[1] ?? ""));
  const sortByTotal = () => {
    pages[0].querySelectorAll("button")[1].click();
    return students();
  };
  /** @param {string} words */
  const searchFor = (words) => {
    const box = /** @type {HTMLInputElement} */ (pages[0].querySelector("input"));
    box.value = words;
    box.dispatchEvent(new Event("input"));
    return students();
  };

  for (const fold of everywhere("details")) fold.setAttribute("open", "");
  const kinds = [".board .marked", ".drawing .yours", ".drawing .right", ".diff .actual", ".source .found"];
  document.title = JSON.stringify({
    ascending: sortByTotal(),
    descending: sortByTotal(),
    byName: searchFor("SAMPLE ann"),
    byCase: searchFor("negative"),
    tooWide: pages.filter(({ documentElement: root }) => root.scrollWidth > root.clientWidth).map((page) => page.URL),
    injected: everywhere("img").length,
    brokenLinks: everywhere("a[href^='#']")
      .map((link) => ({ page: link.ownerDocument, id: link.getAttribute("href")?.slice(1) ?? "" }))
      .filter(({ page, id }) => !page.getElementById(id))
      .map(({ id }) => id),
    drawn: kinds.filter((kind) => everywhere(kind).some((element) => element.getBoundingClientRect().width > 0)),
  });
});
