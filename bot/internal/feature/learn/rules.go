package learn

import (
	"cmp"
	"context"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/learn/lesson"
	"pawnpost/bot/internal/i18n"
)

// openPage carries a topic, or is a menu of them.
const openPage chat.Verb = "rules"

func onTopic(verb chat.Verb, topic lesson.Topic) chat.Control {
	return chat.Control{Verb: verb, Detail: string(topic)}
}

// rules shows one page, with the ways to the others.
func (f *feature) rules(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	found := lesson.Search(c.Printer, cmp.Or(c.Text("topic"), c.Control.Detail, c.Picked()))
	if len(found) == 0 {
		return noSuchTopic(c.Voice)
	}
	diagram, err := found[0].Figure.Diagram()
	l, looksErr := f.LooksOf(ctx, c)
	if err = cmp.Or(err, looksErr); err != nil {
		return nil, err
	}
	topic, index := found[0].Topic, found[0].Topic.Index()
	buttons := []discord.Button{pageTurn(c.Voice, "button.previous", index-1), pageTurn(c.Voice, "button.next", index+1)}
	if _, has := lesson.Exercises[topic]; has {
		buttons = append(buttons, c.Button("learn.try-it", discord.Success, onTopic(openExercise, topic)))
	}
	if topic == lesson.Knight {
		buttons = append(buttons, c.Button("learn.tour.open", discord.Primary, onTour(showTour, lesson.Tour{})))
	}
	footer := c.PageFooter(chat.Page{Index: index, Of: len(lesson.Pages)})
	return chat.FollowOn(l.Picture(discord.Message{
		Text: chat.Lines(pageText(l, topic)+"\n", "*"+notated(l, topic.ID(lesson.Caption))+"*", chat.Small(footer)),
		Rows: append(chat.Rows(buttons...), topicMenu(c.Voice, topic)),
	}, diagram))
}

// notated words a part of a page, with the reader's piece letters.
func notated(l chat.Looks, id i18n.ID) string { return chat.InNotation(l.Notation, l.T(id)) }

func pageText(l chat.Looks, topic lesson.Topic) string {
	return chat.Lines("### "+l.T(topic.ID(lesson.Title)), notated(l, topic.ID(lesson.Text)))
}

// pageTurn leads to the page at an index, and is off past either end.
func pageTurn(v chat.Voice, label i18n.ID, index int) discord.Button {
	count := len(lesson.Pages)
	b := v.Button(label, discord.Plain, onTopic(openPage, lesson.Pages[(index+count)%count].Topic))
	b.Disabled = index < 0 || index >= count
	return b
}

func noSuchTopic(v chat.Voice) (chat.Answer, error) {
	return chat.Reply(discord.Message{Text: v.T("learn.no-such-topic"), Rows: []discord.Row{topicMenu(v, "")}})
}

func topicMenu(v chat.Voice, current lesson.Topic) discord.Row {
	return chat.Menu(chat.Control{Verb: openPage}, v.T("learn.topic"), topicChoices(v, lesson.Pages, current))
}

func suggestTopics(_ context.Context, c *chat.Call) ([]discord.Choice, error) {
	return topicChoices(c.Voice, lesson.Search(c.Printer, c.Text("topic")), ""), nil
}

func topicChoices(v chat.Voice, pages []lesson.Page, current lesson.Topic) (choices []discord.Choice) {
	for _, p := range pages {
		choices = append(choices, discord.Choice{Label: v.T(p.Topic.ID(lesson.Title)), Value: string(p.Topic), Selected: p.Topic == current})
	}
	return choices
}
