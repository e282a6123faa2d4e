import { onRightClick, openActions } from "./actions.js";
import { act, controls } from "./controls.js";
import { complain, el } from "./dom.js";
import { filesAndEmbeds } from "./embeds.js";
import { inline, typed } from "./inline.js";
import { markdown } from "./markdown.js";
import { channelById, club, href, memberById, state } from "./state.js";
import { timestamp } from "./time.js";

/** The line above a message that says what it answers. */
function context({ use, replyTo: id, channel }) {
  if (use)
    return el("p.context", {}, el("b", {}, memberById(use.member).name), " used ", el("span.mention", {}, use.command));
  if (!id) return undefined;
  const original = state.messages.get(id);
  if (!original) return el("p.context", {}, "The original message was deleted.");
  const words = (original.author === club.bot.id ? inline : typed)(original.text.split("\n")[0]);
  return el(
    "a.context",
    { href: href(channel, { messageId: id }) },
    el("b", {}, memberById(original.author).name),
    " ",
    el("span", { inert: true }, words),
  );
}

function text(message) {
  if (message.loading) return el("p.small", {}, `${club.bot.name} is thinking…`);
  return message.author === club.bot.id ? markdown(message.text) : el("p", {}, typed(message.text));
}

function privateNote(message) {
  const dismiss = () => act("dismiss", { message: message.id }).catch(complain);
  return el("p.small.private-note", {}, "Only you can see this · ", el("button.link", { onclick: dismiss }, "Dismiss"));
}

export function messageNode(message) {
  const author = memberById(message.author);
  // A thread has the ID of the message that it was opened on.
  const thread = channelById(message.id);
  const node = el(
    "article.message",
    { id: `message-${message.id}`, oncontextmenu: (event) => onRightClick(event, message) },
    context(message),
    author.avatar
      ? el("span.avatar", { ariaHidden: "true" }, author.avatar)
      : el("img.avatar", { src: "/pawn.svg", alt: "" }),
    el(
      "div.body",
      {},
      el(
        "p.byline",
        {},
        el("strong", {}, author.name),
        author === club.bot && el("span.tag", {}, "APP"),
        el("span.small", {}, timestamp(message.at, "brief"), message.edited && " · edited"),
        el("button.more", { ariaLabel: "More", ariaHasPopup: "dialog", onclick: () => openActions(message) }, "⋯"),
      ),
      (message.text || message.loading) && el("div.text", {}, text(message)),
      filesAndEmbeds(message),
      controls(message),
      message.reactions &&
        el(
          "div.row",
          {},
          message.reactions.map((emoji) => el("span.reaction", {}, emoji)),
        ),
      thread &&
        el("a.file", { href: href(thread.id) }, el("span", {}, thread.name), el("small", {}, "Open the thread →")),
      message.private && privateNote(message),
    ),
  );
  node.classList.toggle("private", message.private === true);
  node.classList.toggle("calls-me", message.highlights?.includes(state.me.id) === true);
  return node;
}
