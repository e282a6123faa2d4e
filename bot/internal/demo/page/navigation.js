// The channels at the side, and the members at the top.

import { byId, el, refill } from "./dom.js";
import { ChannelKind, channelById, channelName, club, href, messagesIn, state } from "./state.js";

const SIGNS = { [ChannelKind.text]: "#", [ChannelKind.dm]: "@", [ChannelKind.thread]: "↳" };

const sign = (channel) => el("span.sign", { ariaHidden: "true" }, SIGNS[channel.kind]);
const badge = (count) => count > 0 && el("span.badge", { title: "Unread pings" }, String(count));

function channelLink(channel) {
  const here = channel.id === state.channelId;
  const link = el(
    "a",
    { href: href(channel.id), ariaCurrent: here ? "page" : undefined, title: channelName(channel) },
    sign(channel),
    el("span.name", {}, channelName(channel)),
    !here && badge(channel.pings),
  );
  link.classList.toggle("thread", channel.kind === ChannelKind.thread);
  link.classList.toggle("unread", !here && channel.unread === true);
  link.classList.toggle("archived", channel.archived === true);
  return link;
}

function memberLink(member) {
  const mine = member === state.me;
  return el(
    "a.member",
    {
      href: href(state.channelId, { member }),
      ariaCurrent: mine ? "true" : undefined,
      title: `Play as ${member.name}`,
    },
    el("span.face", { ariaHidden: "true" }, member.avatar),
    el("span.name", {}, member.name),
    member.admin && el("small", {}, "admin"),
    !mine && badge(state.pings[member.id]),
  );
}

/** Offers the members whom the bot called last here, unless you are one of them. */
function nudge() {
  const called =
    messagesIn(state.channelId).findLast((m) => m.author === club.bot.id && m.highlights)?.highlights ?? [];
  if (called.includes(state.me.id)) return [];
  return club.members
    .filter((member) => called.includes(member.id))
    .map((member) =>
      el("a", { href: href(state.channelId, { member }) }, `${member.avatar} Switch to ${member.name} →`),
    );
}

export function drawNavigation() {
  const ofKind = (kind) => state.channels.filter((channel) => channel.kind === kind);
  const threadsOf = (parent) => state.channels.filter((channel) => channel.parent === parent.id);
  refill(
    byId("channels"),
    el("h2", {}, club.name),
    ofKind(ChannelKind.text).map((channel) => [channel, ...threadsOf(channel)].map(channelLink)),
    el("h2", {}, "Direct messages"),
    ofKind(ChannelKind.dm).map(channelLink),
  );
  refill(byId("members"), el("span.label", { ariaHidden: "true" }, "Play as"), club.members.map(memberLink));
  refill(byId("nudge"), nudge());

  const here = channelById(state.channelId);
  const parent = channelById(here.parent);
  refill(
    byId("title"),
    parent && el("a.parent", { href: href(parent.id) }, `# ${parent.name}`),
    sign(here),
    channelName(here),
  );
  byId("menu").classList.toggle(
    "unread",
    state.channels.some((channel) => channel !== here && channel.pings),
  );
  document.title = `${state.me.name} · ${channelName(here)} · Pawnpost demo`;
}

export function openDrawer(open) {
  document.body.classList.toggle("drawer-open", open);
  byId("menu").ariaExpanded = String(open);
  if (open) byId("channels").querySelector("[aria-current]").focus();
}

byId("menu").onclick = () => openDrawer(true);
byId("shade").onclick = () => openDrawer(false);
byId("channels").onclick = () => openDrawer(false);
byId("sidebar").onkeydown = (event) => {
  if (event.key !== "Escape") return;
  openDrawer(false);
  byId("menu").focus();
};
