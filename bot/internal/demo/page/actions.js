// What a member can do with a message: reply, or use one of the bot's message commands.

import { messageCommandsHere } from "./commands.js";
import { replyTo } from "./composer.js";
import { act } from "./controls.js";
import { byId, complain, el } from "./dom.js";
import { memberById } from "./state.js";

const sheet = byId("actions");

function choice(label, run) {
  const onclick = () => {
    sheet.close();
    run();
  };
  return el("button", { onclick }, label);
}

export function openActions(message) {
  const use = (command) => act("run-on", { message: message.id, command }).catch(complain);
  sheet.replaceChildren(
    el(
      "div.choices",
      {},
      el("h2.small", { id: "actions-title" }, `${memberById(message.author).name}'s message`),
      messageCommandsHere().map(({ name }) => choice(name, () => use(name))),
      !message.private && choice("Reply", () => replyTo(message)),
      choice("Cancel", () => {}),
    ),
  );
  sheet.showModal();
}

/** Leaves the browser its own menu for links, pictures and selected text, and a long press for selecting. */
export function onRightClick(event, message) {
  if (event.pointerType === "touch" || event.target.closest("a") || !getSelection().isCollapsed) return;
  event.preventDefault();
  openActions(message);
}

// Its content fills it, so this is a click on the backdrop.
sheet.onclick = ({ target }) => {
  if (target === sheet) sheet.close();
};
