// Making elements. Text only ever becomes text nodes, so nothing that a user wrote can be markup.

export const byId = (id) => document.getElementById(id);

const shown = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** An element such as `h("p.quiet", { title }, "text")`. Children that are false are left out. */
export function h(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (value != null) element.setAttribute(key, value);
  }
  element.append(...shown(children));
  return element;
}

/** Replace an element's children. The focus stays with the one that has the same `data-key`. */
export function fill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  element.replaceChildren(...shown(children));
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** Put a sentence in a status line. `tone` is "good", "bad" or "". */
export function say(element, text = "", tone = "") {
  if (element.textContent !== text) element.textContent = text;
  element.dataset.tone = tone;
}

/** Unlike `disabled`, this lets a button keep the keyboard's focus. */
export function enable(button, enabled) {
  button.setAttribute("aria-disabled", !enabled);
}

export function onPress(id, act) {
  const button = byId(id);
  button.addEventListener("click", () => button.getAttribute("aria-disabled") === "true" || act());
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const counted = (n, thing) => `${n.toLocaleString("en")} ${thing}${n === 1 ? "" : "s"}`;
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** A message of the library's as a sentence. What it calls keywords are options of `serve`. */
export const sentence = (text) =>
  capitalized(text.replace(/`(lexicon|tiles|layout|leaves)="?([^`"]*)"?`/g, (_, name, value) => `--${name}${value && ` ${value}`} for serve`).trim())
    .replace(/[^.?]$/, "$&.");
