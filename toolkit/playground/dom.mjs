// Builds elements. Text is only ever added as text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

/** @type {(parent: Element, ...children: Child[]) => void} */
export const fill = (parent, ...children) =>
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));

/**
 * `name` lets the focus find a control again once it has been built anew.
 * @type {(name: string, text: string, onclick: () => void, properties?: Partial<HTMLButtonElement>) => HTMLButtonElement}
 */
export const button = (name, text, onclick, properties = {}) =>
  element("button", { type: "button", className: "pg-button", name, onclick, ...properties }, text);

/** @type {(...children: Child[]) => HTMLElement} */
export const row = (...children) => element("div", { className: "pg-row" }, ...children);

/** @type {(text: string) => HTMLElement} */
export const aside = (text) => element("p", { className: "pg-aside" }, text);

/** @type {(text: string, control: HTMLElement) => HTMLElement} */
export const labelled = (text, control) =>
  element("label", { className: "pg-field" }, element("span", {}, text), control);

/**
 * A list to choose from, with its label. `textOf` gives what an option shows for its value.
 * @type {(name: string, label: string, values: readonly string[], chosen: string,
 *   choose: (value: string) => void, textOf?: (value: string) => string) => HTMLElement}
 */
export function select(name, label, values, chosen, choose, textOf = String) {
  const options = values.map((it) => element("option", { value: it, selected: it === chosen }, textOf(it)));
  const made = element("select", { name }, ...options);
  made.onchange = () => choose(made.value);
  return labelled(label, made);
}

/** @type {(name: string, text: string, multiple: boolean, take: (files: File[]) => void) => HTMLElement} */
export function filePicker(name, text, multiple, take) {
  const input = element("input", { type: "file", name, multiple });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) take(files);
  };
  return element("label", { className: "pg-button pg-file" }, text, input);
}

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
