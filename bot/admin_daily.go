package bot

import (
	"cmp"
	"context"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/localtime"
	"pawnpost/bot/internal/view"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const defaultDailyMinute = 9 * 60

func dailySettingOptions() []option {
	return []option{
		kindOption(discord.ChannelOption, "channel", "Where to post it"),
		textOption("time", "When, such as 09:00 (the default) or 7pm", 20),
		textOption("zone", "Your time zone, or a big city in it. The default is UTC", 60).suggesting(suggestZones),
		integerOption("min_rating", "The easiest puzzle to post", 1, puzzle.MaxRating),
		integerOption("max_rating", "The hardest puzzle to post", 1, puzzle.MaxRating),
		kindOption(discord.RoleOption, "role", "A role to ping"),
	}
}

func (b *shardBot) adminDaily() command {
	options := append(dailySettingOptions(),
		choiceOption("ping", "Stop pinging the role", "off"),
		choiceOption("post", "Start or stop the daily posts", "on", "off"),
	)
	run := func(ctx context.Context, c *call) (answer, error) {
		if !c.givesAny(options) {
			s, err := b.host.Server(ctx, c.Guild)
			if err != nil {
				return nil, err
			}
			return b.showDaily(ctx, c, s, false)
		}
		s, posting, err := b.host.SetDaily(ctx, c.request, func(d *storage.DailySettings) error { return changeDaily(c, b.layouts.Of(c.Guild), d) })
		if err != nil {
			return nil, err
		}
		return b.showDaily(ctx, c, s, posting)
	}
	return command{name: "daily", description: "See or change when and where the daily puzzle is posted", options: options, run: run}
}

func (b *shardBot) showDaily(ctx context.Context, c *call, s storage.Server, posting bool) (answer, error) {
	layout, d := b.layouts.Of(c.Guild), s.Daily
	_, listed := layout.Channel(d.Channel)
	outlook := view.DailyOutlook{Posting: posting, InThread: layout.Known() && !listed}
	switch {
	case layout.IsForum(d.Channel):
		return reply(view.DailyInForum(d.Channel))
	case d.Channel == 0 || d.Role == 0 || layout.Mentionable(d.Role):
		return reply(view.DailySettings(s, outlook))
	}
	self := []ids.Member{b.session.Load().Bot}
	return b.withAccess(ctx, c, d.Channel, discord.MentionEveryone, self, func(_ context.Context, bot []access) (answer, error) {
		outlook.CannotPing = !allHave(bot, discord.MentionEveryone)
		return reply(view.DailySettings(s, outlook))
	})
}

// changeDaily applies the options that were given. The first settings start the posts.
// Once they are stopped, only post:on or a channel starts them again.
func changeDaily(c *call, layout discord.Layout, d *storage.DailySettings) error {
	first := *d == storage.DailySettings{}
	if first {
		if c.Text("post") != "on" && !c.givesAny(dailySettingOptions()) {
			return nil
		}
		d.Minute = defaultDailyMinute
	}
	var known bool
	if text := c.Text("time"); text != "" {
		if d.Minute, known = localtime.ReadTime(text); !known {
			return said(view.BadTimeOfDay())
		}
	}
	if text := c.Text("zone"); text != "" {
		if d.Zone, known = localtime.ReadZone(text); !known {
			return said(view.BadZone(text))
		}
	}
	least, _ := c.Int("min_rating")
	most, _ := c.Int("max_rating")
	oldLeast, oldMost := host.DailyRatings(*d)
	if d.Least, d.Most = cmp.Or(least, oldLeast), cmp.Or(most, oldMost); d.Least > d.Most {
		return said(view.BadRatingRange(d.Least, d.Most))
	}
	if d.Role = cmp.Or(c.RoleNamed("role"), d.Role); d.Role == ids.Role(c.Guild) {
		return said(view.EveryoneIsNoRole())
	}
	if c.Text("ping") == "off" {
		d.Role = 0
	}
	posting := first || d.Channel != 0 || c.Text("post") == "on" || c.ChannelNamed("channel") != 0
	channel := cmp.Or(c.ChannelNamed("channel"), d.Channel, d.Paused)
	if layout.IsForum(channel) {
		channel = 0
	}
	if !posting || c.Text("post") == "off" {
		d.Channel, d.Paused = 0, channel
		return nil
	}
	// A thread gives way to its channel, if that takes messages.
	here := c.Channel
	if parent, known := layout.Channel(c.Parent); known && parent.Kind != discord.Forum {
		here = c.Parent
	}
	if d.Channel, d.Paused = cmp.Or(channel, here), 0; c.isIn(d.Channel) {
		return canHostIn(c, d.Channel)
	}
	return nil
}

func suggestZones(_ context.Context, c *call) (choices []discord.Choice, _ error) {
	for _, name := range localtime.SuggestZones(c.Text("zone")) {
		choices = append(choices, discord.Choice{Label: localtime.ZoneLabel(name), Value: name})
	}
	return choices, nil
}
