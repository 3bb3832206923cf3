// The address says what is shown: #/name/NAME, #/person/ID, #/person/ID/MENTION, #/review or #/decisions.

import { undoLast, unlock } from "./api.js";
import { h, link, text } from "./dom.js";
import { decisions, home, name } from "./lists.js";
import { person } from "./person.js";
import { review } from "./review.js";

// A view gives {title, element}, and may add `address`, `mounted()`, `select(...)`, `keys` and `leave()`.
const VIEWS = new Map(Object.entries({ name, person, review, decisions }));

const main = document.querySelector("main"), search = document.querySelector("[role=search]");
let shown = {}, latest = 0;

async function show({ again } = {}) {
  const turn = ++latest;
  main.ariaBusy = true;
  let view, place, rest;
  try {
    await unlock();
    const [kind, subject, ...more] = location.hash.slice(2).split("/").map(decodeURIComponent);
    [place, rest] = [link(kind, subject), more];
    view = !again && place === shown.place ? shown : await (VIEWS.get(kind) ?? home)(subject, ...rest);
    if (kind === "name") search.who.value = subject;
  } catch (error) {
    view = { title: "Nothing to show", element: h("p.empty", text(error.message)) };
    place = null;
  }
  if (turn !== latest) return;
  if (view.address && view.address !== place) {
    place = view.address;
    history.replaceState(null, "", [place, ...rest.map(encodeURIComponent)].join("/"));
  }
  if (view !== shown) {
    shown.leave?.();
    if (place !== shown.place) scrollTo(0, 0);
    shown = Object.assign(view, { place });
    document.title = `${view.title} · namesakes`;
    main.replaceChildren(view.element);
    view.mounted?.();
  }
  view.select?.(...rest);
  main.ariaBusy = false;
}

search.onsubmit = (event) => {
  event.preventDefault();
  location.hash = link("name", search.who.value.trim());
  search.who.blur();
};

addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox])");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const act = { "/": () => search.who.select(), u: undoLast, ...shown.keys }[event.key.toLowerCase()];
  if (!act) return;
  event.preventDefault();
  if (main.ariaBusy !== "true") act();
});
addEventListener("hashchange", show);
addEventListener("refresh", () => show({ again: true }));
show();
