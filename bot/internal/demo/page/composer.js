import { fieldsOf, fixedChoices, OptionType, optionValue, parse, withMentions } from "./commands.js";
import { act } from "./controls.js";
import { byId, complain, el } from "./dom.js";
import { hidePicker, pickerKey, showPicker, takeItem } from "./picker.js";
import { ChannelKind, channelById, memberById, state } from "./state.js";
import { suggest } from "./suggest.js";

const MAX_FILE_BYTES = 10 * 1024 * 1024;
const input = byId("text");

/** The suggestions and files taken for the line, by option, each as {name, value}. */
let taken = new Map();
let repliedTo;
let attached;
let latestOffer = 0;

async function offer() {
  const mine = ++latestOffer;
  const suggestions = await suggest(input.value, taken);
  if (mine === latestOffer) showPicker(suggestions, take);
}

function closePicker() {
  latestOffer++;
  hidePicker();
}

export function fillComposer(line) {
  input.value = line;
  input.focus();
  input.scrollLeft = input.scrollWidth;
  closePicker();
}

function take({ line, option, choice, wantsFile }) {
  if (wantsFile) {
    return chooseFile((file) =>
      take({ line: `${line}${file.name} `, option, choice: { name: file.name, value: file } }),
    );
  }
  if (choice) taken.set(option.name, { name: choice.name.trim(), value: choice.value });
  fillComposer(line);
  offer();
}

function chooseFile(onChosen) {
  const upload = byId("upload");
  upload.value = "";
  upload.onchange = () => {
    const [file] = upload.files;
    if (file.size > MAX_FILE_BYTES) complain(new Error("files may have up to 10 MB"));
    else onChosen(file);
  };
  upload.click();
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

const uploadOf = async (file) => ({ name: file.name, data: await base64(file) });

async function commandRequest(line, chosen) {
  const parsed = parse(line);
  if (!parsed) throw new Error(`${state.me.name} has no command ${line.split(" ")[0]} here. Type / to see the list`);
  const { command, parts } = parsed;
  const files = {};
  for (const part of parts.filter(({ text }) => text)) {
    if (!part.option) throw new Error(`/${command.name} has no option for "${part.text}"`);
    const { name, type } = part.option;
    const value = optionValue(part, chosen);
    if (value === undefined) {
      throw new Error(
        `for ${name}, pick one of: ${fixedChoices(part.option)
          .map((choice) => choice.name)
          .join(", ")}`,
      );
    }
    if (type !== OptionType.file) continue;
    if (!(value instanceof File)) throw new Error(`type ${name}: and choose a file from the list`);
    files[name] = await uploadOf(value);
  }
  return { command: command.name, fields: fieldsOf(parts, chosen), files };
}

/** Adds the first required option that the line lacks, and reports whether it did. */
function promptForOption(line) {
  const missing = parse(line)?.unused.find((option) => option.required);
  if (missing) take({ line: `${line} ${missing.name}:` });
  return missing !== undefined;
}

async function send(event) {
  event.preventDefault();
  const line = input.value.trim();
  if ((!line && !attached) || takeItem() || promptForOption(line)) return;
  const [chosen, message, file] = [taken, repliedTo, attached];
  input.value = "";
  taken = new Map();
  resetComposer();
  try {
    if (line.startsWith("/")) {
      await act("run", await commandRequest(line, chosen));
    } else {
      attach();
      const files = file && { file: await uploadOf(file) };
      await act("say", { text: withMentions(line), message: message?.id, files });
    }
  } catch (error) {
    attach(file);
    complain(error);
    if (input.value) return;
    input.value = line;
    taken = chosen;
  }
}

/** Makes the next message a reply, or without a message an ordinary one again. */
export function replyTo(message) {
  repliedTo = message;
  byId("replying").hidden = !message;
  if (!message) return;
  const cancel = el("button.link", { onclick: () => replyTo() }, "Cancel");
  byId("replying").replaceChildren(`Replying to ${memberById(message.author).name} · `, cancel);
  input.focus();
}

/** Gives the next message a file, or without one takes that away again. */
function attach(file) {
  attached = file;
  byId("attached").hidden = !file;
  if (file)
    byId("attached").replaceChildren(`${file.name} · `, el("button.link", { onclick: () => attach() }, "Remove"));
}

/** Closes all that belongs to one member in one channel. The text and its file stay. */
export function resetComposer() {
  closePicker();
  complain();
  replyTo();
}

export function drawComposer() {
  const inThread = channelById(state.channelId).kind === ChannelKind.thread;
  input.placeholder = `Type ${inThread ? "a move" : "/ or a message"} as ${state.me.name}`;
}

byId("composer").onsubmit = send;
byId("attach").onclick = () => chooseFile(attach);
input.onblur = closePicker;
input.oninput = () => {
  complain();
  offer();
};
input.onkeydown = (event) => {
  if (event.isComposing) return;
  if (event.key === "Escape") resetComposer();
  else if (pickerKey(event)) event.preventDefault();
};
