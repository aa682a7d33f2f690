// What several views show: tiles, the unseen tiles, a score sheet and a table of advice.

import { counted, fill, h } from "./dom.js";

export const entryOf = (tiles, tile) => tiles.alphabet.find((entry) => entry.tile === tile);

/** A tile with its value. A blank is ringed and in lower case, and "?" is one that is unplayed. */
export function tileFace(tiles, tile, blank = false, name = "span", attributes = {}) {
  const entry = entryOf(tiles, tile);
  const face = h(`${name}.tile`, attributes, h("b", {}, blank ? entry?.lower ?? tile : tile), !blank && entry && h("sub", {}, entry.value));
  face.classList.toggle("blank", blank);
  face.style.setProperty("--letters", [...tile].length);
  return face;
}

export const tileName = (tile) => (tile === "?" ? "blank" : tile);

/** Tiles as text. Spaces keep those of several letters apart. */
export const joined = (tiles, list) => list.join(tiles.alphabet.some(({ tile }) => [...tile].length > 1) ? " " : "");

export function showUnseen(host, tiles, unseen, inBag) {
  const count = (tile) => unseen.filter((each) => each === tile).length;
  const kinds = [...tiles.alphabet.filter((entry) => entry.count).map((entry) => entry.tile), ...(tiles.blanks ? "?" : "")];
  const vowels = unseen.filter((tile) => tiles.vowels.includes(tile)).length;
  const balance = `${counted(vowels, "vowel")}, ${counted(unseen.length - vowels - count("?"), "consonant")}`;
  fill(host,
    h("div.heading", {}, h("h2", {}, counted(unseen.length, "unseen tile")),
      h("span.quiet", {}, `${inBag} in the bag`, tiles.vowels.length > 0 && ` · ${balance}`)),
    h("ul.unseen", {}, kinds.map((tile) => h(count(tile) ? "li" : "li.gone", {}, tile, " ", h("small", {}, count(tile))))));
}

/** A column for each player. With `choose`, a turn can be chosen, and `current` is marked. */
export function showSheet(host, names, events, { choose, current } = {}) {
  const line = (event) => {
    const doubt = event.withdrawn ? "taken off" : event.invalid_words?.length > 0 && `not in the lexicon: ${event.invalid_words.join(", ")}`;
    const parts = [
      h("span.play", { title: doubt || null }, h(event.withdrawn ? "s" : "span", {}, event.play), doubt && !event.withdrawn && h("b.costly", { "aria-label": doubt }, " *")),
      h("span.quiet", {}, signed(event.score)), h("b", {}, event.total)];
    return h("li", {}, choose && event.turn
      ? h("button.line", { "data-key": event.turn, "aria-current": event.turn === current, onclick: () => choose(event.turn) }, parts)
      : h("div.line", {}, parts));
  };
  const grown = host.querySelectorAll("li").length < events.length;
  fill(host, events.length
    ? names.map((name, seat) => h("div", {}, h("h3", {}, h("bdi", {}, name)), h("ol", {}, events.filter((event) => event.seat === seat).map(line))))
    : h("p.quiet", {}, "No moves yet."));
  host.className = "sheet";
  if (grown) host.scrollTop = host.scrollHeight;
}

export const signed = (number, digits = 0) => (number < 0 ? "−" : "+") + Math.abs(number).toFixed(digits);

const unproven = (result) => (result.exact === false ? "≈ " : "");

/** An estimate is never rounded to a certainty. */
function chance({ win_chance: share, draws }) {
  if (draws?.length && draws.every((draw) => draw.proven)) return `${+(100 * share).toFixed(1)}%`;
  return `${draws ? "≈ " : ""}${Math.min(Math.max(100 * share, 0.1), 99.9).toFixed(1)}%`;
}

function outcome({ result, spread, proven, exact }) {
  const by = result === "tie" ? "" : ` by ${exact ? "" : "about "}${Math.abs(spread)}`;
  return `${proven ? "" : "likely "}${result}${by}`;
}

/** The figures that a ranking goes by: the columns, and a sentence that explains them. */
function figuresOf({ basis, advice }) {
  const caveat = advice.some(unproven) ? " A figure with ≈ is not proven." : "";
  if (advice[0]?.win_chance != null) {
    return {
      columns: { Wins: chance, Spread: (each) => unproven(each) + signed(each.mean_spread, 1) },
      note: basis === "simulation"
        ? `Wins is the estimated chance from these scores, ± ${Math.max(100 * advice[0].win_chance_error, 0.1).toFixed(1)}.`
        : `Wins is the share of draws from the bag that win, under best play.${caveat}`,
    };
  }
  if (basis === "endgame") {
    return {
      columns: { Gain: (each) => unproven(each) + signed(each.equity) },
      note: `Gain is what you make on the opponent by the end, under best play.${caveat}`,
    };
  }
  if (basis === "score") return { columns: {}, note: "These tiles have no leave values, so moves are ranked by points alone." };
  return { columns: { Equity: (each) => each.equity.toFixed(1).replace("-", "−") }, note: "Equity is the points plus the worth of the tiles kept." };
}

/** The moves of a ranking. `chosen` names the one that is drawn. */
export function adviceTable(tiles, ranking, { chosen, choose, play }) {
  const { columns, note } = figuresOf(ranking);
  const row = (advice) => {
    const isChosen = advice.play === chosen;
    const [square, ...word] = advice.play.split(" ");
    const tr = h("tr", { onclick: (event) => event.target.closest(".go") || choose(advice) },
      h("td.text", {}, h("button.choice", { "data-key": advice.play, "aria-pressed": isChosen },
        advice.move ? [h("span.square", {}, square), " ", h("b", {}, word.join(" "))] : advice.play,
        advice.included && [" ", h("span.tag", {}, "yours")])),
      h("td", {}, advice.score),
      h("td.text.leave", {}, joined(tiles, advice.leave)),
      Object.values(columns).map((figure) => h("td.figure", {}, figure(advice))),
      h("td", {}, h("button.go", { "aria-label": `Play ${advice.play}`, onclick: () => play(advice) }, "Play")));
    tr.classList.toggle("chosen", isChosen);
    return tr;
  };
  const chosenDraws = ranking.advice.find((advice) => advice.play === chosen)?.draws;
  return [
    h("table.advice", {},
      h("thead", {}, h("tr", {}, h("th.text", {}, "Move"), h("th", {}, "Points"), h("th.text.leave", {}, "Keeps"), Object.keys(columns).map((name) => h("th.figure", {}, name)), h("td"))),
      h("tbody", {}, ranking.advice.map(row))),
    ranking.line?.length > 0 && h("p.note", {}, h("b", {}, "Best play: "), ranking.line.join(", ")),
    chosenDraws?.length > 0 && [h("h3.note", {}, `${chosen}, by what is in the bag`),
      h("ul.draws", {}, chosenDraws.map((draw) => h(draw.result === "loss" ? "li.costly" : "li", {}, h("b", {}, joined(tiles, draw.tiles)), ` ${outcome(draw)}`)))],
    h("p.quiet.note", {}, note, ranking.advice.some(({ move }) => move?.placed.some((tile) => tile.blank)) && " Lower case is a blank."),
  ];
}
