// The open channel's messages. Only what changed is built again, so that focus,
// revealed spoilers and running GIFs are left alone.

import { byId, el, focusComposer } from "./dom.js";
import { messageNode } from "./message.js";
import { ChannelKind, channelById, messagesIn, state } from "./state.js";

const NEAR_END_PX = 120;
const log = byId("log");
const scroller = byId("scroller");
const emptyDM = el("p.empty", {}, "No direct messages yet. With /settings you can have your reminders sent here.");

let drawn = new Map();
let place = "";
let atEnd = true;

function nodeFor(message) {
  const threadName = channelById(message.id)?.name;
  const old = drawn.get(message.id);
  if (old?.message === message && old.threadName === threadName) return old;
  return { message, threadName, node: messageNode(message) };
}

function keepAtEnd() {
  if (atEnd && drawn.size > 0) scroller.scrollTop = scroller.scrollHeight;
}

/** Returns a way to put the keyboard back on a button that is still there once a message is built again. */
function keepFocus() {
  const focused = document.activeElement;
  if (!log.contains(focused)) return () => {};
  const owner = focused.closest(".message");
  return () => {
    if (log.contains(document.activeElement)) return;
    const buttons = [...(byId(owner.id)?.querySelectorAll("button:enabled") ?? [])];
    const next = buttons.find((button) => button.textContent === focused.textContent);
    if (next) next.focus({ preventScroll: true });
    else focusComposer();
  };
}

export function drawLog() {
  const here = `${state.me.id}/${state.channelId}`;
  if (place !== here) {
    place = here;
    drawn.clear();
    atEnd = true;
  }
  const restoreFocus = keepFocus();
  const messages = messagesIn(state.channelId);
  const fresh = messages.filter((message) => !drawn.has(message.id));
  if (fresh.some((message) => message.private || (message.use?.member ?? message.author) === state.me.id)) atEnd = true;
  drawn = new Map(messages.map((message) => [message.id, nodeFor(message)]));

  const nodes = [...drawn.values()].map(({ node }) => node);
  if (nodes.length === 0 && channelById(state.channelId).kind === ChannelKind.dm) nodes.push(emptyDM);
  const kept = new Set(nodes);
  for (const child of [...log.children]) {
    if (!kept.has(child)) child.remove();
  }
  for (const [i, node] of nodes.entries()) {
    if (log.children[i] !== node) log.insertBefore(node, log.children[i] ?? null);
  }
  restoreFocus();
  keepAtEnd();
}

export function showMessage(id) {
  const node = drawn.get(id)?.node;
  if (!node) return;
  atEnd = false;
  node.scrollIntoView({ block: "center" });
  node.animate({ backgroundColor: ["#e9b44c44", "transparent"] }, 1500);
}

scroller.onscroll = () => {
  atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_END_PX;
};
const resizes = new ResizeObserver(keepAtEnd);
resizes.observe(scroller);
resizes.observe(log);
