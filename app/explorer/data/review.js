// The review queue: one question at a time, one key for each answer.

import { change, get, refresh, undoLast } from "./api.js";
import { waterfall } from "./charts.js";
import { count, dotted, facts, h, link, span } from "./dom.js";

const WHY = {
  join: "They were joined, but not surely.",
  "near miss": "They were kept apart, but only just.",
  orcids: "They were joined, yet have different ORCID iDs.",
  career: "They were joined, yet their years make an unlikely career.",
};

const skipped = new Set();

export async function review() {
  const questions = await get("questions", { limit: skipped.size + 1 });
  const question = questions.find((each) => !skipped.has(each.id));
  if (!question) {
    const again = h("button", { onclick: () => (skipped.clear(), refresh()) }, "Go over the skipped ones");
    return { title: "Review", element: h(".empty", h("p", "No questions are left."), questions.length > 0 && again) };
  }
  let answering = false;
  const answer = (same) => async () => {
    if (answering) return;
    answering = true;
    (await change("answer", { question: question.id, same })) ? refresh() : (answering = false);
  };
  const keys = { y: answer(true), n: answer(false), s: () => (skipped.add(question.id), refresh()), u: undoLast };
  const labels = { y: "One person", n: "Two people", s: "Skip", u: "Undo" };
  const chart = waterfall(question.evidence, question.probability);
  return {
    title: "Review",
    keys,
    element: h("section.review",
      h("h1", "One person, or two?"),
      h("p.lead", WHY[question.kind] ?? ""),
      h(".answers", Object.entries(labels).map(([key, label]) => h("button", { onclick: keys[key] }, h("kbd", key), label))),
      h(".columns", side(question.a), side(question.b)),
      chart && h("section.card", h("h2", "The evidence", h("small", "in log-odds")), chart)),
  };
}

function side(part) {
  return h("article.card",
    h("h2", h("a", { href: link("person", part.person), dir: "auto" }, part.name)),
    h("p.meta", dotted(count(part.mentions, "mention"), span(...part.years), h("code", part.person))),
    h("p.asked", { dir: "auto" }, dotted(part.title, part.year)),
    facts({
      Also: part.names.filter((each) => each !== part.name),
      ORCID: part.orcids, At: part.affiliations, With: part.coauthors, In: part.venues, Works: part.titles,
    }));
}
