// The language switch keeps the reader's place: anchors are the same in all languages.
for (const link of document.querySelectorAll("a[data-same-page]")) {
  link.addEventListener("click", () => (link.hash = location.hash));
}

for (const button of document.querySelectorAll("button[data-print]")) {
  button.addEventListener("click", () => print());
}

// The theme leaves its search dialog without a name, and wide tables and code out of the keyboard's reach.
const search = document.querySelector(".md-search");
search.setAttribute("aria-label", search.querySelector("input").placeholder);

const reachable = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
  }
});
addEventListener("load", () => {
  for (const box of document.querySelectorAll(".md-typeset__scrollwrap, .md-typeset table, pre > code")) {
    reachable.observe(box);
  }
});
