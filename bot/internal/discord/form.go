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

// labelComponent is the component that holds a form's input. discordgo lacks it.
const labelComponent discordgo.ComponentType = 18

type formBody struct {
	ID     CustomID    `json:"custom_id"`
	Title  string      `json:"title"`
	Labels []formLabel `json:"components"`
}

type formLabel struct {
	Type  discordgo.ComponentType `json:"type"`
	Label string                  `json:"label"`
	Input formInput               `json:"component"`
}

// formInput has no label, which Discord refuses inside a Label and discordgo always sends.
type formInput struct {
	Type        discordgo.ComponentType  `json:"type"`
	ID          CustomID                 `json:"custom_id"`
	Style       discordgo.TextInputStyle `json:"style"`
	Placeholder string                   `json:"placeholder,omitempty"`
	MaxLength   int                      `json:"max_length,omitempty"`
	Required    bool                     `json:"required"`
}

// wireFormField is a Label, or a row of a form that an earlier release opened.
type wireFormField struct {
	InLabel *wireFormAnswer  `json:"component"`
	InRow   []wireFormAnswer `json:"components"`
}

type wireFormAnswer struct {
	Value string `json:"value"`
}

func formValues(fields []wireFormField) (values []string) {
	for _, field := range fields {
		if field.InLabel != nil {
			values = append(values, field.InLabel.Value)
		}
		for _, answer := range field.InRow {
			values = append(values, answer.Value)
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
	input := formInput{
		Type: discordgo.TextInputComponent, ID: "text", Style: discordgo.TextInputShort,
		Placeholder: f.Placeholder, MaxLength: f.MaxLength, Required: true,
	}
	body := formBody{f.ID, f.Title, []formLabel{{labelComponent, f.Label, input}}}
	return a.insist(ctx, callback{discordgo.InteractionResponseModal, body}, answered)
}
