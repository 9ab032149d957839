// Defines <regelwerk-playground lang="en" data-site="../">, which regelwerk_tools.site.playground.embed writes.

import { register } from "../javascript/games.mjs";
import { Page } from "./page.mjs";
import { say } from "./words.mjs";

/** Gives the games' texts and looks, and enters their compiled rules. */
async function loadGames() {
  const games = await (await fetch(new URL("data.json", import.meta.url))).json();
  const modules = await Promise.all(Object.keys(games).map((name) => import(`./rules/${name}.mjs`)));
  for (const { game } of modules) register(game.name, game);
  return games;
}

class Playground extends HTMLElement {
  #removal = new AbortController();

  async connectedCallback() {
    const { signal } = (this.#removal = new AbortController());
    const games = await loadGames().catch(() => null);
    if (!games) this.textContent = say(this.lang, "noData");
    else if (!signal.aborted) new Page(this, games, signal);
  }

  disconnectedCallback() {
    this.#removal.abort();
  }
}

customElements.define("regelwerk-playground", Playground);
