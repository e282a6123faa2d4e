package trophies

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/i18n"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// These verbs have the page as their Serial, and carry the member. The first leaves in place the profile that it is under.
const (
	openCabinet chat.Verb = "trophies"
	turnCabinet chat.Verb = "trophypage"
)

const (
	onProfile = 3
	perPage   = 10
	// titleLength keeps a trophy to about a line on a phone.
	titleLength = 40
)

var medals = [podium]string{"🥇", "🥈", "🥉"}

type trophy struct {
	Event
	rank int
}

// Cabinet has one member's trophies, the latest first.
type Cabinet struct {
	member   ids.Member
	trophies []trophy
}

// CabinetOf reads a member's trophies in a server.
func CabinetOf(ctx context.Context, store storage.Store, guild ids.Guild, member ids.Member) (Cabinet, error) {
	c := Cabinet{member: member}
	records, err := store.Records(ctx, storage.RecordQuery{Guild: guild, Kind: resultRecord, Member: member})
	for _, stored := range records {
		r, err := decode(stored, nil)
		if err != nil {
			return c, err
		}
		if i := slices.IndexFunc(r.Value.Places, func(p Place) bool { return p.Member == member }); i >= 0 {
			c.trophies = append(c.trophies, trophy{r.Value.Event, r.Value.Places[i].Rank})
		}
	}
	slices.SortStableFunc(c.trophies, func(a, b trophy) int { return b.Ended.Compare(a.Ended) })
	return c, err
}

// Title names an event for a message.
func (e Event) Title(v chat.Voice) string {
	name := chat.Bold(chat.Escape(discord.Clip(e.Name, titleLength)))
	if e.Kind != Division {
		return name
	}
	return v.T("trophies.division", "League", name, "Season", strconv.Itoa(e.Season), "Division", strconv.Itoa(e.Division))
}

func (t trophy) line(v chat.Voice) string { return medals[t.rank-1] + " " + t.Title(v) }

// field says what kind of event it was, and how large, since its name can claim anything.
func (t trophy) field(v chat.Voice) string { return v.N("trophies.kind."+i18n.ID(t.Kind), t.Players) }

// tally counts the trophies of each colour. Those of two-player events, which any two members can hold at will, are counted apart.
func (c Cabinet) tally(v chat.Voice) string {
	var counts [podium]int
	var duels int
	for _, t := range c.trophies {
		if t.Players <= 2 {
			duels++
		} else {
			counts[t.rank-1]++
		}
	}
	var parts []string
	for i, count := range counts {
		if count > 0 {
			parts = append(parts, fmt.Sprintf("%s %d", medals[i], count))
		}
	}
	if duels > 0 {
		parts = append(parts, v.N("trophies.duels", duels))
	}
	return chat.Joined(" · ", parts...)
}

// Summary returns a profile's part about the trophies, and the button that leads to them all. It has none of either
// if there are none. It shows those of the largest events, so that no number of small ones can push them off.
func (c Cabinet) Summary(v chat.Voice) ([]discord.Field, []discord.Button) {
	if len(c.trophies) == 0 {
		return nil, nil
	}
	field := discord.Field{Name: v.T("trophies.title")}
	if len(c.trophies) > onProfile {
		field.Name = v.T("trophies.title-with-tally", "Tally", c.tally(v))
	}
	largest := slices.SortedStableFunc(slices.Values(c.trophies), func(a, b trophy) int { return b.Players - a.Players })
	for _, t := range largest[:min(len(largest), onProfile)] {
		field.Text = chat.Lines(field.Text, t.line(v)+" · "+t.field(v))
	}
	return []discord.Field{field}, []discord.Button{v.Button("trophies.all", discord.Plain, c.control())}
}

func (c Cabinet) control() chat.Control {
	return chat.Control{Verb: openCabinet, Detail: ids.Format(c.member)}
}

func (f *feature) showCabinet(answer func(discord.Message, ...error) (chat.Answer, error)) chat.Handler {
	return func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		who, _, _ := strings.Cut(c.Control.Detail, ":")
		member, err := ids.Parse[ids.Member](who)
		if err != nil || !member.IsPerson() {
			return nil, chat.ErrUnknown
		}
		cabinet, err := CabinetOf(ctx, f.Store, c.Guild, member)
		if err != nil || len(cabinet.trophies) == 0 {
			return answer(c.Say("trophies.none"), err)
		}
		shown, page := chat.Paged(cabinet.trophies, perPage, int(c.Control.Serial))
		card := discord.Embed{Title: cabinet.tally(c.Voice), Footer: c.PageFooter(page), Color: chat.Accent}
		for _, t := range shown {
			card.Text = chat.Lines(card.Text, t.line(c.Voice), fmt.Sprintf("%s · <t:%d:D>", t.field(c.Voice), t.Ended.Unix()))
		}
		m := c.Say("trophies.of", "Member", c.MentionMember(member))
		m.Embeds, m.Rows = []discord.Embed{card}, c.Pager(chat.Control{Verb: turnCabinet, Detail: who}, page)
		return answer(m)
	}
}
