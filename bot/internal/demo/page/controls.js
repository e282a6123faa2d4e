// Buttons, menus and the modals that they open.

import { byId, complain, el, focusComposer } from "./dom.js";
import { link } from "./inline.js";
import { ask, club, state } from "./state.js";

const ComponentType = { button: 2, userMenu: 5 };
const BUTTON_STYLES = { 1: "primary", 3: "success", 4: "danger" };
const PARAGRAPH_STYLE = 2;

const caption = ({ emoji, label }) => [emoji?.name, label].filter(Boolean).join(" ");

/** Acts as the current member, and opens the modal if the bot answers with one. */
export async function act(action, request) {
  complain();
  state.actedAt = Date.now();
  const { modal } = await ask(action, request);
  if (modal) openModal(modal);
}

async function use(node, action, request) {
  if (node.ariaBusy) return;
  node.ariaBusy = "true";
  await act(action, request).catch(complain);
  node.ariaBusy = null;
}

function button(control, message) {
  if (control.url) return link(control.url, el("span.button", {}, `${caption(control)} ↗`));
  const node = el(
    `button.button.${BUTTON_STYLES[control.style] ?? "plain"}`,
    { disabled: control.disabled },
    caption(control),
  );
  node.onclick = () => use(node, "press", { message: message.id, control: control.custom_id });
  return node;
}

function menu(control, message) {
  const members = club.members.map(({ id, name }) => ({ value: id, label: name }));
  const options = control.type === ComponentType.userMenu ? members : control.options;
  const multiple = control.max_values > 1;
  const prompt = control.placeholder ?? "Make a selection";
  const chosen = options.some((option) => option.default);
  const select = el(
    "select",
    { multiple, disabled: control.disabled, ariaLabel: prompt },
    !multiple && el("option", { value: "", disabled: true, defaultSelected: !chosen }, prompt),
    options.map((option) =>
      el(
        "option",
        { value: option.value, defaultSelected: option.default },
        caption(option),
        option.description && ` · ${option.description}`,
      ),
    ),
  );
  const pick = () => {
    const picked = [...select.selectedOptions].map((option) => option.value);
    return use(select, "pick", { message: message.id, control: control.custom_id, picked });
  };
  if (multiple) return [select, el("button.button", { onclick: pick }, "Choose")];
  select.onchange = pick;
  return select;
}

export function controls(message) {
  const build = (control) => (control.type === ComponentType.button ? button : menu)(control, message);
  return (message.rows ?? []).map((row) => el("div.row", {}, row.components.map(build)));
}

function textBox(row) {
  const input = row.component ?? row.components[0];
  const box = el(input.style === PARAGRAPH_STYLE ? "textarea" : "input", {
    name: input.custom_id,
    value: input.value,
    placeholder: input.placeholder,
    required: input.required ?? true,
    minLength: input.min_length,
    maxLength: input.max_length,
    autocapitalize: "off",
  });
  return el("label", {}, row.label ?? input.label, box);
}

function openModal(modal) {
  const dialog = byId("modal");
  const problem = el("p.problem", { role: "alert" });
  const form = el(
    "form",
    { autocomplete: "off" },
    el("h2", { id: "modal-title" }, modal.title),
    modal.rows.map(textBox),
    problem,
    el(
      "div.row",
      {},
      el("button.button", { onclick: () => dialog.close() }, "Cancel"),
      el("button.button.primary", { type: "submit" }, "Submit"),
    ),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    try {
      await act("submit", { modal: modal.id, fields: Object.fromEntries(new FormData(form)) });
      dialog.close();
      focusComposer();
    } catch (error) {
      complain(error, problem);
      form.ariaBusy = null;
    }
  };
  dialog.replaceChildren(form);
  dialog.showModal();
}
