// Without this script the page shows the last board and every turn, one below the other.
"use strict";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const steps = all(".step"), layers = all(".layer"), stops = all(".stop");
const stamps = all("g", byId("stamps").content);
const last = steps.length - 1;
let current = 0;

function choose(button) {
  for (const each of all(".choice", steps[current])) {
    each.setAttribute("aria-pressed", each === button);
  }
  const tiles = (button?.dataset.tiles?.split(" ") ?? []).map((place) => {
    const [kind, down, across] = place.split(",");
    const tile = stamps[kind].cloneNode(true);
    tile.setAttribute("transform", `translate(${across} ${down})`);
    return tile;
  });
  byId("chosen").replaceChildren(...tiles);
}

function show(at) {
  current = Math.max(0, Math.min(at, last));
  steps.forEach((step, i) => {
    step.hidden = i !== current;
    layers[i].classList.toggle("later", i > current);
    stops[i].setAttribute("aria-current", i === current);
  });
  byId("where").textContent = steps[current].dataset.title;
  for (const id of ["first", "previous"]) byId(id).setAttribute("aria-disabled", current === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", current === last);
  choose(steps[current].querySelector(".played"));
  const stop = stops[current].getBoundingClientRect(), frame = byId("scroller").getBoundingClientRect();
  if (stop.left < frame.left || stop.right > frame.right) {
    byId("scroller").scrollLeft += stop.left - frame.left - frame.width / 2;
  }
}

// Bring the verdict into sight, if it is off the screen or behind the pinned board.
function reveal() {
  const step = steps[current], verdict = step.querySelector(".verdict, :scope > .scores");
  const covered = parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
  const { top, bottom } = verdict.getBoundingClientRect();
  if (top < covered || bottom > innerHeight) step.scrollIntoView();
}

function go(at) {
  show(at);
  reveal();
  // Replaced, so that the browser's Back leaves the page and does not retrace every step.
  history.replaceState(null, "", "#" + steps[current].dataset.address);
}

function followAddress() {
  show(steps.findIndex((step) => "#" + step.dataset.address === location.hash));
}

const moves = {
  first: () => go(0),
  previous: () => go(current - 1),
  next: () => go(current + 1),
  last: () => go(last),
};
const keys = {
  Home: moves.first,
  ArrowLeft: moves.previous,
  ArrowRight: moves.next,
  End: moves.last,
};

for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);
addEventListener("keydown", (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
addEventListener("click", ({ target }) => {
  const button = target.closest(".choice") ?? target.closest("tr")?.querySelector(".choice");
  if (button) choose(button);
  if (target.closest("a")?.getAttribute("href") === location.hash) reveal();
});
addEventListener("hashchange", () => {
  followAddress();
  reveal();
});
document.querySelector("nav").hidden = false;
followAddress();
