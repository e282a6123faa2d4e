package standin

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
)

func checkMessage(f *form, m Message) {
	f.text("content", m.Content, 0, 2000)
	f.count("the number of files", len(m.Files), 0, 10)
	for _, file := range m.Files {
		f.text("attachments.description", file.AltText, 0, 1024)
	}
	f.count("the number of embeds", len(m.Embeds), 0, 10)
	total := 0
	for i, e := range m.Embeds {
		total += checkEmbed(f, fmt.Sprintf("embeds[%d]", i), e, m.Files)
	}
	f.count("the total length of the embeds", total, 0, 6000)
	f.count("the number of rows", len(m.Components), 0, 5)
	for i, row := range m.Components {
		checkRow(f, fmt.Sprintf("components[%d]", i), row)
	}
	checkUniqueIDs(f, m.Controls())
}

// checkEmbed returns the characters that count towards the message's total.
func checkEmbed(f *form, at string, e Embed, files []File) int {
	n := f.text(at+".title", e.Title, 0, 256) + f.text(at+".description", e.Description, 0, 4096) +
		f.text(at+".author.name", e.Author.Name, 0, 256) + f.text(at+".footer.text", e.Footer.Text, 0, 2048)
	f.count("the number of "+at+".fields", len(e.Fields), 0, 25)
	for _, field := range e.Fields {
		n += f.text(at+".fields.name", field.Name, 0, 256) + f.text(at+".fields.value", field.Value, 0, 1024)
	}
	f.require(n > 0 || e.Image.URL != "" || e.Thumbnail.URL != "", at, "shows nothing")
	f.count(at+".color", e.Color, 0, 0xFFFFFF)
	f.require(e.URL == "" || isWebLink(e.URL), at+".url", "is not a web link")
	_, err := time.Parse(time.RFC3339, e.Timestamp)
	f.require(e.Timestamp == "" || err == nil, at+".timestamp", "is not ISO 8601")
	for _, link := range e.pictures() {
		name, attached := strings.CutPrefix(*link, attachmentScheme)
		if !attached {
			f.require(*link == "" || isWebLink(*link), at, "has a picture that is not a web link")
			continue
		}
		kind := strings.ToLower(path.Ext(name))
		f.require(slices.Contains([]string{".png", ".gif", ".jpg", ".jpeg", ".webp"}, kind), at, "cannot show "+name)
		f.require(slices.ContainsFunc(files, func(file File) bool { return file.Name == name }), at, "shows "+name+", which is not attached")
	}
	return n
}

func isWebLink(text string) bool {
	u, err := url.Parse(text)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}

func checkRow(f *form, at string, row Component) {
	f.require(row.Type == Row, at, "is not a row")
	f.count("the size of "+at, len(row.Components), 1, 5)
	for i, c := range row.Components {
		at := fmt.Sprintf("%s[%d]", at, i)
		const lastMenuType = 8
		switch {
		case c.Type == Button:
			checkButton(f, at, c)
		case c.Type == Menu || c.Type >= UserMenu && c.Type <= lastMenuType:
			f.require(len(row.Components) == 1, at, "is a menu and must have its row to itself")
			checkMenu(f, at, c)
		default:
			f.require(false, at, "is neither a button nor a menu")
		}
	}
}

func checkButton(f *form, at string, c Component) {
	const linkStyle = 5
	f.count(at+".style", c.Style, 1, linkStyle)
	f.require(f.text(at+".label", c.Label, 0, 80) > 0 || c.Emoji != nil, at, "needs a label or an emoji")
	checkEmoji(f, at, c.Emoji)
	if c.Style == linkStyle {
		f.require(isWebLink(c.URL) && c.CustomID == "", at, "is a link, so needs a url and no custom_id")
		f.text(at+".url", c.URL, 0, 512)
		return
	}
	f.text(at+".custom_id", c.CustomID, 1, 100)
	f.require(c.URL == "", at, "has a url but is not a link")
}

func checkMenu(f *form, at string, c Component) {
	f.text(at+".custom_id", c.CustomID, 1, 100)
	f.text(at+".placeholder", c.Placeholder, 0, 150)
	most := 25
	if c.Type == Menu {
		f.count("the number of "+at+".options", len(c.Options), 1, 25)
		most = len(c.Options)
	}
	f.count(at+".max_values", valueOr(c.MaxValues, 1), 1, most)
	f.count(at+".min_values", valueOr(c.MinValues, 1), 0, valueOr(c.MaxValues, 1))
	seen, defaults := map[string]bool{}, 0
	for _, o := range c.Options {
		f.text(at+".options.label", o.Label, 1, 100)
		f.text(at+".options.value", o.Value, 1, 100)
		f.text(at+".options.description", o.Description, 0, 100)
		f.require(!seen[o.Value], at, "repeats the value "+o.Value)
		checkEmoji(f, at, o.Emoji)
		seen[o.Value] = true
		if o.Default {
			defaults++
		}
	}
	f.count("the number of defaults in "+at, defaults, 0, valueOr(c.MaxValues, 1))
}

func checkEmoji(f *form, at string, e *Emoji) {
	f.require(e == nil || e.ID != "" || couldBeEmoji(e.Name), at+".emoji", "is not an emoji")
}

// couldBeEmoji rules out plain text and the chess symbols, of which only the
// black pawn is an emoji. It does not hold Unicode's whole list.
func couldBeEmoji(name string) bool {
	return strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) &&
		!strings.ContainsFunc(name, func(r rune) bool { return r >= '♔' && r <= '♞' })
}

func checkUniqueIDs(f *form, list []Component) {
	seen := map[string]bool{}
	for _, c := range list {
		f.require(c.CustomID == "" || !seen[c.CustomID], "custom_id", c.CustomID+" is used twice")
		seen[c.CustomID] = true
	}
}

func checkModal(f *form, m Modal) {
	f.text("custom_id", m.CustomID, 1, 100)
	f.text("title", m.Title, 1, 45)
	f.count("the number of components", len(m.Components), 1, 5)
	for i, holder := range m.Components {
		at, inputs := fmt.Sprintf("components[%d]", i), controls([]Component{holder})
		if holder.Type != Row && holder.Type != Label || len(inputs) != 1 || inputs[0].Type != TextInput {
			f.require(false, at, "is not a row or label with one text input")
			continue
		}
		input := inputs[0]
		f.text(at+".label", holder.Label+input.Label, 1, 45)
		f.require(holder.Type == Row || input.Label == "", at, "is a Label, so its input takes no label of its own")
		f.text(at+".custom_id", input.CustomID, 1, 100)
		f.count(at+".style", input.Style, 1, 2)
		f.text(at+".placeholder", input.Placeholder, 0, 100)
		f.text(at+".value", input.Value, 0, min(cmp.Or(input.MaxLength, 4000), 4000))
		f.count(at+".min_length", input.MinLength, 0, 4000)
		f.count(at+".max_length", input.MaxLength, 0, 4000)
	}
	checkUniqueIDs(f, m.Inputs())
}

var (
	// maskedLink also matches escapes and code, with no label, so as to step over them.
	maskedLink  = regexp.MustCompile("(?s)\\\\.|```.*?```|`[^`]+`|" + `\[((?:\\.|[^\\\[\]])+)\]\(<?https?://[^\s)]+\)`)
	customEmoji = regexp.MustCompile(`<a?:\w+:\d+>`)
)

// checkLinks notes the masked links that Discord accepts and then shows wrongly.
func (s *Server) checkLinks(d *draft) {
	texts := []string{d.Content.value}
	for _, e := range d.Embeds.value {
		texts = append(texts, e.Description)
		for _, field := range e.Fields {
			texts = append(texts, field.Value)
		}
	}
	for i, text := range texts {
		for _, link := range maskedLink.FindAllStringSubmatch(text, -1) {
			switch label, inEmbed := link[1], i > 0; {
			case strings.Contains(label, `\`):
				s.violate(d.route, 0, "escapes do not work in a link's label, so the backslash shows: "+label)
			case !inEmbed && hasEmoji(label):
				s.violate(d.route, 0, "an emoji in a link's label leaves the whole link raw: "+label)
			}
		}
	}
}

// hasEmoji goes by Unicode's symbols, and not by its list of emoji.
func hasEmoji(text string) bool {
	const firstPictograph, emojiStyle = '⌚', '\ufe0f'
	return customEmoji.MatchString(text) || strings.ContainsFunc(text, func(r rune) bool {
		return r == emojiStyle || r >= firstPictograph && unicode.Is(unicode.So, r) && couldBeEmoji(string(r))
	})
}
