// Where nodes go.

const AXES = ["x", "y"];

/** Evenly spread places for a force layout to start from. */
export const spiral = (place) =>
  ({ x: 40 * Math.sqrt(place) * Math.cos(place * 2.4), y: 24 * Math.sqrt(place) * Math.sin(place * 2.4) });

/** Gives for any id the one that stands for all that `pairs` connect it to. */
export function fold(pairs) {
  const parent = new Map();
  const root = (id) => {
    let top = id;
    while (parent.has(top)) top = parent.get(top);
    if (top !== id) parent.set(id, top);
    return top;
  };
  for (const [a, b] of pairs) if (root(a) !== root(b)) parent.set(root(a), root(b));
  return root;
}

/** Positions by id for a tree hung from its centre, with the leaves in a row so that no edges cross. */
export function tree(ids, pairs) {
  const neighbours = new Map(ids.map((id) => [id, []]));
  for (const [a, b] of pairs) {
    neighbours.get(a).push(b);
    neighbours.get(b).push(a);
  }
  // Peeling leaves off again and again reaches the centre last.
  const degree = new Map(ids.map((id) => [id, neighbours.get(id).length]));
  const peeled = ids.filter((id) => degree.get(id) < 2);
  for (const id of peeled) {
    for (const next of neighbours.get(id)) if (degree.set(next, degree.get(next) - 1).get(next) === 1) peeled.push(next);
  }
  const places = new Map(), order = [], waiting = [...ids, ...peeled].map((id) => ({ id, y: 0, run: 0 }));
  let leaves = 0;
  while (waiting.length) {
    const { id, y, run } = waiting.pop();
    if (places.has(id)) continue;
    const below = neighbours.get(id).filter((next) => !places.has(next));
    places.set(id, { x: below.length ? 0 : leaves++, y });
    order.push([id, below]);
    // A long run of only children closes up, or it would leave no height for the rest.
    const along = below.length > 1 ? 0 : run + 1, step = 1 / Math.max(1, along / 4) ** 2;
    for (const next of below) waiting.push({ id: next, y: y + step, run: along });
  }
  for (const [id, below] of order.reverse()) {
    if (below.length) places.get(id).x = (places.get(below[0]).x + places.get(below.at(-1)).x) / 2;
  }
  return places;
}

/** Spreads the nodes over the whole panel, so that nodes and labels keep their sizes. */
export function stretch(cy, margin) {
  const room = { x: cy.width(), y: cy.height() };
  cy.batch(() => {
    for (const axis of AXES) {
      const values = cy.nodes().map((node) => node.position(axis)), low = Math.min(...values), high = Math.max(...values);
      const share = (place) => (high - low > 0.01 ? (values[place] - low) / (high - low) : 0.5);
      const inset = Math.max(margin[axis], room[axis] / (values.length + 2)); // a few nodes keep to the middle
      cy.nodes().forEach((node, place) => void node.position(axis, inset + (room[axis] - 2 * inset) * share(place)));
    }
  });
  cy.viewport({ zoom: 1, pan: { x: 0, y: 0 } });
}

/** Nudges nodes apart, inside the panel, until none covers another or its label. */
export function separate(cy) {
  const room = { x: cy.width(), y: cy.height() };
  const boxes = cy.nodes().map((node) => {
    const { x1, y1, w, h } = node.boundingBox(), centre = { x: x1 + w / 2, y: y1 + h / 2 };
    return { ...centre, half: { x: w / 2, y: h / 2 - 2 }, start: centre };
  });
  for (let round = 0; round < 200; round++) {
    boxes.forEach((a, place) => {
      for (const b of boxes.slice(0, place)) {
        const overlap = (axis) => a.half[axis] + b.half[axis] - Math.abs(a[axis] - b[axis]);
        if (AXES.some((axis) => overlap(axis) <= 0)) continue;
        const axis = overlap("x") < 2 * overlap("y") ? "x" : "y", push = (overlap(axis) / 2) * (a[axis] < b[axis] ? -1 : 1);
        a[axis] += push;
        b[axis] -= push;
      }
      for (const axis of AXES) a[axis] = Math.max(a.half[axis], Math.min(room[axis] - a.half[axis] - 2, a[axis]));
    });
  }
  cy.nodes().forEach((node, place) => {
    const { x, y, start } = boxes[place];
    node.shift({ x: x - start.x, y: y - start.y });
  });
}
