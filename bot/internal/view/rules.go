package view

import (
	"fmt"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/lesson"
)

// The verbs of the lessons. Each carries a topic, which a menu of topics has as its value.
const (
	OpenPage Verb = "rules"
	// OpenExercise also takes the menu of pieces, and the rest of these follow from it.
	OpenExercise Verb = "try"
	ExerciseHint Verb = "try-hint"
	ExerciseForm Verb = "try-form"
	// ExerciseText is the form coming back.
	ExerciseText Verb = "try-text"
	// ExerciseMove is a menu of coordinates, or a button that has them after the topic and a colon.
	ExerciseMove Verb = "try-move"
)

func onTopic(verb Verb, topic lesson.Topic) Control {
	return Control{Verb: verb, Detail: string(topic)}
}

// Page is one page of the rules, with the ways to the others.
func Page(l Looks, p lesson.Page) (discord.Message, error) {
	diagram, err := p.Figure.Diagram()
	if err != nil {
		return discord.Message{}, err
	}
	pages := lesson.Pages()
	index, _ := lesson.Index(p.Topic)
	buttons := []discord.Button{pageTurn("Previous", index-1), pageTurn("Next", index+1)}
	if p.Exercise != nil {
		buttons = append(buttons, button("Try it", discord.Success, onTopic(OpenExercise, p.Topic)))
	}
	if p.Topic == lesson.Knight {
		buttons = append(buttons, button("Knight's tour", discord.Primary, onTour(ShowTour, lesson.Tour{})))
	}
	return l.Picture(discord.Message{
		Text: lines(l.pageText(p)+"\n", "*"+inNotation(l.Notation, p.Caption)+"*", small(fmt.Sprintf("Page %d of %d", index+1, len(pages)))),
		Rows: append(rows(buttons...), topicMenu(p.Topic)),
	}, diagram)
}

func (l Looks) pageText(p lesson.Page) string {
	return lines("### "+p.Title, inNotation(l.Notation, p.Text))
}

// pageTurn leads to the page at an index, and is off past either end.
func pageTurn(label string, index int) discord.Button {
	pages := lesson.Pages()
	b := button(label, discord.Plain, onTopic(OpenPage, pages[(index+len(pages))%len(pages)].Topic))
	b.Disabled = index < 0 || index >= len(pages)
	return b
}

func topicMenu(current lesson.Topic) discord.Row {
	choices := TopicChoices("")
	for i := range choices {
		choices[i].Selected = choices[i].Value == string(current)
	}
	return menu(Control{Verb: OpenPage}, "Topic", choices)
}

// TopicChoices offers the pages that fit what has been typed.
func TopicChoices(partial string) (choices []discord.Choice) {
	for _, p := range lesson.Search(partial) {
		choices = append(choices, discord.Choice{Label: p.Title, Value: string(p.Topic)})
	}
	return choices
}

// NoSuchTopic offers every page to a member whose search found none.
func NoSuchTopic() discord.Message {
	return discord.Message{Text: "I have no page by that name. Here are all the topics.", Rows: []discord.Row{topicMenu("")}}
}
