// Defines <regelwerk-playground lang="en" data-site="../">, which regelwerk_tools.playground.embed writes.

import { Page } from "./page.mjs";
import { say } from "./words.mjs";

class Playground extends HTMLElement {
  #removal = new AbortController();

  async connectedCallback() {
    const { signal } = (this.#removal = new AbortController());
    const games = await fetch(new URL("data.json", import.meta.url))
      .then((response) => response.json())
      .catch(() => null);
    if (!games) this.textContent = say(this.lang, "noData");
    else if (!signal.aborted) new Page(this, games, signal);
  }

  disconnectedCallback() {
    this.#removal.abort();
  }
}

customElements.define("regelwerk-playground", Playground);
