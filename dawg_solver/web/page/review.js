// The Review view: the page of a game, as `review --html` writes it, in a frame.

import { Latest, post } from "./api.js";
import { byId, download, enable, fill, h, onPress, say } from "./dom.js";
import { recall, remember } from "./store.js";

const ENDGAME_SECONDS = 2; // for each turn

/** Go to the review of `{ board, layout, player }`, from the view that is named. */
export function startReview(game, from) {
  remember("review", { game, from });
  location.hash = "#review";
}

export function reviewView(openOnBoard) {
  const status = byId("review-status"), progress = byId("review-progress"), host = byId("review-page");
  const reviewing = new Latest();
  let shown = null, html = "";

  onPress("review-save", () => download("review.html", html));
  onPress("review-analyse", () => {
    const { board, layout } = recall("review").game;
    const turn = Number(host.firstChild?.contentWindow.location.hash.match(/[0-9]+/)?.[0] ?? 0);
    const isAtEnd = host.firstChild?.contentWindow.location.hash === "#end";
    openOnBoard({ board, layout, turn: isAtEnd ? undefined : turn || 1 });
    location.hash = "#board";
  });

  function show() {
    const { game, from } = recall("review") ?? {};
    if (!game) return location.replace("#board");
    byId("review-back").href = `#${from}`;
    if (JSON.stringify(game) === shown) return;
    shown = null;
    URL.revokeObjectURL(host.firstChild?.src);
    fill(host);
    enable(byId("review-save"), false);
    byId("review-wait").hidden = progress.hidden = false;
    progress.value = 0;
    say(status, "Going through the game, turn by turn…");
    reviewing.run(async (signal) => {
      ({ html } = await post("report", { ...game, seconds: ENDGAME_SECONDS }, signal, (share) => (progress.value = share)));
      shown = JSON.stringify(game);
      const src = URL.createObjectURL(new Blob([html], { type: "text/html" }));
      fill(host, h("iframe", { src, title: "The review of the game", onload: ({ target }) => target.focus({ preventScroll: true }) }));
      byId("review-wait").hidden = true;
      enable(byId("review-save"), true);
    }, (message) => {
      say(status, message, "bad");
      progress.hidden = true;
    });
  }

  return { show, leave: () => reviewing.stop() };
}
