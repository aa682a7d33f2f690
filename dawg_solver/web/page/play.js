// The Play view: a game against the computer, and the choice of one.
//
// A `game` has the options that it was begun with, the server's latest `state`, the `earlier`
// records for Undo, and the `hand`: the rack in the user's order, each tile with its square if it
// is on the board.

import { Latest, post } from "./api.js";
import { byId, capitalized, counted, download, enable, fill, h, onPress, say } from "./dom.js";
import { adviceTable, joined, showSheet, showUnseen, signed, tileFace, tileName } from "./parts.js";
import { startReview } from "./review.js";
import { Squares, bySquare, moveText, playText, verdictOn } from "./squares.js";
import { forgetGame, recall, remember, saveGame, savedGame, savedGames, whenGameChangesElsewhere } from "./store.js";

const FINISHED_GAMES_KEPT = 30;
const DRAG_STARTS = 6; // pixels

export function playView(about) {
  const status = byId("game-status"), rack = byId("game-rack"), lobby = byId("lobby-form");
  const turning = new Latest(), checking = new Latest(), hinting = new Latest();
  let game = null, placed = new Map();
  let picked = null; // the tile of the hand that waits for a square
  let hint = null, chosen = null;
  let isWaiting = false;
  let cameByKeyboard = false; // from the lobby, which takes the focus with it

  const isMyTurn = () => !game.state.is_over && game.state.to_move === game.seat && !isWaiting;
  const heldAt = (square) => game.hand.find((held) => held.square === square);
  const draft = () => bySquare(game.hand.filter((held) => held.square).map(({ square, tile, shows }) => ({ square, tile: shows ?? tile, blank: tile === "?" })));
  const question = () => ({ board: game.state.record, layout: game.layout });
  const fail = (message) => say(status, message, "bad");

  const squares = new Squares(byId("game-squares"), {
    fixedAt: (square) => placed.get(square),
    put(square, tile, blank) {
      if (game.state.is_over) return false;
      const free = (name) => game.hand.find((held) => held.tile === name && (held.square ?? square) === square);
      const held = (picked?.tile === (blank ? "?" : tile) && picked) || (!blank && free(tile)) || free("?");
      if (held) lay(held, square, tile);
      else fail(blank ? "You have no blank left." : `You have no ${tile} left.`);
      return Boolean(held);
    },
    take(square) {
      const held = heldAt(square);
      if (held) lay(held, null);
      return Boolean(held);
    },
    tapped(square) {
      if (picked && !placed.has(square)) drop(picked, square);
      else if (heldAt(square)) {
        lay(heldAt(square), null);
        squares.moveTo(square);
      } else return game.state.is_over;
      return true;
    },
    enter: playDraft,
    escape: recallTiles,
  });

  // The hand.

  /** Put a tile on a square, or with none back on the rack. A tile that was there goes back. */
  function lay(held, square, shows) {
    const displaced = square && heldAt(square);
    if (displaced) displaced.square = null;
    Object.assign(held, { square, shows: held.tile === "?" ? shows : undefined });
    picked = chosen = null;
    handChanged();
  }

  async function drop(held, square) {
    const shows = held.tile === "?" ? (held.square && held.shows) || (await askBlank()) : held.tile;
    if (!shows) return;
    squares.moveTo(null);
    lay(held, square, shows);
  }

  async function tapTile(held) {
    if (!squares.cursor) {
      picked = picked === held ? null : held;
      say(status, picked ? "Now choose a square for it." : "");
      return drawHand();
    }
    const shows = held.tile === "?" ? await askBlank() : held.tile;
    picked = held;
    if (shows) squares.place(shows, held.tile === "?");
    picked = null;
  }

  function askBlank() {
    const dialog = byId("blank-dialog"), { tiles } = game.state;
    fill(byId("blank-tiles"), tiles.alphabet.map(({ tile }) => tileFace(tiles, tile, true, "button", { value: tile, "aria-label": tile })));
    dialog.onkeydown = ({ key }) => {
      const entry = tiles.alphabet.find(({ tile, lower }) => key === tile || key === lower);
      if (entry) dialog.close(entry.tile);
    };
    dialog.returnValue = "";
    dialog.showModal();
    return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
  }

  /** Follow the pointer with a tile. If it hardly moves, the click that follows deals with it. */
  function drag(start, held, face) {
    if (!held || start.button || game.state.is_over) return;
    const following = new AbortController(), options = { signal: following.signal };
    let ghost = null;
    addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
      if (!ghost && Math.hypot(x - start.clientX, y - start.clientY) < DRAG_STARTS) return;
      ghost ??= document.body.appendChild(tileFace(game.state.tiles, held.tile, false, "span.dragged"));
      ghost.style.translate = `${x}px ${y}px`;
      face.classList.add("lifted");
    }, options);
    const end = ({ type, clientX: x, clientY: y }) => {
      following.abort();
      if (!ghost) return;
      ghost.remove();
      face.classList.remove("lifted");
      if (type === "pointercancel") return;
      addEventListener("click", (event) => event.stopPropagation(), { capture: true, signal: AbortSignal.timeout(0) });
      const square = squares.squareAt(x, y);
      if (square) return placed.has(square) || drop(held, square);
      const slot = [...rack.children].indexOf(document.elementFromPoint(x, y)?.closest("#game-rack > *"));
      if (slot >= 0) game.hand.splice(slot, 0, ...game.hand.splice(game.hand.indexOf(held), 1));
      lay(held, null);
    };
    addEventListener("pointerup", end, options);
    addEventListener("pointercancel", end, options);
  }

  function recallTiles() {
    for (const held of game.hand) held.square = null;
    picked = chosen = null;
    squares.moveTo(null);
    handChanged();
  }

  function shuffle() {
    game.hand = game.hand.map((held) => [Math.random(), held]).sort((a, b) => a[0] - b[0]).map(([, held]) => held);
    saveGame(game);
    drawHand();
  }

  /** The hand for a rack. Tiles that were kept stay in their order, and on their squares if free. */
  function deal(hand, tiles) {
    const drawn = [...tiles];
    const kept = hand.filter(({ tile }) => drawn.includes(tile) && drawn.splice(drawn.indexOf(tile), 1));
    return [...kept.map((held) => (placed.has(held.square) ? { tile: held.tile } : held)), ...drawn.map((tile) => ({ tile }))];
  }

  function handChanged() {
    saveGame(game);
    drawHand();
    const fresh = draft();
    byId("game-play").textContent = "Play";
    checking.stop();
    if (!fresh.size || !isMyTurn()) return say(status, news());
    checking.run(async (signal) => {
      const answer = await post("move", { ...question(), play: moveText(placed, fresh, squares.down) }, signal);
      say(status, ...verdictOn(answer));
      if (!answer.invalid_words.length) byId("game-play").textContent = `Play for ${answer.move.score}`;
    }, (message) => say(status, message));
  }

  // Drawing.

  function drawHand() {
    const { state, hand } = game, fresh = draft();
    squares.draw({ placed, fresh: chosen ? bySquare(chosen.move?.placed) : fresh, last: state.events.at(-1)?.squares });
    const focused = [...rack.children].indexOf(document.activeElement);
    fill(rack, hand.map((held) => (held.square
      ? h("span.slot")
      : tileFace(state.tiles, held.tile, false, "button", {
        "aria-label": tileName(held.tile), "aria-pressed": held === picked,
        onclick: () => state.is_over || tapTile(held),
        onmousedown: (event) => event.preventDefault(), // the board keeps the keys
        onpointerdown: (event) => drag(event, held, event.currentTarget),
      }))));
    if (focused >= 0) (rack.querySelector(`button:nth-child(n + ${focused + 1})`) ?? byId("game-play")).focus();
    enable(byId("game-recall"), fresh.size > 0 || Boolean(chosen));
    enable(byId("game-play"), isMyTurn() && (fresh.size > 0 || Boolean(chosen)));
    enable(byId("game-exchange"), isMyTurn() && state.can_exchange);
    enable(byId("game-pass"), isMyTurn());
    enable(byId("game-hint"), isMyTurn());
    enable(byId("game-undo"), game.earlier.length > 0);
    byId("game-hints").hidden = !hint;
    if (!hint) return;
    const choose = (advice) => {
      chosen = advice;
      say(status, `Hint: ${advice.play}${advice.move ? ` for ${advice.score}` : ""}.`);
      drawHand();
    };
    fill(byId("game-hints"), h("h2", {}, "Hint"), adviceTable(state.tiles, hint, { chosen: chosen?.play, choose, play: (advice) => takeTurn(playText(placed, advice)) }));
  }

  const namesOf = ({ seat, opponent }) => [0, 1].map((each) => (each === seat ? "You" : capitalized(opponent)));

  function result({ state: { scores }, seat, opponent }) {
    const lead = scores[seat] - scores[1 - seat];
    return lead ? `${lead > 0 ? "You won" : `${capitalized(opponent)} won`} by ${counted(Math.abs(lead), "point")}` : "A draw";
  }

  /** What happened last, and whose turn it is. */
  function news() {
    const { state, seat } = game, other = capitalized(game.opponent), last = state.events.at(-1);
    if (state.is_over) return `${result(game)}.`;
    if (state.to_move !== seat) return `${other} is thinking…`;
    if (!last) return "Your turn. The first word must cover the ★.";
    const deed = last.squares.length ? `played ${last.play} for ${last.score}` : last.exchanged ? `exchanged ${counted(last.exchanged, "tile")}` : "passed";
    return `${other} ${deed}. Your turn.`;
  }

  function drawGame() {
    const { state, seat } = game, names = namesOf(game);
    squares.equip(state);
    placed = bySquare(state.placed);
    game.hand = deal(game.hand, state.racks[seat]);
    const side = (each) => h("div", { "aria-current": !state.is_over && state.to_move === each }, h("span", {}, names[each]), h("b", {}, state.scores[each]));
    fill(byId("game-scores"), side(seat), h("div.bag", {}, h("span", {}, "In the bag"), h("b", {}, state.bag_size)), side(1 - seat));
    const ending = state.adjustments.flatMap((score, each) => (score ? { seat: each, play: "tiles left", score, total: state.scores[each] } : []));
    const told = (event) => (event.exchanged && event.seat !== seat ? { ...event, play: `swap ${event.exchanged}` } : event);
    showSheet(byId("game-sheet"), names, [...state.events.map(told), ...ending]);
    showUnseen(byId("game-unseen"), state.tiles, state.unseen[seat], state.bag_size);
    byId("game-end").hidden = !state.is_over;
    byId("game-actions").hidden = rack.hidden = state.is_over;
    byId("game-result").textContent = result(game);
    byId("game-left").textContent = names.flatMap((name, each) => (state.racks[each].length ? `${name} kept ${joined(state.tiles, state.racks[each])} (${signed(state.adjustments[each])}).` : [])).join(" ");
    handChanged();
  }

  // Turns.

  /** Ask for a new state, and then for the computer's turn if it has one. */
  function advance(route, request, accepted = () => {}) {
    hinting.stop();
    checking.stop();
    isWaiting = true;
    drawHand();
    turning.run(async (signal) => {
      game.state = await post(route, { layout: game.layout, ...request }, signal);
      accepted();
      isWaiting = false;
      hint = chosen = picked = null;
      drawGame();
      if (game.state.is_over) byId("game-review").focus();
      letComputerMove();
    }, (message) => {
      isWaiting = false;
      drawHand();
      fail(message);
    });
  }

  function letComputerMove() {
    const { state, seat, opponent, common } = game;
    if (!state.is_over && state.to_move !== seat) advance("game/turn", { record: state.record, player: opponent, common });
  }

  function takeTurn(play) {
    if (!isMyTurn()) return;
    const { record } = game.state;
    advance("game/turn", { record, play }, () => {
      game.earlier.push(record);
      game.hand = game.hand.filter((held) => !held.square);
      squares.moveTo(null);
    });
  }

  function playDraft() {
    try {
      if (chosen) takeTurn(playText(placed, chosen));
      else if (draft().size) takeTurn(moveText(placed, draft(), squares.down));
    } catch (error) {
      fail(error.message);
    }
  }

  function askExchange() {
    const { tiles } = game.state, marked = new Set();
    const toggle = (held, button) => {
      if (!marked.delete(held)) marked.add(held);
      button.setAttribute("aria-pressed", marked.has(held));
      enable(byId("exchange-them"), marked.size > 0);
    };
    fill(byId("exchange-tiles"), game.hand.map((held) => tileFace(tiles, held.tile, false, "button", {
      type: "button", "aria-label": tileName(held.tile), "aria-pressed": false, onclick: (event) => toggle(held, event.currentTarget),
    })));
    enable(byId("exchange-them"), false);
    byId("exchange-dialog").onsubmit = (event) => {
      if (marked.size) takeTurn(`swap ${[...marked].map((held) => held.tile).join(" ")}`);
      else event.preventDefault();
    };
    byId("exchange-dialog").showModal();
  }

  function askHint() {
    say(status, "Looking for a hint…");
    hinting.run(async (signal) => {
      hint = await post("hint", { ...question(), top: 3, seconds: 2 }, signal);
      drawHand();
      byId("game-hints").querySelector(".choice").click();
    }, fail);
  }

  squares.grid.addEventListener("pointerdown", (event) => {
    const cell = event.target.closest(".fresh");
    if (cell) drag(event, heldAt(cell.dataset.square), cell.firstChild);
  });
  onPress("game-play", playDraft);
  onPress("game-pass", () => takeTurn("pass"));
  onPress("game-exchange", askExchange);
  onPress("game-shuffle", shuffle);
  onPress("game-recall", recallTiles);
  onPress("game-hint", askHint);
  onPress("game-undo", () => advance("game", { record: game.earlier.at(-1) }, () => {
    game.earlier.pop();
    game.hand = game.hand.map(({ tile }) => ({ tile }));
  }));
  onPress("game-save", () => download("game.gcg", game.state.record));
  onPress("game-review", () => startReview({ ...question(), player: "human" }, "play"));

  // The lobby.

  function showLobby() {
    const games = savedGames();
    const line = (each) => {
      const { scores, is_over: isOver } = each.state;
      return h("li", {}, h("a", { href: `#play?game=${each.id}` },
        h("b", {}, `${scores[each.seat]}–${scores[1 - each.seat]} against ${capitalized(each.opponent)}`),
        h("span", {}, isOver ? result(each) : "Go on playing"),
        h("span.quiet", {}, new Date(each.id).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }))));
    };
    fill(byId("lobby-games"), h("h2", {}, "Your games"), h("ul.games", {}, games.map(line)));
    byId("lobby-games").hidden = !games.length;
    say(byId("lobby-error"));
  }

  for (const name of ["casual", "greedy", "expert", "master"]) lobby.querySelector(`[value=${name}]`).disabled = !about.players.includes(name);
  lobby.addEventListener("submit", (event) => {
    event.preventDefault();
    const opponent = lobby.opponent.value, layout = lobby.layout.value || undefined;
    const seat = lobby.seat.value ? Number(lobby.seat.value) : Math.round(Math.random());
    turning.run(async (signal) => {
      const state = await post("game", { names: seat ? [opponent, "human"] : ["human", opponent], layout }, signal);
      for (const old of savedGames().filter((each) => each.state.is_over).slice(FINISHED_GAMES_KEPT)) forgetGame(old.id);
      game = { id: Date.now(), opponent, common: lobby.common.checked, seat, layout, state, earlier: [], hand: [] };
      saveGame(game);
      location.replace(`#play?game=${game.id}`);
    }, (message) => say(byId("lobby-error"), message, "bad"));
  });

  byId("lobby").addEventListener("click", (event) => (cameByKeyboard = event.detail === 0));

  function leave() {
    for (const asking of [turning, checking, hinting]) asking.stop();
    isWaiting = false;
    hint = chosen = picked = null;
  }

  function show(query) {
    leave();
    const id = query.has("new") ? null : Number(query.get("game") ?? recall("playing"));
    game = savedGame(id) ?? (game?.id === id ? game : null);
    byId("lobby").hidden = Boolean(game);
    byId("game").hidden = !game;
    if (!game) return showLobby();
    remember("playing", id);
    drawGame();
    if (cameByKeyboard) squares.input.focus();
    cameByKeyboard = false;
    letComputerMove();
  }

  whenGameChangesElsewhere(() => {
    const saved = game && savedGame(game.id);
    if (!saved || saved.state.record === game.state.record) return;
    leave();
    game = saved;
    drawGame();
  });

  return { show, leave };
}
