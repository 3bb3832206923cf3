// Colours for communities, bars by year, and evidence as a waterfall.

import { count, h, percent } from "./dom.js";

const PALETTE = ["#3b6fd4", "#e8833a", "#2f9e6b", "#c5559b", "#d9b12c", "#32a9bd", "#8a63d2", "#d1534b"];
const OTHER = "#b4bcc8";

/** The commonest of these communities get colours of their own. */
export function colours(communities) {
  const groups = Map.groupBy(communities.filter((community) => community != null), (community) => community);
  const ranked = [...groups].sort((a, b) => b[1].length - a[1].length).map(([community]) => community);
  return (community) => PALETTE[ranked.indexOf(community)] ?? OTHER;
}

/** A bar for each year from `first` to `last`, stacked by colour. `works` are {year, colour}. */
export function timeline(works, first, last) {
  if (first == null) return null;
  const step = Math.ceil((last - first + 1) / 80); // years to a bar
  const bars = Map.groupBy(works.filter((work) => work.year != null), (work) => Math.floor((work.year - first) / step));
  const tallest = Math.max(2, ...[...bars.values()].map((bar) => bar.length));
  const bar = (_, place) => {
    const own = bars.get(place) ?? [], year = first + place * step;
    const parts = [...Map.groupBy(own, (work) => work.colour ?? PALETTE[0])].sort();
    return h("div", { title: `${year}${step > 1 ? " onwards" : ""}: ${count(own.length, "work")}` },
      parts.map(([background, part]) => h("i", { style: { background, height: `${(100 * part.length) / tallest}%` } })));
  };
  return h(".timeline", { role: "img", ariaLabel: `Works by year, from ${first} to ${last}` },
    h(".bars", Array.from({ length: Math.floor((last - first) / step) + 1 }, bar)),
    h(".axis", h("span", first), last > first && h("span", last)));
}

/** Each weight, in log-odds, starts where the one before ended. The upright line is even odds. */
export function waterfall(evidence, probability) {
  let sum = 0;
  const steps = Object.entries(evidence)
    .sort((a, b) => b[1] - a[1])
    .map(([label, weight]) => ({ label, weight, from: sum, to: (sum += weight) }));
  if (!steps.length) return null;
  const ends = [0, ...steps.map((step) => step.to)], low = Math.min(...ends), width = Math.max(...ends) - low || 1;
  const at = (value) => `${(100 * value) / width}%`;
  const row = (kind, label, from, to, figure) => h(`.step.${kind}`,
    h("span", label),
    h(".track", h("u", { style: { left: at(-low) } }),
      h("i", { style: { left: at(Math.min(from, to) - low), width: at(Math.abs(to - from)) } })),
    h("b", figure));
  const signed = (weight) => (weight < 0 ? "−" : "+") + Math.abs(weight).toFixed(1);
  return h(".waterfall",
    steps.map(({ label, weight, from, to }) => row(weight < 0 ? "against" : "for", label, from, to, signed(weight))),
    row("total", "one person", 0, sum, probability == null ? signed(sum) : percent(probability)));
}
