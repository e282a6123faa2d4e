// The list of suggestions above the composer.

import { byId, el } from "./dom.js";

const input = byId("text");
let items = [];
let active = -1;
let offeredFor = "";
let take = () => {};

function activate(index) {
  active = index;
  const rows = [...byId("suggestions").children];
  for (const [i, row] of rows.entries()) row.ariaSelected = String(i === index);
  input.setAttribute("aria-activedescendant", rows[index]?.id ?? "");
  rows[index]?.scrollIntoView({ block: "nearest" });
}

export function showPicker({ hint, items: offered, eager, explains }, onTake) {
  items = offered;
  offeredFor = input.value;
  take = onTake;
  byId("hint").textContent = hint ?? "";
  byId("suggestions").replaceChildren(
    ...items.map((item, i) =>
      el(
        "div",
        { id: `suggestion-${i}`, role: "option", onclick: () => takeItem(i) },
        el("strong", {}, item.label),
        el("span", {}, item.detail),
      ),
    ),
  );
  byId("picker").hidden = items.length === 0 && !explains;
  input.ariaExpanded = String(items.length > 0);
  activate(eager && items.length > 0 ? 0 : -1);
}

export const hidePicker = () => showPicker({ items: [] });

/** Takes an item, unless the line has changed since it was offered. Reports whether it did. */
export function takeItem(index = active) {
  if (!items[index] || offeredFor !== input.value) return false;
  take(items[index]);
  return true;
}

/** Reports whether the key was the picker's. */
export function pickerKey({ key, shiftKey }) {
  if (items.length === 0) return false;
  if (key === "ArrowDown") activate((active + 1) % items.length);
  else if (key === "ArrowUp") activate(active <= 0 ? items.length - 1 : active - 1);
  else if (key === "Tab" && !shiftKey) takeItem(Math.max(active, 0));
  else return false;
  return true;
}

// A click must not take the focus from the composer.
byId("picker").onmousedown = (event) => event.preventDefault();
