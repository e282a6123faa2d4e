export const byId = (id) => document.getElementById(id);

/** Makes an element from "tag.class.class". Strings become text nodes, never markup. */
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  if (classes.length > 0) node.classList.add(...classes);
  if (tag === "button") node.type = "button";
  for (const [name, value] of Object.entries(properties)) {
    if (value !== undefined) node[name] = value;
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

/** Replaces the children only if they differ, and keeps the keyboard's place among them. */
export function refill(parent, ...children) {
  const next = el("div", {}, children).childNodes;
  const same = (node, i) => node.isEqualNode(parent.childNodes[i]);
  if (next.length === parent.childNodes.length && [...next].every(same)) return;
  const focused = [...parent.children].indexOf(document.activeElement);
  parent.replaceChildren(...next);
  parent.children[focused]?.focus();
}

/** Shows why an action failed. Without an error it clears the line. */
export function complain(error, line = byId("problem")) {
  const text = error?.message ?? "";
  line.textContent = text && `${text[0].toUpperCase()}${text.slice(1)}${text.endsWith(".") ? "" : "."}`;
}

/** Puts the cursor in the composer, except where that would raise a keyboard over the page. */
export function focusComposer() {
  if (!matchMedia("(pointer: coarse)").matches) byId("text").focus();
}
