const search = document.querySelector("dialog.search");

// The language switch keeps the reader's place: anchors are the same in all languages.
for (const link of document.querySelectorAll("a[data-same-page]")) {
  link.addEventListener("click", () => (link.hash = location.hash));
}

for (const button of document.querySelectorAll("button[data-print]")) {
  button.addEventListener("click", () => {
    for (const tiles of document.querySelectorAll("[data-tiles]"))
      tiles.classList.toggle("printing", tiles.dataset.tiles === button.dataset.print);
    print();
  });
}

// From disk, a folder's address opens a listing, and browsers run no modules.
if (location.protocol === "file:") {
  for (const link of document.querySelectorAll("a[href]")) {
    if (link.protocol === "file:" && link.pathname.endsWith("/")) link.pathname += "index.html";
  }
  const note = Object.assign(document.createElement("p"), { className: "note", textContent: search.dataset.needsServer });
  document.querySelector("regelwerk-playground")?.replaceWith(note);
}

// The theme leaves wide tables and code out of the keyboard's reach.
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
