package discord

import (
	"context"
	"fmt"

	"github.com/bwmarrin/discordgo"
)

// Form is a pop-up with one line of text to fill in. It comes back as a
// Component interaction with the form's ID, and the text in Values.
type Form struct {
	ID CustomID
	// Title and Label hold 45 characters, and Placeholder 100.
	Title, Label, Placeholder string
	MaxLength                 int
}

type formBody struct {
	ID    CustomID               `json:"custom_id"`
	Title string                 `json:"title"`
	Rows  []discordgo.ActionsRow `json:"components"`
}

type wireFormRow struct {
	Inputs []struct {
		Value string `json:"value"`
	} `json:"components"`
}

func formValues(rows []wireFormRow) (values []string) {
	for _, row := range rows {
		for _, input := range row.Inputs {
			values = append(values, input.Value)
		}
	}
	return values
}

// OpenForm answers a command or a button with a form. Only a first answer can be
// one, so it gives ErrRejected once the interaction has been deferred.
func (i *Interaction) OpenForm(ctx context.Context, f Form) error {
	a := i.answers
	if err := a.begin(ctx, i.Kind != Autocomplete); err != nil {
		return err
	}
	defer a.end()
	if a.stage != unanswered {
		return fmt.Errorf("%w: it is too late to open a form", ErrRejected)
	}
	input := discordgo.TextInput{
		CustomID: "text", Label: f.Label, Placeholder: f.Placeholder, MaxLength: f.MaxLength,
		Style: discordgo.TextInputShort, Required: true,
	}
	body := formBody{f.ID, f.Title, []discordgo.ActionsRow{{Components: []discordgo.MessageComponent{input}}}}
	return a.insist(ctx, callback{discordgo.InteractionResponseModal, body}, answered)
}
