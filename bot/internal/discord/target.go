package discord

import (
	"slices"

	"pawnpost/storage/ids"
)

// Target is the message that a message command was used on. Discord gives all of it, even
// without the Message Content intent. What it forwards counts as its own.
type Target struct {
	ID     ids.Message
	Author ids.Member
	// Texts are its text, and then the texts and links of its embeds. None is empty.
	Texts []string
	Files []Attachment
	// Controls lists its buttons and menus.
	Controls []CustomID
}

type wireTarget struct {
	ID      number          `json:"id"`
	Author  wireUser        `json:"author"`
	Content string          `json:"content"`
	Files   []Attachment    `json:"attachments"`
	Rows    []wireComponent `json:"components"`
	Embeds  []struct {
		Title       string `json:"title"`
		Description string `json:"description"`
		URL         string `json:"url"`
		Fields      []struct {
			Value string `json:"value"`
		} `json:"fields"`
		Footer struct {
			Text string `json:"text"`
		} `json:"footer"`
		Image struct {
			URL string `json:"url"`
		} `json:"image"`
	} `json:"embeds"`
	Forwarded []struct {
		Message wireTarget `json:"message"`
	} `json:"message_snapshots"`
}

func (w wireTarget) target() Target {
	t := Target{ID: ids.Message(w.ID), Author: ids.Member(w.Author.ID), Texts: []string{w.Content}, Files: w.Files, Controls: appendControls(nil, w.Rows)}
	for _, embed := range w.Embeds {
		t.Texts = append(t.Texts, embed.Title, embed.Description)
		for _, field := range embed.Fields {
			t.Texts = append(t.Texts, field.Value)
		}
		t.Texts = append(t.Texts, embed.Footer.Text, embed.URL, embed.Image.URL)
	}
	for _, forwarded := range w.Forwarded {
		inner := forwarded.Message.target()
		t.Texts, t.Files = append(t.Texts, inner.Texts...), append(t.Files, inner.Files...)
	}
	t.Texts = slices.DeleteFunc(t.Texts, func(text string) bool { return text == "" })
	return t
}
