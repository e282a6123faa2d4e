package learn

import (
	"context"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/learn/lesson"
	"pawnpost/chess"
	"pawnpost/storage"
)

// variantHere returns the rules of the game that is played where a call was made, and Standard if there is none.
func (f *feature) variantHere(ctx context.Context, c *chat.Call) (chess.Variant, error) {
	games, err := f.Meant(ctx, c.Request)
	here := slices.IndexFunc(games, func(g storage.Game) bool { return g.Home.Channel == c.Channel })
	if err != nil || here < 0 {
		return chess.Standard, err
	}
	return games[here].Position().Variant(), nil
}

// difference warns the players of a variant off a page of standard chess, and leads to their own.
func difference(l chat.Looks, topic lesson.Topic, v chess.Variant) (warning string, link []discord.Button) {
	note, differs := topic.DifferenceIn(v)
	if !differs {
		return "", nil
	}
	button := pageLink(l.Voice, lesson.Of(v))
	return l.T("learn.differs", "Variant", l.VariantName(v), "Note", notated(l, note)), []discord.Button{button}
}

func pageLink(v chat.Voice, topic lesson.Topic) discord.Button {
	return chat.Button(v.T("learn.why.page", "Title", v.T(topic.ID(lesson.Title))), discord.Plain, onTopic(openPage, topic))
}

// goals lists the variants, each with how it is won.
func goals(l chat.Looks) string {
	var lines []string
	for _, v := range chess.Variants() {
		if !v.IsOrthodox() {
			lines = append(lines, l.T("learn.variant-goal", "Variant", l.VariantName(v), "Goal", chat.InNotation(l.Notation, l.Goal(v))))
		}
	}
	return chat.Lines(lines...)
}
