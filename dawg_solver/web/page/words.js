// The Words view: the words of a rack or a pattern, by length.

import { Latest, get } from "./api.js";
import { byId, counted, fill, h, onPress, say } from "./dom.js";
import { entryOf, tileFace } from "./parts.js";
import { recall, remember } from "./store.js";

const AT_FIRST = 48; // words of each length
const MORE = 300;
const FILTERS = ["min_length", "max_length", "contains", "without", "sort", "in", "not_in"];

export function wordsView({ tiles, layout, lexicon }) {
  const form = byId("words-form"), groups = byId("words-groups"), status = byId("words-status"), card = byId("word");
  const listing = new Latest(), detail = new Latest();
  const fail = (message) => say(status, message, "bad");
  const fields = [...form.querySelectorAll("[data-name]")]; // a `name` of "contains" would hide the form's method
  const isGiven = (field) => (field.type === "checkbox" ? field.checked : field.value.trim());
  const asked = () => Object.fromEntries(fields.filter(isGiven).map((field) => [field.dataset.name, field.value]));
  let opener = null;

  function chip(found) {
    const hooks = (list) => list?.length > 0 && h("small.hooks", {}, list.map((tile) => entryOf(tiles, tile).lower).join(""));
    const letters = found.tiles.map((tile, at) => (found.blank_places.includes(at) ? h("u.blank", {}, entryOf(tiles, tile).lower) : tile));
    const label = `${found.word}, ${counted(found.score, "point")}${found.blanks.length ? `, a blank for ${found.blanks.join(" and ")}` : ""}`;
    const onclick = (event) => describe(found.word, (opener = event.currentTarget));
    return h("li", {}, h("button.word", { "aria-label": label, onclick }, hooks(found.front), h("b", {}, letters), hooks(found.back), h("span.points", {}, found.score)));
  }

  function group(query, { length, count, words }) {
    const isBingo = query.rack && !query.pattern && length === layout.rack_size;
    const list = h("ul.words", {}, words.map(chip));
    const more = h("button.plain", {
      onclick: () => listing.run(async (signal) => {
        const skip = list.children.length;
        const next = await get("browse", { ...query, length, skip, top: MORE }, signal);
        list.append(...next.groups[0].words.map(chip));
        list.children[skip].firstChild.focus({ preventScroll: true });
        offerMore();
      }, fail),
    });
    const offerMore = () => {
      const left = count - list.children.length;
      more.hidden = !left;
      more.textContent = left > MORE ? `Show ${MORE} more of ${left.toLocaleString("en")}` : `Show ${left} more`;
    };
    offerMore();
    const size = counted(length, tiles.alphabet.some(({ tile }) => [...tile].length > 1) ? "tile" : "letter");
    return h(isBingo ? "section.card.bingos" : "section.card", {},
      h("div.heading", {}, h("h2", {}, isBingo ? "★ Bingos" : size, isBingo && h("span.quiet", {}, ` ${size}, +${layout.bonus}`)), h("span.quiet", {}, counted(count, "word"))),
      list, more);
  }

  /** The bingos that one tile more would give, from the board or from the bag. */
  function nearBingos(query, held) {
    const { rack, contains, without, in: within, not_in } = query;
    const filters = JSON.parse(JSON.stringify({ contains, without, in: within, not_in }));
    const list = h("dl.added");
    const load = () => list.children.length || listing.run(async (signal) => {
      const { words } = await get("bingo", { rack, ...filters, length: held + 1, by_tile: true }, signal);
      const added = [...new Set(words.map((each) => each.added))];
      fill(list, words.length ? added.map((tile) => [h("dt", {}, `+ ${tile}`), h("dd", {}, words.filter((each) => each.added === tile).map(link))]) : h("dd.quiet", {}, "There are none."));
    }, fail);
    return h("details.card", { ontoggle: load }, h("summary", {}, "Bingos with one more tile"), list);
  }

  const link = ({ word }) => h("button.plain", { onclick: () => describe(word) }, word);

  function list() {
    const query = asked();
    remember("words", query);
    history.replaceState(null, "", `#words?${new URLSearchParams(query)}`.replace(/\?$/, ""));
    const filters = FILTERS.filter((name) => name in query);
    byId("words-filtered").textContent = filters.length ? `${filters.length} in use` : "";
    const isIdle = !query.rack && !query.pattern && !query.contains;
    byId("words-intro").hidden = !isIdle;
    close();
    if (isIdle) {
      listing.stop();
      say(status);
      return fill(groups);
    }
    listing.run(async (signal) => {
      const answer = await get("browse", { ...query, top: AT_FIRST }, signal);
      const isNearlyFull = !query.pattern && [0, 1].includes(layout.rack_size - answer.rack.length);
      const cards = answer.groups.map((each) => group(query, each));
      if (isNearlyFull) cards.splice(+(answer.groups[0]?.length === layout.rack_size), 0, nearBingos(query, answer.rack.length));
      fill(groups, cards);
      const hasBlanks = answer.groups.some((each) => each.words.some((found) => found.blanks.length));
      say(status, answer.count
        ? `${counted(answer.count, "word")}.${hasBlanks ? " A ringed letter is a blank, which scores nothing." : ""}`
        : `No words${filters.length ? " pass the filters" : ""}.`);
    }, (message) => {
      fail(message);
      fill(groups);
    });
  }

  function close() {
    detail.stop();
    card.hidden = true;
    groups.querySelector("[aria-current]")?.removeAttribute("aria-current");
  }

  function describe(word, button) {
    groups.querySelector("[aria-current]")?.removeAttribute("aria-current");
    button?.setAttribute("aria-current", true);
    detail.run(async (signal) => {
      const { words } = await get("anagram", { rack: word, hooks: true, notes: true }, signal);
      const own = words.find((each) => each.word === word), others = words.filter((each) => each !== own);
      const hooks = (title, list, extend) => [h("h3", {}, title), list.length
        ? h("div.keys", {}, list.map((tile) => tileFace(tiles, tile, false, "button", { "aria-label": extend(tile), title: extend(tile), onclick: () => describe(extend(tile)) })))
        : h("p.quiet", {}, "None")];
      const hadFocus = card.contains(document.activeElement);
      fill(card,
        h("div.heading", {}, h("h2.headword", { tabindex: -1 }, word, h("span.quiet", {}, ` face value ${own.score}`)), h("button.plain", { onclick: dismiss }, "Close")),
        own.note && h("p.definition", {}, own.note),
        hooks("Front hooks: tiles that go before it", own.front, (tile) => tile + word),
        hooks("Back hooks: tiles that go after it", own.back, (tile) => word + tile),
        others.length > 0 && [h("h3", {}, "Anagrams"), h("div.row", {}, others.map(link))]);
      card.hidden = false;
      if (hadFocus || button?.matches(":focus-visible")) card.querySelector("h2").focus({ preventScroll: true });
    }, fail);
  }

  function dismiss() {
    close();
    opener?.focus({ preventScroll: true });
  }

  function set(query) {
    for (const field of fields) {
      if (field.type === "checkbox") field.checked = field.dataset.name in query;
      else field.value = query[field.dataset.name] ?? "";
    }
    list();
  }

  form.querySelector("[value=weight]").hidden = !lexicon.columns.includes("weights");
  form.addEventListener("input", list);
  form.addEventListener("submit", (event) => event.preventDefault());
  byId("words").addEventListener("keydown", ({ key }) => key === "Escape" && !card.hidden && dismiss());
  onPress("words-unfilter", () => set({ rack: asked().rack, pattern: asked().pattern }));
  onPress("words-draw", () => listing.run(async (signal) => {
    set({ ...asked(), rack: (await get("draw", { count: layout.rack_size, top: 0 }, signal)).rack });
  }, fail));

  return {
    show(query) {
      set(query.toString() ? Object.fromEntries(query) : recall("words") ?? {});
      if (matchMedia("(pointer: fine)").matches && !document.activeElement.matches("a:focus-visible")) byId("words-rack").focus();
    },
    leave: () => listing.stop(),
  };
}
