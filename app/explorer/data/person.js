// One person: their works over time, their collaborators, and what holds them together.

import { change, get, refresh } from "./api.js";
import { colours, timeline, waterfall } from "./charts.js";
import { actionBar, count, dotted, facts, h, link, percent, span, text } from "./dom.js";
import { DRAWN, identity, network } from "./graphs.js";

const ROWS = 200; // works are listed this many at a time, as the list is scrolled

const panel = (title, hint, ...content) => h("section.card", h("h2", title, h("small", hint)), content);

export async function person(who) {
  const person = await get("person", { who });
  const { mentions, links, circle } = person;
  const colour = colours([...mentions, ...circle].map((each) => each.community));
  const byCommunity = [...Map.groupBy(mentions, (each) => each.community)].sort((a, b) => b[1].length - a[1].length);
  const address = (edge) => link("person", person.person, edge.mention, edge.antecedent);
  const collaborators = h(".graph.network"), joins = h(".graph.identity"), evidence = h(".evidence");
  const dots = links.length > DRAWN ? `the ${DRAWN} weakest links` : "each dot is a mention";
  let drawings = [];

  return {
    title: person.name,
    address: link("person", person.person), // a name or an old id may come to mean someone else
    element: h("section",
      h("h1", text(person.name)),
      h("p.lead", dotted(count(person.works, "work"), span(person.first_year, person.last_year), h("code", person.person),
        person.orcid && `ORCID ${person.orcid}`, h("a", { href: link("name", person.name) }, "people of this name"))),
      h(".columns",
        h(".column",
          h("section.card",
            timeline(mentions.map((each) => ({ year: each.year, colour: colour(each.community) })), person.first_year, person.last_year),
            facts({ Also: person.names.filter((each) => each !== person.name).slice(0, 8), At: person.affiliations })),
          works(person, colour, address)),
        h(".column",
          circle.length > 0 && panel("Collaborators", "coloured by community; click one to go there", collaborators),
          links.length > 0 && panel("Why this is one person", `${dots}; click an edge for its evidence`, joins, evidence)))),
    mounted() {
      drawings = [
        circle.length > 0 && network(collaborators, person, byCommunity[0][0], colour, (id) => (location.hash = link("person", id))),
        links.length > 0 && identity(joins, person, colour, (edge) => edge && (location.hash = address(edge))),
      ];
    },
    select(mention, antecedent) {
      if (!links.length) return;
      const place = Math.max(0, links.findIndex((each) => each.mention === mention && each.antecedent === antecedent));
      const edge = drawings[1].$id(`${place}`);
      drawings[1].$(".chosen").removeClass("chosen");
      edge.union(edge.connectedNodes()).addClass("chosen");
      evidence.replaceChildren(explanation(links[place], mentions, place === 0 && links.length > 1));
      if (mention) evidence.scrollIntoView({ block: "nearest" });
    },
    leave: () => drawings.forEach((cy) => cy && cy.destroy()),
  };
}

function explanation(edge, mentions, weakest) {
  const end = (id) => {
    const work = mentions.find((each) => each.id === id);
    return h("li", h("span.year", work.year ?? "·"), h("span", { dir: "auto" }, work.title ?? work.document_id));
  };
  const how = edge.method === "curator" ? "A curator joined these." : `Joined by ${edge.method}, which gives no weights.`;
  return h("div",
    h("h3", weakest && edge.probability != null ? "The weakest link" : "This link"),
    h("ul.ends", end(edge.mention), end(edge.antecedent)),
    waterfall(edge.evidence, edge.probability) ?? h("p.meta", how));
}

function works(person, colour, address) {
  const ticked = new Set(), edges = new Map();
  for (const edge of person.links) edges.set(edge.mention, edge).set(edge.antecedent, edge); // the surest stays
  const bar = actionBar("Split off as another person", async (reason) => {
    if (await change("split", { person: person.person, mentions: [...ticked], reason })) refresh();
  });
  const row = (work) => {
    const onchange = (event) => {
      event.target.checked ? ticked.add(work.id) : ticked.delete(work.id);
      bar.show(ticked.size ? count(ticked.size, "work") : "", ticked.size < person.mentions.length);
    };
    const edge = edges.get(work.id), title = work.title ?? work.document_id;
    return h("li",
      h("input", { type: "checkbox", ariaLabel: `Choose ${title}`, onchange }),
      h("span.year", h("i", { style: { background: colour(work.community) } }), work.year),
      h(".title", { dir: "auto" },
        work.doi ? h("a", { href: `https://doi.org/${work.doi.split("/").map(encodeURIComponent).join("/")}`, rel: "noreferrer" }, title) : title,
        work.venue && h("small", work.venue)),
      edge && h("a.pill", { href: address(edge), title: "Its surest link" }, edge.probability == null ? "why" : percent(edge.probability)));
  };
  const list = h("ul.works", person.mentions.slice(0, ROWS).map(row));
  list.onscroll = () => {
    const near = list.scrollTop + 3 * list.clientHeight > list.scrollHeight, shown = list.children.length;
    if (near) list.append(...person.mentions.slice(shown, shown + ROWS).map(row));
  };
  return panel("Works", "tick any that are someone else's", list, bar.element);
}
