// What the picker offers for the line so far. An item has the whole line that taking it gives.
// "Eager" means that the line is unfinished, so that Enter takes the first item instead of sending.
// A hint that "explains" is shown even without items.

import { commandsHere, fieldsOf, findChoice, fixedChoices, matching, OptionType, parse } from "./commands.js";
import { ask, everyone } from "./state.js";

function mentions(line) {
  const word = line.match(/(?<!\S)@\w*$/);
  if (!word) return { items: [] };
  const names = everyone
    .map(({ name }) => `@${name}`)
    .filter((name) => name.toLowerCase().startsWith(word[0].toLowerCase()));
  const items = names.map((name) => ({ label: name, line: `${line.slice(0, word.index)}${name} ` }));
  return { hint: "Members", items, eager: !names.includes(word[0]) };
}

function commandNames(line) {
  const wanted = line.slice(1).toLowerCase();
  const items = commandsHere()
    .filter(({ name }) => name.includes(wanted))
    .sort((a, b) => b.name.startsWith(wanted) - a.name.startsWith(wanted))
    .map(({ name, description }) => ({ label: `/${name}`, detail: description, line: `/${name} ` }));
  return { hint: "Commands", items, eager: !parse(line) };
}

function optionNames(line, unused) {
  const word = line.match(/\S*$/)[0];
  return unused
    .filter(({ name }) => name.startsWith(word.toLowerCase()))
    .map((option) => ({
      label: `${option.name}:`,
      detail: option.description + (option.required ? " (required)" : ""),
      line: `${line.slice(0, line.length - word.length)}${option.name}:`,
    }));
}

async function choicesFor({ command, parts }, { option, text }, taken) {
  if (!option.autocomplete) return matching(fixedChoices(option) ?? [], text);
  const fields = { ...fieldsOf(parts, taken), [option.name]: text };
  // Suggestions are a convenience. Sending the command says what is wrong.
  const answer = await ask("suggest", { command: command.name, fields, focused: option.name }).catch(() => ({}));
  return answer.choices ?? [];
}

export async function suggest(line, taken) {
  if (!line.startsWith("/")) return mentions(line);
  const parsed = parse(line);
  if (!parsed || line.length === parsed.command.name.length + 1) return commandNames(line);
  const { command, parts, unused } = parsed;
  const part = parts.at(-1);
  const commandHint = `/${command.name} · ${command.description}`;
  if (!part?.option) return { hint: commandHint, explains: true, items: optionNames(line, unused) };

  const { option, text, start } = part;
  const unnamed = line[start - 1] !== ":";
  const fixed = fixedChoices(option);
  const isChosen = (words) => taken.get(option.name)?.name === words || findChoice(fixed, words);
  const before = line.slice(start).replace(/\S*$/, "").trim();
  if (before && isChosen(before)) {
    return { hint: commandHint, explains: true, items: optionNames(line, unused), eager: !line.endsWith(" ") };
  }

  const hint = `${option.name} · ${option.description}`;
  const lineStart = unnamed ? `${line.slice(0, start)}${option.name}:` : line.slice(0, start);
  const values =
    option.type === OptionType.file
      ? [{ label: "Choose a file…", line: lineStart, option, wantsFile: true }]
      : (await choicesFor(parsed, part, taken)).map((choice) => ({
          label: choice.name,
          line: `${lineStart}${choice.name} `,
          option,
          choice,
        }));
  const names = before ? optionNames(line, unused) : unnamed ? optionNames(line, [option, ...unused]) : [];
  const closed = fixed !== undefined || option.type === OptionType.file;
  return {
    hint: unnamed ? commandHint : hint,
    explains: true,
    items: [...values, ...names],
    eager: closed && !isChosen(text),
  };
}
