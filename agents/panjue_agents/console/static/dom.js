// Builds elements. Strings become text nodes, so nothing that a judgment holds can become markup.

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** el("button.primary", {onclick}, "Save"). Properties are optional; empty children are left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  fill(element, children);
  return Object.assign(element, properties);
}

export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of present(children)) fragment.append(child);
  element.replaceChildren(fragment);
}

/** A message, with what it puts in backticks shown as code. */
export const prose = (text) => text.split("`").map((part, index) => (index % 2 ? el("code", part) : part));

export const badge = (tone, text) => el(`span.badge.${tone}`, text);

export const notice = (tone, text, ...more) =>
  el(`p.notice.${tone}`, { role: tone === "bad" ? "alert" : "status" }, prose(text), more);

export const empty = (title, ...lines) => el("div.card.empty", el("h2", title), lines.map((line) => el("p", prose(line))));

export const button = (style, label, onclick) => el(`button.${style}`, { type: "button", onclick }, label);

export const labelled = (label, control) => el("label.field", el("span", label), control);

export function toggle(label, checked, onchange) {
  const box = el("input", { type: "checkbox", checked, onchange: () => onchange(box.checked) });
  return el("label.switch", box, label);
}

export function table(headings, rows) {
  return el(
    "table",
    el("thead", el("tr", headings.map((heading) => el("th", heading)))),
    el("tbody", rows.map((cells) => el("tr", cells.map((cell) => el("td", cell))))),
  );
}
