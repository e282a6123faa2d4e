package admin

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	maxAllowedChannels = 25
)

// ClubCommand shows the server's settings, after the change that its options ask for.
func ClubCommand(shard *chat.Shard, name string, change func(*chat.Call, *storage.Club) error, options ...chat.Option) chat.Command {
	f := &feature{shard}
	return chat.Command{Name: name, Options: options, Run: func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		if !c.GivesAny(options) {
			s, err := f.Store.Server(ctx, c.Guild)
			return chat.Reply(ClubSettings(s.Club), err)
		}
		club, err := f.SetClub(ctx, c.Request, func(club *storage.Club) error { return change(c, club) })
		return chat.Reply(ClubSettings(club), err)
	}}
}

func (f *feature) adminSettings() chat.Command {
	return ClubCommand(f.Shard, "settings",
		func(c *chat.Call, club *storage.Club) (err error) {
			if days, given := c.Int("vacation_days"); given {
				club.Vacation, club.HasVacation = time.Duration(max(days, 0))*game.Day, true
			}
			if c.ChannelNamed("results") != 0 {
				club.ResultsTrouble = ""
			}
			if club.Results = cmp.Or(c.ChannelNamed("results"), club.Results); c.Text("post_results") == "off" {
				club.Results = 0
			}
			if c.Text("time") != "" {
				club.Control, err = c.TimeControl(host.DefaultControl(*club))
				club.HasControl = true
			}
			return err
		},
		chat.TimeOption,
		chat.IntegerOption("vacation_days", 0, 366),
		chat.KindOption(discord.ChannelOption, "results"),
		chat.ChoiceOption("post_results", "off"))
}

func (f *feature) adminChannels() chat.Command {
	return ClubCommand(f.Shard, "channels",
		func(c *chat.Call, club *storage.Club) error {
			if c.NamesCategory("allow") {
				return chat.Said(CategoryIsNoChannel())
			}
			for use, allowed := range map[string]*[]ids.Channel{"games": &club.GameChannels, "puzzles": &club.PuzzleChannels} {
				if cmp.Or(c.Text("for"), use) != use {
					continue
				}
				added := c.ParentNamed("allow")
				*allowed = slices.DeleteFunc(*allowed, func(id ids.Channel) bool {
					return id == added || id == c.ParentNamed("remove") || c.Text("reset") != ""
				})
				if added != 0 {
					*allowed = append(*allowed, added)
				}
				if len(*allowed) > maxAllowedChannels {
					return chat.Said(TooManySet(maxAllowedChannels, "channel"))
				}
			}
			return nil
		},
		chat.KindOption(discord.ParentOption, "allow"),
		chat.KindOption(discord.ParentOption, "remove"),
		chat.ChoiceOption("for", "games", "puzzles"),
		chat.ChoiceOption("reset", "everywhere"))
}

// ClubSettings shows how a server runs its games.
func ClubSettings(c storage.Club) discord.Message {
	vacation, results, bands := "none", "not posted", []string{"none"}
	if allowance := host.VacationAllowance(c); allowance > 0 {
		vacation = chat.Length(allowance) + " a year"
	}
	if c.Results != 0 {
		results = "posted in " + chat.MentionChannel(c.Results)
	}
	if c.Results != 0 && c.ResultsTrouble != "" {
		results += ". ⚠️ I couldn't post the latest. Check that the channel exists, and that I may view it and send messages"
	}
	for i, band := range c.Bands {
		bands = append(bands[:i], fmt.Sprintf("%s from %d", chat.MentionRole(band.Role), band.Least))
	}
	return discord.Message{Embeds: []discord.Embed{{
		Title: "Chess in this server", Color: chat.Accent, Footer: "Change these with /admin settings, channels and roles.",
		Text: chat.Lines(
			"**Games:** in "+anyOf(c.GameChannels),
			"**Puzzles:** in "+anyOf(c.PuzzleChannels),
			"**Default time:** "+chat.TODO.DescribeControl(host.DefaultControl(c)),
			"**Vacation:** "+vacation,
			"**Results:** "+results,
			"**Rating roles:** "+chat.Joined(", ", bands...),
			"**Barred:** "+chat.Count(len(c.Barred), "member")),
	}}}
}

// BotsAreNotBarred refuses a bar that would mean nothing.
func BotsAreNotBarred() discord.Message {
	return chat.Say("Bots can't be barred, so nothing was changed. To keep me to some channels, use `/admin channels`.")
}

// SetClub changes how a server runs its games.
func (f *feature) SetClub(ctx context.Context, r host.Request, change func(*storage.Club) error) (storage.Club, error) {
	s, err := f.Host.EditServer(ctx, r.Guild, r.Event, func(_ *host.Tx, s *storage.Server) error { return change(&s.Club) })
	return s.Club, err
}

// disallow takes a deleted channel off the lists, where it would allow nothing.
func (f *feature) disallow(ctx context.Context, tx *host.Tx, guild ids.Guild, channel ids.Channel) error {
	s, err := f.Store.Server(ctx, guild)
	for _, allowed := range [...]*[]ids.Channel{&s.Club.GameChannels, &s.Club.PuzzleChannels} {
		if at := slices.Index(*allowed, channel); at >= 0 {
			*allowed = slices.Delete(*allowed, at, at+1)
			tx.Servers = []storage.Server{s}
		}
	}
	return err
}

func anyOf(allowed []ids.Channel) string {
	return cmp.Or(chat.TODO.And(chat.MentionChannels(allowed)), "any channel")
}

// TooManySet refuses one more channel or role.
func TooManySet(most int, noun string) discord.Message {
	return chat.Say("There can be up to %s, so nothing was changed. Remove one first.", chat.Count(most, noun))
}

// CategoryIsNoChannel refuses a category where a channel is wanted.
func CategoryIsNoChannel() discord.Message {
	return chat.Say("That is a category, so nothing was changed. Allow its channels one at a time.")
}
