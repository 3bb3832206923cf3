// Requests to the server, and the notice that follows a change.

import { h, text } from "./dom.js";

async function request(path, options) {
  const response = await fetch(`/api/${path}`, options).catch(() => {
    throw new Error("The explorer has stopped. Start it again with: namesakes explore");
  });
  const result = await response.json();
  if (!response.ok) throw new Error(result.error);
  return result;
}

const post = (path, body, token = localStorage.token ?? "") =>
  request(path, { method: "POST", headers: { "X-Token": token }, body: JSON.stringify(body) });

export const get = (view, parameters) => request(`${view}?${new URLSearchParams(parameters)}`);

export const refresh = () => dispatchEvent(new Event("refresh"));

/** Takes the token out of the address, so that a copied link cannot write. */
export async function unlock() {
  const [, token] = location.hash.match(/^#token=([\w-]+)/) ?? [];
  if (!token) return;
  history.replaceState(null, "", "#/");
  try {
    localStorage.token = (await post("unlock", {}, token)).token;
  } catch (error) {
    notify(error.message, { failed: true });
  }
}

const made = []; // the decisions of this visit, which `undoLast` takes back in turn

/** Makes a decision. Returns its outcome, or nothing if it was refused. */
export async function change(verb, body) {
  try {
    const outcome = await post(verb, body);
    if (verb === "undo") {
      if (made.includes(outcome.id)) made.splice(made.indexOf(outcome.id), 1);
      notify(`Undone: ${outcome.summary}`);
    } else {
      made.push(outcome.id);
      notify(outcome.summary, { undoable: true });
    }
    return outcome;
  } catch (error) {
    notify(error.message, { failed: true });
  }
}

export async function undo(decision) {
  if (await change("undo", { decision })) refresh();
}

export const undoLast = () => made.length && undo(made.at(-1));

let timer;

function notify(message, { failed, undoable } = {}) {
  const notice = document.getElementById("notice");
  const button = undoable && h("button", { onclick: undoLast }, "Undo");
  notice.replaceChildren(h(failed ? "p.failed" : "p", text(message), button));
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), 12_000);
}
