// Elements are made only here, and strings only ever become text nodes.

/** `h("a.chip", {href}, "text")`. Attributes are optional; children that are null or false are left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.classList.add(...classes);
  if (children[0]?.constructor === Object) {
    const { style, ...properties } = children.shift();
    Object.assign(element, properties);
    Object.assign(element.style, style);
  }
  element.append(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

/** Users' text, in its own direction. */
export const text = (value) => h("bdi", value);

export const link = (...route) => "#/" + route.map(encodeURIComponent).join("/");

export const count = (number, one, many = one + "s") => `${number.toLocaleString("en")} ${number === 1 ? one : many}`;

export const span = (first, last) => (first == null ? "" : first === last ? `${first}` : `${first}–${last}`);

export const percent = (share) => (share > 0.995 && share < 1 ? ">99%" : `${Math.round(share * 100)}%`);

export const dotted = (...parts) => parts.filter(Boolean).flatMap((part, place) => (place ? [" · ", part] : part));

/** Labelled lists, as in `{At: [...], With: [...]}`. An empty one is left out. */
export function facts(lists) {
  const item = (value) => h("li", { dir: "auto", title: value }, value);
  return h("dl", Object.entries(lists).map(([label, values]) =>
    values.length > 0 && [h("dt", label), h("dd", h(["Also", "With"].includes(label) ? "ul.inline" : "ul", values.map(item)))]));
}

/** The bar that appears once something is ticked, with a reason to type and one button. */
export function actionBar(label, act) {
  const chosen = h("b"), reason = h("input", { placeholder: "Reason (optional)", ariaLabel: "Reason", dir: "auto" });
  const button = h("button.primary", label);
  const onsubmit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    await act(reason.value);
    button.disabled = false;
  };
  const element = h("form.actions", { hidden: true, onsubmit }, chosen, reason, button);
  const show = (summary, ready) => {
    element.hidden = !summary;
    chosen.textContent = summary;
    button.disabled = !ready;
  };
  return { element, show };
}
