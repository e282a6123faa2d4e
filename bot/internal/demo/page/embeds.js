// Embeds, pictures and files.

import { el } from "./dom.js";
import { inline, link, spoiler } from "./inline.js";
import { markdown } from "./markdown.js";
import { timestamp } from "./time.js";

function attachment(file) {
  const { url, name, width, height, bytes } = file;
  const size = bytes < 1024 ? `${bytes} bytes` : `${Math.round(bytes / 1024)} KB`;
  const alt = file.alt ?? name;
  const node = width
    ? el(
        "a.picture",
        { href: url, target: "_blank" },
        el("img", { loading: "lazy", src: url, alt, title: alt, width, height }),
      )
    : el("a.file", { href: url, download: name }, el("span", {}, name), el("small", {}, `${size} · Download`));
  if (width) node.style.setProperty("--shape", width / height);
  return file.spoiler ? spoiler(node) : node;
}

function field({ name, value, inline: sideBySide }) {
  return el(sideBySide ? "div.inline" : "div", {}, el("strong", {}, inline(name)), markdown(value));
}

function embed({ author, title, url, description, fields, image, thumbnail, footer, timestamp: at, color }, picture) {
  const node = el(
    "div.embed",
    {},
    thumbnail && el("div.thumbnail", {}, picture(thumbnail.url)),
    author && el("p.small", {}, author.name),
    title && el("h3", {}, url ? link(url, inline(title)) : inline(title)),
    description && el("div", {}, markdown(description)),
    fields && el("div.fields", {}, fields.map(field)),
    image && picture(image.url),
    (footer || at) && el("p.small", {}, footer?.text, footer && at && " · ", at && timestamp(Date.parse(at))),
  );
  if (color) node.style.borderLeftColor = `#${color.toString(16).padStart(6, "0")}`;
  return node;
}

/** A file that an embed shows is not shown again. A picture from elsewhere is only linked. */
export function filesAndEmbeds({ files = [], embeds = [] }) {
  const loose = new Set(files);
  const picture = (url) => {
    const file = files.find(({ name }) => url === `attachment://${name}`);
    loose.delete(file);
    return file ? attachment(file) : link(url, url);
  };
  const cards = embeds.map((each) => embed(each, picture));
  return [[...loose].map(attachment), cards];
}
