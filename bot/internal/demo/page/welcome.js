import { commandsHere, parse } from "./commands.js";
import { fillComposer } from "./composer.js";
import { byId, el, refill } from "./dom.js";
import { ChannelKind, channelById, club, messagesIn, state } from "./state.js";

/** The ideas whose commands the bot has. */
function ideas() {
  const rival = club.members.find((member) => member !== state.me);
  const commands = commandsHere();
  return [
    [`Challenge ${rival.name}`, `/challenge opponent:@${rival.name}`],
    ["Play the computer", "/computer"],
    ["Solve a puzzle", "/puzzle next"],
    ["Set up a daily puzzle", "/admin daily channel:#puzzles time:9am"],
    ["Learn the rules", "/rules"],
    ["See what else it does", "/help"],
  ].filter(([, text]) => parse(text, commands));
}

export function drawWelcome() {
  const channel = channelById(state.channelId);
  const wanted = channel === state.channels[0] || messagesIn(channel.id).length === 0;
  byId("welcome").hidden = channel.kind !== ChannelKind.text || !wanted;
  refill(
    byId("ideas"),
    ideas().map(([title, text]) =>
      el("button", { onclick: () => fillComposer(text) }, el("strong", {}, title), el("code", {}, text)),
    ),
  );
}
