// The first page, the people of one name side by side, and the decisions.

import { change, get, refresh, undo } from "./api.js";
import { timeline } from "./charts.js";
import { actionBar, count, dotted, facts, h, link, span, text } from "./dom.js";

export async function home() {
  const graph = await get("home");
  const figure = (number, label) => h("div", h("b", number.toLocaleString("en")), label);
  const chip = (each) => h("a.chip", { href: link("name", each.name) }, text(each.name), h("small", count(each.people, "person", "people")));
  return {
    title: "Who is who",
    element: h("section.home",
      h("h1", "Who is who"),
      h(".figures", figure(graph.documents, "documents"), figure(graph.mentions, "mentions"), figure(graph.people, "people")),
      graph.people
        ? [h("h2", "The names that most people share"), h(".chips", graph.names.map(chip))]
        : h("p.empty", "There is nobody here yet. Start with: namesakes run FILE")),
  };
}

export async function name(who) {
  const { total, people, suggestions } = await get("name", { who });
  if (!total) {
    const offers = suggestions.map((each) => h("a.chip", { href: link("name", each) }, text(each)));
    return { title: who, element: h(".empty", h("p", "Nobody matches ", text(who), "."), h(".chips", offers)) };
  }
  const ticked = new Set(), cards = h(".cards");
  const bar = actionBar("Merge into one person", async (reason) => {
    if (await change("merge", { people: [...ticked], reason })) refresh();
  });
  const tick = (id, on) => {
    on ? ticked.add(id) : ticked.delete(id);
    bar.show(ticked.size ? count(ticked.size, "person", "people") : "", ticked.size > 1);
  };
  const more = h("button.more", { onclick: async () => {
    more.disabled = true;
    people.push(...(await get("name", { who, start: people.length }).finally(() => (more.disabled = false))).people);
    fill();
  } });
  function fill() {
    const years = people.flatMap((each) => [each.first_year, each.last_year]).filter((year) => year != null);
    const axis = years.length ? [Math.min(...years), Math.max(...years)] : [];
    cards.replaceChildren(...people.map((each) => card(each, axis, ticked.has(each.person), tick)));
    more.textContent = `Show more (${(total - people.length).toLocaleString("en")} left)`;
    more.hidden = people.length >= total;
  }
  fill();
  return {
    title: who,
    element: h("section",
      h("h1", text(who)),
      h("p.lead", total > 1 ? `${count(total, "person", "people")} match. Tick any that are one person, to merge them.` : "One person matches."),
      cards, more, bar.element),
  };
}

function card(person, axis, checked, tick) {
  const onchange = (event) => tick(person.person, event.target.checked);
  return h("article.card",
    h("h2",
      h("a", { href: link("person", person.person), dir: "auto" }, person.name),
      h("input", { type: "checkbox", ariaLabel: `Choose ${person.name} ${person.person}`, checked, onchange })),
    h("p.meta", dotted(count(person.works, "work"), span(person.first_year, person.last_year), h("code", person.person))),
    timeline(person.years.map((year) => ({ year })), ...axis),
    facts({
      Also: person.names.filter((each) => each !== person.name),
      ORCID: person.orcid ? [person.orcid] : [],
      At: person.affiliations, With: person.coauthors, In: person.venues,
    }));
}

export async function decisions() {
  const all = (await get("decisions")).reverse();
  const row = (each) => h(each.undone ? "tr.undone" : "tr",
    h("td", new Date(each.when).toLocaleString()),
    h("td", text(each.who)),
    h("td", text(each.summary), each.reason && h("small", text(each.reason))),
    h("td", each.people.map((id) => [h("a", { href: link("person", id) }, h("code", id)), " "])),
    h("td", each.undone ? "undone" : h("button", { onclick: () => undo(each.id) }, "Undo")));
  return {
    title: "Decisions",
    element: h("section", h("h1", "Decisions"),
      all.length
        ? h(".card", h("table", h("tr", ["When", "Who", "What", "People", ""].map((label) => h("th", label))), all.map(row)))
        : h("p.empty", "None yet. Merges, splits and answers are listed here, and hold through every later run.")),
  };
}
