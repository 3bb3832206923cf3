// The two drawings of a person: their collaborators, and the SAME_AS edges between their mentions.

import { fold, separate, spiral, stretch, tree } from "./layouts.js";
import cytoscape from "./vendor/cytoscape-3.35.1.min.js";

const theme = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

export const DRAWN = 200; // links; of a person with more, the surest are folded into their dots

/** Cut short, and isolated so that the ellipsis of an Arabic name is on its left. */
const label = (name) => `\u2068${[...name].length > 22 ? [...name].slice(0, 21).join("") + "…" : name}\u2069`;

/** `nodes` carry their first positions. */
function draw(container, nodes, edges, style, layout) {
  const cy = cytoscape({
    container,
    elements: { nodes: nodes.map(({ position, ...data }) => ({ data, position })), edges: edges.map((data) => ({ data })) },
    style: [
      { selector: "node", style: { backgroundColor: "data(colour)", width: "data(size)", height: "data(size)" } },
      ...style,
    ],
    layout,
    autounselectify: true,
    userZoomingEnabled: false, // the wheel scrolls the page, until the drawing is clicked
    minZoom: 0.5,
    maxZoom: 12,
  });
  container.onpointerdown = () => cy.userZoomingEnabled(true);
  container.onpointerleave = () => cy.userZoomingEnabled(false);
  cy.on("mouseover mouseout", ".open", (event) => (container.style.cursor = event.type === "mouseover" ? "pointer" : ""));
  cy.on("destroy", () => cy.removeAllListeners()); // a pending resize still fires, with nothing left to draw on
  return cy;
}

export function network(container, person, community, colour, open) {
  const most = Math.max(...person.circle.map((each) => each.documents));
  const nodes = [{ person: person.person, name: person.name, community, documents: most * 1.6 }, ...person.circle]
    .map((each, place) => ({
      id: each.person, name: label(each.name), colour: colour(each.community), position: spiral(place),
      size: 7 + 15 * Math.sqrt(each.documents / most),
    }));
  const edges = [...person.circle.map((each) => [person.person, each.person, each.documents]), ...person.ties]
    .map(([source, target, shared]) => ({ source, target, width: 0.6 + 2.6 * (shared / most), own: source === person.person }));
  const cy = draw(container, nodes, edges, [
    { selector: "node", style: {
      label: "data(name)", fontSize: 11, fontFamily: theme("--font"), color: theme("--ink"), textValign: "bottom", textMarginY: 3,
      textOutlineColor: theme("--card"), textOutlineWidth: 2, borderWidth: 1.5, borderColor: theme("--card"),
    } },
    { selector: ".self", style: { fontWeight: "bold", borderColor: theme("--ink"), borderWidth: 2 } },
    { selector: "edge", style: { width: "data(width)", lineColor: theme("--edge"), opacity: 0.7 } },
    { selector: "edge[?own]", style: { opacity: 0.3 } },
  ], { name: "cose", animate: false, numIter: 400, idealEdgeLength: (edge) => (edge.data("own") ? 110 : 60), nodeRepulsion: () => 90_000, gravity: 2 });
  cy.nodes().first().addClass("self");
  cy.nodes().slice(1).addClass("open").on("tap", (event) => open(event.target.id()));
  cy.on("resize", () => (stretch(cy, { x: 64, y: 30 }), separate(cy))).emit("resize");
  return cy;
}

/** An edge's id is its place in `person.links`. */
export function identity(container, person, colour, open) {
  const dot = fold(person.links.slice(DRAWN).map((each) => [each.mention, each.antecedent]));
  const dots = Map.groupBy(person.mentions, (each) => dot(each.id));
  const edges = person.links.slice(0, DRAWN).map((each, place) =>
    ({ id: `${place}`, source: dot(each.mention), target: dot(each.antecedent), doubtful: (each.probability ?? 1) < 0.8 }));
  const places = tree([...dots.keys()], edges.map((each) => [each.source, each.target]));
  const size = Math.min(13, 75 / Math.sqrt(dots.size));
  const nodes = [...dots].map(([id, held]) =>
    ({ id, colour: colour(held[0].community), size: Math.min(22, size * held.length ** 0.25), position: places.get(id) }));
  const cy = draw(container, nodes, edges, [
    { selector: "edge", style: { width: Math.max(1, size / 4), lineColor: theme("--edge") } },
    { selector: "edge[?doubtful]", style: { lineColor: theme("--against"), lineStyle: "dashed" } },
    { selector: "edge.chosen", style: { lineColor: theme("--ink"), lineStyle: "solid", width: 4, zIndex: 1 } },
    { selector: "node.chosen", style: { borderColor: theme("--ink"), borderWidth: 2.5, zIndex: 1 } },
  ], { name: "preset" });
  cy.on("resize", () => stretch(cy, { x: 20, y: 12 })).emit("resize");
  cy.elements().addClass("open");
  cy.on("tap", "edge", (event) => open(person.links[event.target.id()]));
  cy.on("tap", "node", (event) => open(person.links[event.target.connectedEdges().first().id()]));
  return cy;
}
