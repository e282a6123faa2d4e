// Reads a line such as "/challenge opponent:@Owl time:5+3" by the commands that the bot registered.

import { ChannelKind, channelById, club, everyone, state } from "./state.js";

export const OptionType = {
  subcommand: 1,
  group: 2,
  boolean: 5,
  user: 6,
  channel: 7,
  role: 8,
  mentionable: 9,
  file: 11,
};
const CommandType = { slash: 1, message: 3 };
const Context = { server: 0, dm: 1 };

function leaves({ name, description, options = [] }) {
  const nested = options.filter(({ type }) => type === OptionType.subcommand || type === OptionType.group);
  if (nested.length === 0) return [{ name, description, options }];
  return nested.flatMap((inner) => leaves({ ...inner, name: `${name} ${inner.name}` }));
}

function offeredHere(wanted) {
  const context = channelById(state.channelId)?.kind === ChannelKind.dm ? Context.dm : Context.server;
  return state.commands.filter(({ type, contexts }) => type === wanted && (contexts?.includes(context) ?? true));
}

/** The slash commands of the open channel, each subcommand under its full name. */
export const commandsHere = () => offeredHere(CommandType.slash).flatMap(leaves);

export const messageCommandsHere = () => offeredHere(CommandType.message);

/**
 * Splits a line into its command and its options, each with where its text starts.
 * Text before any "name:" belongs to the first option not named, so "/move e4" works.
 */
export function parse(line, commands = commandsHere()) {
  const command = commands.find(({ name }) => `${line.toLowerCase()} `.startsWith(`/${name} `));
  if (!command) return undefined;
  const parts = [{ start: command.name.length + 2 }];
  const unused = () => command.options.filter((option) => !parts.some((part) => part.option === option));
  for (const match of line.matchAll(/(?<= )([^\s:]+):/g)) {
    const option = unused().find(({ name }) => name === match[1].toLowerCase());
    if (!option) continue;
    parts.at(-1).end = match.index;
    parts.push({ option, start: match.index + match[0].length });
  }
  for (const part of parts) part.text = line.slice(part.start, part.end).trim();
  if (parts[0].text) parts[0].option = unused()[0];
  else parts.shift();
  return { command, parts, unused: unused() };
}

/** Every value of an option that has a fixed set of them, as {name, value}. */
export function fixedChoices(option) {
  const named = (sign, things) => things.map(({ id, name }) => ({ name: sign + name, value: id }));
  const kinds = option.channel_types ?? [ChannelKind.text, ChannelKind.thread];
  switch (option.type) {
    case OptionType.boolean:
      return ["True", "False"].map((name) => ({ name, value: name }));
    case OptionType.user:
    case OptionType.mentionable:
      return named("@", everyone);
    case OptionType.role:
      return named("@", club.roles);
    case OptionType.channel:
      return named(
        "#",
        state.channels.filter(({ kind }) => kinds.includes(kind)),
      );
    default:
      return option.choices;
  }
}

const bare = (text) => String(text).toLowerCase().replace(/^[@#]/, "");

export function findChoice(choices, text) {
  return choices?.find(({ name, value }) => bare(name) === bare(text) || bare(value) === bare(text));
}

export const matching = (choices, text) => choices.filter(({ name }) => bare(name).includes(bare(text)));

/** What an option's text stands for: a suggestion taken earlier, a fixed choice or itself. */
export function optionValue({ option, text }, taken) {
  const suggestion = taken.get(option.name);
  if (suggestion?.name === text) return suggestion.value;
  const choices = fixedChoices(option);
  return choices ? findChoice(choices, text)?.value : text;
}

/** The options that can be sent as text. */
export function fieldsOf(parts, taken) {
  const filled = parts.filter((part) => part.option && part.option.type !== OptionType.file && part.text);
  const values = filled.map((part) => [part.option.name, optionValue(part, taken)]);
  return Object.fromEntries(
    values.filter(([, value]) => value !== undefined).map(([name, value]) => [name, String(value)]),
  );
}

/** Turns "@Owl" and "#chess" in a message into Discord's mentions. */
export function withMentions(text) {
  return text.replace(/(?<!\S)([@#])([\w-]+)/g, (whole, sign, word) => {
    const find = (things) => things.find(({ name }) => bare(name) === bare(word));
    const [prefix, found] = sign === "#" ? ["#", find(state.channels)] : ["@", find(everyone)];
    const role = sign === "@" && find(club.roles);
    if (role) return `<@&${role.id}>`;
    return found ? `<${prefix}${found.id}>` : whole;
  });
}
