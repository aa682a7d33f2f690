// Starts the page, and shows the view that the address names.

import { connection, get } from "./api.js";
import { boardView } from "./board.js";
import { byId, counted, fill, h } from "./dom.js";
import { playView } from "./play.js";
import { reviewView } from "./review.js";
import { openStore, recall, remember, storage } from "./store.js";
import { wordsView } from "./words.js";

const LAYOUTS = { standard: "Standard", super: "Super, 21×21", wwf: "Words With Friends" };

function warn(text) {
  byId("trouble").textContent = text;
  byId("trouble").hidden = !text;
}

connection.addEventListener("lost", () =>
  warn("The server is not answering. Run dawg-solver serve again, and all goes on where it was."));
connection.addEventListener("found", () => location.reload());
storage.addEventListener("full", () =>
  warn("This browser cannot keep your work. Save what you need before you leave the page."));

const about = await get("about");
openStore(about);
byId("lexicon").textContent = [about.lexicon.name, counted(about.lexicon.words, "word")].filter(Boolean).join(" · ");
for (const element of document.querySelectorAll(".english")) element.hidden = !about.is_english;
for (const select of document.querySelectorAll("select[name=layout]")) {
  fill(select, about.layouts.map((name) =>
    h("option", { value: name === about.layout.name ? "" : name, selected: name === about.layout.name || null }, LAYOUTS[name] ?? name)));
  select.closest("label").hidden = about.layouts.length < 2;
}
if (about.tiles.alphabet.some(({ tile }) => tile === "İ")) {
  for (const input of document.querySelectorAll(".letters")) input.lang = "tr"; // so that i shows as İ
}
for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}

const board = boardView(about);
const review = reviewView(board.open);
const views = { words: wordsView(about), board, play: playView(about), review };
let current = null;

function follow() {
  const [named, query] = location.hash.slice(1).split(/\?(.*)/);
  const name = Object.hasOwn(views, named) ? named : recall("view") ?? "words";
  if (name !== named) history.replaceState(null, "", `#${name}`);
  if (current !== views[name]) current?.leave();
  document.querySelector("dialog[open]")?.close();
  for (const each in views) byId(each).hidden = each !== name;
  for (const link of document.querySelectorAll("header a")) {
    link.setAttribute("aria-current", link.hash === `#${name}` ? "page" : "false");
  }
  document.title = `${byId(name).getAttribute("aria-label")} · dawg-solver`;
  if (name !== "review") remember("view", name);
  current = views[name];
  current.show(new URLSearchParams(query));
}

addEventListener("hashchange", follow);
follow();
