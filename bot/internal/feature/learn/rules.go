package learn

import (
	"fmt"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/learn/lesson"
)

// The verbs of the lessons. Each carries a topic, which a menu of topics has as its value.
const (
	OpenPage chat.Verb = "rules"
	// OpenExercise also takes the menu of pieces, and the rest of these follow from it.
	OpenExercise chat.Verb = "try"
	ExerciseHint chat.Verb = "try-hint"
	ExerciseForm chat.Verb = "try-form"
	// ExerciseText is the form coming back.
	ExerciseText chat.Verb = "try-text"
	// ExerciseMove is a menu of coordinates, or a button that has them after the topic and a colon.
	ExerciseMove chat.Verb = "try-move"
)

func onTopic(verb chat.Verb, topic lesson.Topic) chat.Control {
	return chat.Control{Verb: verb, Detail: string(topic)}
}

// Page is one page of the rules, with the ways to the others.
func Page(l chat.Looks, p lesson.Page) (discord.Message, error) {
	diagram, err := p.Figure.Diagram()
	if err != nil {
		return discord.Message{}, err
	}
	pages := lesson.Pages()
	index, _ := lesson.Index(p.Topic)
	buttons := []discord.Button{pageTurn("Previous", index-1), pageTurn("Next", index+1)}
	if p.Exercise != nil {
		buttons = append(buttons, chat.Button("Try it", discord.Success, onTopic(OpenExercise, p.Topic)))
	}
	if p.Topic == lesson.Knight {
		buttons = append(buttons, chat.Button("Knight's tour", discord.Primary, onTour(ShowTour, lesson.Tour{})))
	}
	return l.Picture(discord.Message{
		Text: chat.Lines(pageText(l, p)+"\n", "*"+chat.InNotation(l.Notation, p.Caption)+"*", chat.Small(fmt.Sprintf("Page %d of %d", index+1, len(pages)))),
		Rows: append(chat.Rows(buttons...), topicMenu(p.Topic)),
	}, diagram)
}

func pageText(l chat.Looks, p lesson.Page) string {
	return chat.Lines("### "+p.Title, chat.InNotation(l.Notation, p.Text))
}

// pageTurn leads to the page at an index, and is off past either end.
func pageTurn(label string, index int) discord.Button {
	pages := lesson.Pages()
	b := chat.Button(label, discord.Plain, onTopic(OpenPage, pages[(index+len(pages))%len(pages)].Topic))
	b.Disabled = index < 0 || index >= len(pages)
	return b
}

func topicMenu(current lesson.Topic) discord.Row {
	choices := TopicChoices("")
	for i := range choices {
		choices[i].Selected = choices[i].Value == string(current)
	}
	return chat.Menu(chat.Control{Verb: OpenPage}, "Topic", choices)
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
