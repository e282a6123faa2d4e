// Discord's markup of whole lines.

import { el } from "./dom.js";
import { inline } from "./inline.js";

function list(tag, text) {
  const items = text.split("\n").filter(Boolean);
  return el(
    tag,
    { start: tag === "ol" ? Number.parseInt(text, 10) : undefined },
    items.map((item) => el(item.startsWith(" ") ? "li.nested" : "li", {}, inline(item.replace(/^ *\S+ /, "")))),
  );
}

const BLOCKS = [
  [/^```(?:\w*\n)?(.*?)\n?```\n?/s, (code) => el("pre", {}, code)],
  [/^>>> (.*)/s, (text) => el("blockquote", {}, markdown(text))],
  [/^((?:> .*\n?)+)/, (text) => el("blockquote", {}, markdown(text.replace(/^> /gm, "").trimEnd()))],
  [/^-# (.*)\n?/, (text) => el("p.small", {}, inline(text))],
  [/^(#{1,3}) (.*)\n?/, (marks, text) => el(`h${marks.length + 2}`, {}, inline(text))],
  [/^((?: *[-*] .*\n?)+)/, (text) => list("ul", text)],
  [/^((?: *\d+\. .*\n?)+)/, (text) => list("ol", text)],
  // A paragraph runs up to the next block, so that bold and spoilers can span lines.
  [/^(.*?)(?:\n(?=```|>>> |> |-# |#{1,3} | *[-*] | *\d+\. )|(?=```.+```)|$)/s, paragraph],
];

function paragraph(text) {
  return el("p", {}, inline(text), (text === "" || text.endsWith("\n")) && "\n");
}

export function markdown(text = "") {
  const nodes = [];
  for (let rest = text; rest; ) {
    const [pattern, build] = BLOCKS.find(([candidate]) => candidate.test(rest));
    const [whole, ...parts] = rest.match(pattern);
    nodes.push(build(...parts));
    rest = rest.slice(whole.length);
  }
  return nodes;
}
