// The search dialog. The index and the ranking are loaded when it is first opened.
{
  const dialog = document.querySelector("dialog.search");
  const [form, input, status, list] = ["form", "input", "p", "ol"].map((tag) => dialog.querySelector(tag));
  const home = new URL(dialog.dataset.home, location.href);
  let loading;

  async function load() {
    const [{ Ranking }, answer] = await Promise.all([
      import(new URL("assets/ranking.mjs", home)),
      fetch(new URL("search/search_index.json", home)),
    ]);
    return new Ranking(await answer.json());
  }

  /** The game whose page is open, or which the playground's address names. */
  function openGame() {
    return new URLSearchParams(location.hash.slice(1)).get("game") ?? dialog.dataset.page.split("/")[0];
  }

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  function item({ location, heading, question, quick, changes = [], answer }) {
    const lines = [
      element("b", {}, heading),
      ...(question ? [element("span", {}, `${question} `, element("b", {}, `${quick[question]}.`))] : []),
      ...changes.map((change) => element("span", { className: "change" }, change)),
      ...(answer ? [element("span", {}, answer)] : []),
    ];
    return element("li", {}, element("a", { href: new URL(location, home) }, ...lines));
  }

  async function show() {
    if (location.protocol === "file:") {
      status.textContent = dialog.dataset.needsServer;
      return;
    }
    const ranking = await (loading ??= load().catch(() => null));
    const hits = ranking?.search(input.value, openGame()) ?? [];
    list.replaceChildren(...hits.map(item));
    dialog.scrollTop = 0;
    if (!ranking) status.textContent = dialog.dataset.noIndex;
    else status.textContent = input.value.trim() && hits.length === 0 ? dialog.dataset.noHits : "";
  }

  function open() {
    dialog.showModal();
    input.select();
    show();
  }

  document.querySelector(".search-button").addEventListener("click", open);
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || dialog.open || event.target.closest("input, textarea, select")) return;
    event.preventDefault();
    open();
  });

  input.addEventListener("input", show);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await show();
    // On a touch screen this key only puts the keyboard away, which covers the hits.
    if (matchMedia("(pointer: coarse)").matches) input.blur();
    else list.querySelector("a")?.click();
  });

  // A click on the backdrop has the dialog as its target.
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest("a, button")) dialog.close();
  });
  dialog.addEventListener("keydown", (event) => {
    event.stopPropagation(); // the theme and the playground have keys of their own
    if (event.key === "Escape") dialog.close();
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [input, ...list.querySelectorAll("a")];
    stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
  });
}
