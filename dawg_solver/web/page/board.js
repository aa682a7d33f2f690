// The Board view: a position or a game to set up, and the advice on it.
//
// All of it is in one `doc`: the text of a board, and the rack, scores and turn that go with it.
// Each change makes a new one, and Undo goes back through the old.

import { Latest, post } from "./api.js";
import { byId, counted, download, enable, fill, h, onPress, say, sentence } from "./dom.js";
import { adviceTable, joined, showSheet, showUnseen, tileFace } from "./parts.js";
import { startReview } from "./review.js";
import { Squares, bySquare, moveText, nameOf, playText, symbolOf, verdictOn } from "./squares.js";
import { recall, remember } from "./store.js";

const MOST_UNDONE = 300, MOST_KEPT = 1_500_000; // steps, and the characters in them
const FIRST_LOOK = 1; // seconds
const CGP_OR_GCG = /\/|^\s*(>|#player)/m; // these say which board they are for, and a grid does not
const SUFFIXES = { gcg: "game.gcg", cgp: "position.cgp", grid: "board.txt" };
const HELP = {
  tiles: "Choose a square and type. Choose it again to go down.",
  move: "Type one move, then rate it or play it.",
};

const scoreIn = (input) => Math.trunc(Number(input.value));

export function boardView(about) {
  const rack = byId("board-rack"), typed = byId("board-typed"), opponent = byId("board-opponent");
  const scores = [byId("board-score0"), byId("board-score1")];
  const draftStatus = byId("board-draft"), adviceStatus = byId("advice-status"), progress = byId("advice-progress");
  const reading = new Latest(), checking = new Latest(), advising = new Latest(), acting = new Latest();

  let { doc = { board: "empty" }, past = [], future = [], mode = "tiles", entered = {} } = recall("board") ?? {};
  let position = null; // what the server made of the latest doc that it could read
  let placed = new Map(), draft = bySquare(entered.tiles); // tiles by square: on the board, and of a move being entered
  let typedMove = entered.text ?? ""; // that move, if it was typed in the field and not on the board
  let drawn = null; // the board that `placed` shows
  let ranking = null, chosen = null; // the advice, and that of it which is drawn
  let picked = null; // the name of the advice that the user chose last
  let own = null; // the text of the move being rated
  let isThinking = false;
  let lastEdit = ""; // edits of one kind in a row are one step of Undo

  const question = () => ({ board: doc.board, layout: doc.layout, rack: doc.rack, scores: doc.scores, turn: doc.turn });
  const whichBoard = () => [doc.board, doc.layout, doc.turn].join();
  const turns = () => position?.record?.events.filter((event) => event.turn) ?? [];

  const squares = new Squares(byId("board-squares"), {
    fixedAt: (square) => mode === "move" && placed.get(square),
    put: (square, tile, blank) => editTiles((tiles) => tiles.set(square, { square, tile, blank })),
    take: (square) => editTiles((tiles) => tiles.delete(square)),
    enter: () => (mode === "move" ? playDraft() : rack.focus()),
    escape() {
      clearDraft();
      squares.moveTo(null);
    },
    moved() {
      lastEdit = "";
      if (squares.cursor && chosen) choose(null);
      byId("board-keys").hidden = !squares.cursor;
    },
  });
  squares.equip(about);

  // The doc and its history.

  function keep() {
    past = past.slice(-MOST_UNDONE);
    let size = 0;
    past = past.slice(past.findLastIndex((each) => (size += each.board.length) > MOST_KEPT) + 1);
    remember("board", { doc, past, future, mode, entered: { tiles: [...draft.values()], text: typedMove } });
  }

  function change(next, edit = "") {
    if (!edit || edit !== lastEdit) past.push(doc);
    [doc, future, lastEdit] = [next, [], edit];
    refresh();
  }

  function travel(from, to) {
    if (!from.length) return;
    to.push(doc);
    [doc, lastEdit] = [from.pop(), ""];
    clearDraft();
    squares.moveTo(null);
    refresh();
  }

  function undo() {
    if (draft.size) clearDraft();
    else travel(past, future);
  }

  function open(next) {
    clearDraft();
    squares.moveTo(null);
    change(next);
  }

  /** Ask the server about the doc, and show it. */
  function refresh() {
    keep();
    stopAdvice();
    ranking = chosen = picked = own = null;
    byId("advice").classList.add("stale");
    enable(byId("board-undo"), past.length > 0);
    enable(byId("board-redo"), future.length > 0);
    reading.run(async (signal) => {
      let fault = "";
      position = await post("position", question(), signal).catch((error) => {
        signal.throwIfAborted();
        fault = error.message; // most likely in the rack, so the board can still be shown
        return post("position", { ...question(), rack: "", scores: undefined }, signal);
      });
      placed = bySquare(position.placed);
      setMode(drawn !== whichBoard() && turns().length ? "move" : mode);
      drawn = whichBoard();
      say(byId("board-error"), fault, "bad");
      showPosition();
      const recorded = turns()[doc.turn - 1];
      if (recorded && doc.rack === undefined && !recorded.invalid_words.length) own = recorded.text;
      if (draft.size || typed.value) checkDraft();
      advise();
    }, (message) => say(byId("board-error"), message, "bad"));
  }

  // Drawing.

  function drawBoard() {
    const doubts = new Map(position?.doubts.flatMap(({ reason, squares }) => squares.map((square) => [square, sentence(reason)])));
    const last = doc.last ?? turns()[(doc.turn ?? turns().length + 1) - 2]?.squares;
    squares.draw({ placed, fresh: chosen ? bySquare(chosen.move?.placed) : draft, last, doubts });
  }

  function showPosition() {
    const { tiles, record } = position, played = turns();
    squares.equip(position);
    drawBoard();
    drawKeys();
    const names = record ? [`▸ ${record.players[record.to_move]}`, record.players[1 - record.to_move]] : ["Score", "Opponent"];
    scores.forEach((input, seat) => {
      byId(`board-name${seat}`).textContent = names[seat];
      input.readOnly = played.length > 0;
      const score = (doc.scores ?? position.scores)[seat];
      if (scoreIn(input) !== score) input.value = score || ""; // or a minus sign could not be typed
    });
    for (const [input, text] of [[rack, doc.rack ?? joined(tiles, position.rack)], [opponent, doc.opponent ?? ""]]) {
      if (input.value !== text) input.value = text;
    }
    const where = ({ kind, squares }) => (kind === "start" || !squares.length ? "" : `, at ${squares.slice(0, kind === "word" ? 1 : 6).join(", ")}`);
    const notices = [...position.doubts.map((doubt) => doubt.reason + where(doubt)), ...position.warnings];
    fill(byId("board-notices"), notices.slice(0, 6).map((text) => h("p", {}, sentence(text))), notices.length > 6 && h("p", {}, `And ${notices.length - 6} more.`));
    byId("board-notices").hidden = !notices.length;
    showUnseen(byId("board-unseen"), tiles, position.unseen, position.bag_size);
    byId("board-game").hidden = byId("board-turns").hidden = !played.length;
    byId("board-turn").textContent = doc.turn ? `Turn ${doc.turn} of ${played.length}` : `After turn ${played.length}`;
    byId("board-sides").hidden = played.length > 0;
    byId("board-challenge").hidden = Boolean(doc.turn) || !played.at(-1)?.squares.length || played.at(-1).withdrawn;
    byId("board-replacing").hidden = !doc.turn;
    enable(byId("board-earlier"), doc.turn !== 1);
    enable(byId("board-later"), Boolean(doc.turn));
    if (record) showSheet(byId("board-sheet"), record.players, record.events, { choose: goToTurn, current: doc.turn });
  }

  function drawKeys() {
    const { tiles } = squares, keys = byId("board-keys");
    const key = (text, act) => h("button.key", { tabindex: -1, onclick: act }, text);
    fill(keys, tiles.alphabet.map(({ tile }) => tileFace(tiles, tile, false, "button", { tabindex: -1, "aria-label": tile, onclick: () => squares.place(tile) })),
      h("div.row", {}, key("Blank", () => squares.toggleBlank()), key("Across / down", () => squares.turn()), key("Erase", () => squares.erase()), key("Done", () => {
        squares.input.blur();
        squares.moveTo(null);
      })));
    keys.classList.toggle("on-keyboard", tiles.alphabet.every(({ tile }) => /^[A-Z]$/.test(tile)));
  }

  function setMode(next) {
    if (next === "tiles" && draft.size) clearDraft();
    mode = next;
    document.querySelector(`[name=mode][value=${mode}]`).checked = true;
    const help = mode === "tiles" && turns().length ? "A change here drops the score sheet, until you undo it." : HELP[mode];
    fill(byId("board-help"), help, h("span.keyboard", {}, " Shift or ? makes a blank."));
    keep();
  }

  // Setting up tiles, and entering a move.

  function editTiles(edit) {
    if (drawn !== whichBoard() || !edit(mode === "move" ? draft : placed)) return false;
    chosen = null;
    if (mode === "move") {
      typed.value = typedMove = "";
      checkDraft();
    } else {
      change({ ...asPosition(), rack: rack.value }, "tiles");
      drawn = whichBoard();
    }
    drawBoard();
    return true;
  }

  /** The tiles now on the board as CGP, with all else that the position had but its racks. */
  function asPosition(held = "") {
    const rows = position.layout.squares.map((line, row) => line
      .map((_, column) => (placed.has(nameOf(row, column)) ? symbolOf(placed.get(nameOf(row, column))) : " "))
      .join("").replace(/ +/g, (gap) => gap.length));
    const [, racks, points, ...rest] = position.cgp.split(" ");
    const board = [rows.join("/"), held + racks.replace(/[^/]/g, ""), points, ...rest].join(" ");
    return { board, layout: doc.layout, names: doc.names, scores: doc.scores, opponent: doc.opponent };
  }

  function changeSides() {
    if (drawn !== whichBoard()) return;
    const other = position.cgp.split(" ")[1].split("/")[1];
    open({ ...asPosition(other), scores: scores.map(scoreIn).reverse(), rack: opponent.value || undefined, opponent: rack.value });
  }

  function clearDraft() {
    checking.stop();
    draft = new Map();
    typed.value = typedMove = "";
    keep();
    say(draftStatus);
    drawBoard();
  }

  /** The move that was entered: on the board, or else in the field. */
  const draftText = () => (draft.size && !typedMove ? moveText(placed, draft, squares.down) : typed.value.trim());

  function checkDraft() {
    keep();
    checking.run(async (signal) => {
      const play = draftText();
      if (!play) return say(draftStatus);
      const answer = await post("move", { ...question(), play }, signal);
      say(draftStatus, ...verdictOn(answer));
      draft = bySquare(answer.move?.placed);
      if (!typedMove) typed.value = answer.play;
      drawBoard();
    }, (message) => say(draftStatus, message, "bad"));
  }

  /** Do something with the move that was entered, and say beside it what went wrong. */
  function withDraft(act) {
    checking.stop();
    acting.run(async (signal) => {
      const text = draftText();
      if (text) return act(text, signal);
      setMode("move");
      say(draftStatus, "First type a move, here or on the board.");
    }, (message) => say(draftStatus, message, "bad"));
  }

  async function takeTurn(play, signal) {
    const { board, squares: last } = await post("turn", { ...question(), play, names: doc.names }, signal);
    setMode("move");
    open({ board, layout: doc.layout, last });
  }

  const playDraft = () => withDraft(takeTurn);
  const playNow = (play) => acting.run((signal) => takeTurn(play, signal), (message) => say(adviceStatus, message, "bad"));

  function rateDraft() {
    withDraft(async (text, signal) => {
      const answer = await post("move", { ...question(), play: text }, signal);
      if (answer.invalid_words.length) throw new Error(verdictOn(answer)[0]);
      if (!position.rack.length) throw new Error("Type the rack too, so that there is something to compare it with.");
      [own, picked] = [text, null];
      advise(ranking?.advice[0]?.win_chance != null);
    });
  }

  function goToTurn(turn) {
    clearDraft();
    squares.moveTo(null);
    const next = { board: doc.board, layout: doc.layout, turn: turn > turns().length || turn === doc.turn ? undefined : turn };
    if (doc.rack || doc.opponent) return change(next); // so that Undo brings back what was typed
    [doc, lastEdit] = [next, ""];
    refresh();
  }

  // Advice.

  function choose(advice) {
    chosen = advice;
    drawBoard();
    const play = (each) => playNow(playText(placed, each));
    const pick = (each) => {
      picked = each.play;
      choose(each);
    };
    if (ranking) fill(byId("advice"), adviceTable(position.tiles, ranking, { chosen: chosen?.play, choose: pick, play }));
  }

  function rating() {
    const [best] = ranking.advice, mine = ranking.advice.find((advice) => advice.included);
    if (!mine) return [];
    const points = best.win_chance == null ? best.equity - mine.equity : best.mean_spread - mine.mean_spread;
    const chance = 100 * (best.win_chance - mine.win_chance) || 0;
    if (mine === best) return [`${mine.play} is the best move.`, "good"];
    if (points < 0.05 && chance < 0.05) return [`${mine.play} is as good as the best move.`, "good"];
    const loss = chance >= 0.05 ? `${chance.toFixed(1)}% of the chance to win` : `${+points.toFixed(1)} ${ranking.basis === "equity" ? "equity" : "points"}`;
    return [`${mine.play} gives up ${loss} against ${best.play}.${mine.place && ranking.basis === "equity" ? ` It is move number ${mine.place}.` : ""}`];
  }

  function showThinking(thinking) {
    isThinking = thinking;
    progress.hidden = !thinking;
    byId("advice-think").textContent = thinking ? "Stop" : position?.is_solvable ? "Solve" : "Simulate";
  }

  function stopAdvice() {
    advising.stop();
    showThinking(false);
  }

  /** A deep search takes a first look before the long one, so that Stop leaves something to show. */
  function advise(deeply = false) {
    const hasSurplus = position.doubts.some(({ kind }) => kind === "surplus");
    const obstacle = position.is_over ? "The game is over. Choose an earlier turn, or review it."
      : !position.rack.length ? "Type a rack to see its best moves."
      : hasSurplus ? "There are more of some tiles than the set has. Put that right to get advice." : "";
    const byScore = !position.has_leaves && position.bag_size > 0;
    byId("advice-deeper").hidden = Boolean(obstacle) || byScore;
    showThinking(deeply);
    if (obstacle) {
      fill(byId("advice"));
      return say(adviceStatus, obstacle);
    }
    const asked = { ...question(), top: 10, include: own ? [own] : undefined };
    const budgets = deeply ? [FIRST_LOOK, Number(byId("advice-seconds").value)] : [FIRST_LOOK];
    const started = performance.now(), total = 1000 * budgets.reduce((a, b) => a + b);
    say(adviceStatus, deeply ? "Thinking…" : "");
    progress.value = 0;
    advising.run(async (signal) => {
      const ticking = setInterval(() => (progress.value = (performance.now() - started) / total), 100);
      try {
        for (const seconds of budgets) {
          const deeper = deeply ? { simulate: true, opponent: doc.opponent } : {};
          ranking = await post(byScore ? "hint" : "advise", { ...asked, seconds, ...deeper }, signal);
          byId("advice").classList.remove("stale");
          const again = ranking.advice.find((advice) => advice.play === picked);
          choose(again ?? (squares.cursor || draft.size ? null : ranking.advice[0]));
          if (ranking.advice.every((advice) => advice.exact)) break;
        }
      } finally {
        clearInterval(ticking);
      }
      showThinking(false);
      const lacking = position.bag_size && position.layout.rack_size - position.rack.length;
      say(adviceStatus, ...(lacking ? [`${rating()[0] ?? ""} The rack is ${counted(lacking, "tile")} short.`.trim()] : rating()));
    }, (message) => {
      showThinking(false);
      say(adviceStatus, message, "bad");
      if (!ranking) fill(byId("advice"));
    });
  }

  // Opening and saving.

  const openForm = byId("open-dialog").firstElementChild, saveForm = byId("save-dialog").firstElementChild;

  /** Nothing is replaced until the text is known to be good. */
  function openText(source) {
    let board = typeof source === "string" ? source : "";
    acting.run(async (signal) => {
      if (source instanceof Blob) ({ board } = await post("text", source, signal));
      const layout = CGP_OR_GCG.test(board) ? undefined : doc.layout;
      await post("position", { board, layout }, signal);
      byId("open-dialog").close();
      open({ board, layout });
    }, (message) => {
      showOpenDialog(board);
      say(byId("open-error"), message, "bad");
    });
  }

  function showOpenDialog(text = "") {
    openForm.reset();
    openForm.text.value = text;
    say(byId("open-error"));
    if (!byId("open-dialog").open) byId("open-dialog").showModal();
  }

  function showSaved() {
    saveForm.text.value = { gcg: doc.board, cgp: position.cgp, grid: position.grid }[saveForm.format.value];
    byId("save-copy").textContent = "Copy";
  }

  onPress("board-open", showOpenDialog);
  openForm.addEventListener("submit", (event) => {
    event.preventDefault();
    openText(openForm.text.value);
  });
  openForm.file.addEventListener("change", ({ target }) => target.files.length && openText(target.files[0]));
  onPress("board-save", () => {
    if (!position) return;
    saveForm.format.options[0].disabled = !position.record;
    saveForm.format.value = position.record ? "gcg" : "cgp";
    showSaved();
    byId("save-dialog").showModal();
  });
  saveForm.format.addEventListener("change", showSaved);
  saveForm.addEventListener("submit", () => download(SUFFIXES[saveForm.format.value], `${saveForm.text.value.trimEnd()}\n`));
  onPress("save-copy", async () => {
    saveForm.text.select();
    await navigator.clipboard.writeText(saveForm.text.value);
    byId("save-copy").textContent = "Copied";
  });
  onPress("board-new", () => byId("new-dialog").showModal());
  byId("new-dialog").addEventListener("submit", ({ target: form }) => {
    const names = [form.first, form.second].map((input) => input.value.trim() || input.placeholder);
    setMode(form.first.value || form.second.value ? "move" : "tiles");
    open({ board: "empty", layout: form.layout.value || undefined, names });
  });

  // Keys, pastes and dropped files are this view's, unless a field or a dialog has them.
  const isOurs = ({ target }) => !byId("board").hidden && !target.closest?.("dialog, input:not(.typist, [type=radio])");
  addEventListener("paste", (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    openText(event.clipboardData.files[0] ?? event.clipboardData.getData("text"));
  });
  addEventListener("dragover", (event) => isOurs(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!isOurs(event) || !event.dataTransfer.files.length) return;
    event.preventDefault();
    openText(event.dataTransfer.files[0]);
  });
  addEventListener("keydown", (event) => {
    if (!isOurs(event) || !(event.ctrlKey || event.metaKey) || !/^[zy]$/i.test(event.key)) return;
    event.preventDefault();
    if (event.key === "z" && !event.shiftKey) undo();
    else travel(future, past);
  });

  // The controls.

  byId("board-keys").addEventListener("mousedown", (event) => event.preventDefault());
  for (const radio of document.querySelectorAll("[name=mode]")) radio.addEventListener("change", () => setMode(radio.value));
  for (const input of [rack, typed, opponent, ...scores]) input.addEventListener("focus", () => squares.cursor && squares.moveTo(null));
  rack.addEventListener("input", () => change({ ...doc, rack: rack.value }, "rack"));
  opponent.addEventListener("input", () => change({ ...doc, opponent: opponent.value }, "opponent"));
  for (const input of scores) {
    input.addEventListener("input", () => change({ ...doc, scores: scores.map(scoreIn) }, "scores"));
  }
  typed.addEventListener("input", () => {
    typedMove = typed.value;
    draft = new Map();
    setMode("move");
    choose(null);
    checkDraft();
  });
  byId("board-move").addEventListener("submit", (event) => {
    event.preventDefault();
    playDraft();
  });
  onPress("board-rate", rateDraft);
  onPress("board-undo", undo);
  onPress("board-redo", () => travel(future, past));
  onPress("board-sides", changeSides);
  onPress("board-earlier", () => goToTurn((doc.turn ?? turns().length + 1) - 1));
  onPress("board-later", () => goToTurn(doc.turn + 1));
  onPress("board-withdraw", () => playNow("withdraw"));
  onPress("board-bonus", () => playNow("bonus 5"));
  onPress("board-review", () => startReview({ board: doc.board, layout: doc.layout }, "board"));
  onPress("advice-think", () => {
    if (!isThinking) return advise(true);
    stopAdvice();
    say(adviceStatus, "Stopped.");
  });

  typed.value = typedMove;
  setMode(mode);
  drawBoard();
  return { open, show: refresh, leave: stopAdvice };
}
