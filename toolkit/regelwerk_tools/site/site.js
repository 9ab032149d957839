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

// From disk, a folder's address opens a listing, and browsers run neither modules nor workers.
if (location.protocol === "file:") {
  for (const link of document.querySelectorAll("a[href]")) {
    if (link.protocol === "file:" && link.pathname.endsWith("/")) link.pathname += "index.html";
  }
  const needsServer = {
    en: "Search and the playground need a web server. In the site's folder, run: python -m http.server",
    de: "Die Suche und das Spielen brauchen einen Webserver. Starte im Ordner der Website: python -m http.server",
  }[document.documentElement.lang];
  const note = Object.assign(document.createElement("p"), { className: "note not-on-paper", textContent: needsServer });
  const playground = document.querySelector("regelwerk-playground");
  if (playground) playground.replaceWith(note);
  else document.querySelector("article").append(note);
  document.querySelector(".md-header__button[for=__search]").addEventListener("click", (event) => {
    event.preventDefault();
    note.scrollIntoView();
  });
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
