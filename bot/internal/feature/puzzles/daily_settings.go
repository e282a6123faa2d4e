package puzzles

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/localtime"
	"pawnpost/chess/puzzle"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const defaultDailyMinute = 9 * 60

func dailySettingOptions() []chat.Option {
	return []chat.Option{
		chat.KindOption(discord.ChannelOption, "channel"),
		chat.TextOption("time", 20),
		chat.TextOption("zone", 60).Suggesting(suggestZones),
		chat.IntegerOption("min_rating", 1, puzzle.MaxRating),
		chat.IntegerOption("max_rating", 1, puzzle.MaxRating),
		chat.KindOption(discord.RoleOption, "role"),
	}
}

func (f *feature) adminDaily() chat.Command {
	options := append(dailySettingOptions(),
		chat.ChoiceOption("ping", "off"),
		chat.ChoiceOption("post", "on", "off"),
	)
	run := func(ctx context.Context, c *chat.Call) (chat.Answer, error) {
		if !c.GivesAny(options) {
			s, err := f.Store.Server(ctx, c.Guild)
			if err != nil {
				return nil, err
			}
			return f.showDaily(ctx, c, s, false)
		}
		s, posting, err := f.SetDaily(ctx, c.Request, func(d *storage.DailySettings) error { return changeDaily(c, f.Layouts.Of(c.Guild), d) })
		if err != nil {
			return nil, err
		}
		return f.showDaily(ctx, c, s, posting)
	}
	return chat.Command{Name: "daily", Under: "admin", Options: options, Run: run}
}

func (f *feature) showDaily(ctx context.Context, c *chat.Call, s storage.Server, posting bool) (chat.Answer, error) {
	layout, d := f.Layouts.Of(c.Guild), s.Daily
	_, listed := layout.Channel(d.Channel)
	outlook := DailyOutlook{Posting: posting, InThread: layout.Known() && !listed}
	switch {
	case layout.IsForum(d.Channel):
		return chat.Reply(DailyInForum(d.Channel))
	case d.Channel == 0 || d.Role == 0 || layout.Mentionable(d.Role):
		return chat.Reply(DailySettings(s, outlook))
	}
	self := []ids.Member{f.Session().Bot}
	return f.WithAccess(ctx, c, d.Channel, discord.MentionEveryone, self, func(_ context.Context, bot []chat.Access) (chat.Answer, error) {
		outlook.CannotPing = !chat.AllHave(bot, discord.MentionEveryone)
		return chat.Reply(DailySettings(s, outlook))
	})
}

// changeDaily applies the options that were given. The first settings start the posts.
// Once they are stopped, only post:on or a channel starts them again.
func changeDaily(c *chat.Call, layout discord.Layout, d *storage.DailySettings) error {
	first := *d == storage.DailySettings{}
	if first {
		if c.Text("post") != "on" && !c.GivesAny(dailySettingOptions()) {
			return nil
		}
		d.Minute = defaultDailyMinute
	}
	var known bool
	if text := c.Text("time"); text != "" {
		if d.Minute, known = localtime.ReadTime(text); !known {
			return chat.Said(BadTimeOfDay())
		}
	}
	if text := c.Text("zone"); text != "" {
		if d.Zone, known = localtime.ReadZone(text); !known {
			return chat.Said(BadZone(text))
		}
	}
	least, _ := c.Int("min_rating")
	most, _ := c.Int("max_rating")
	oldLeast, oldMost := DailyRatings(*d)
	if d.Least, d.Most = cmp.Or(least, oldLeast), cmp.Or(most, oldMost); d.Least > d.Most {
		return chat.Said(BadRatingRange(d.Least, d.Most))
	}
	if d.Role = cmp.Or(c.RoleNamed("role"), d.Role); d.Role == ids.Role(c.Guild) {
		return chat.Said(EveryoneIsNoRole())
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
	if d.Channel, d.Paused = cmp.Or(channel, here), 0; c.IsIn(d.Channel) {
		return c.CanHostIn(d.Channel)
	}
	return nil
}

func suggestZones(_ context.Context, c *chat.Call) (choices []discord.Choice, _ error) {
	for _, name := range localtime.SuggestZones(c.Text("zone")) {
		choices = append(choices, discord.Choice{Label: localtime.ZoneLabel(name), Value: name})
	}
	return choices, nil
}

// DailyOutlook is what will become of the daily puzzle's settings.
type DailyOutlook struct {
	// Posting says that today's is on its way.
	Posting bool
	// CannotPing says that Discord will not notify the role.
	CannotPing bool
	// InThread says that it goes to a thread or a forum's post.
	InThread bool
}

// DailyInForum explains a daily puzzle that is set to go to a forum.
func DailyInForum(forum ids.Channel) discord.Message {
	return chat.Say("⚠️ The daily puzzle isn't being posted, because %s is a forum and takes no messages. "+
		"Use `/admin daily post:on` in the post or channel where you want it. Your other settings stay.", chat.MentionChannel(forum))
}

// DailySettings says when and where the daily puzzle is posted.
func DailySettings(s storage.Server, outlook DailyOutlook) discord.Message {
	d := s.Daily
	var trouble string
	switch d.Trouble {
	case "":
	case storage.ChannelGone:
		trouble = "⚠️ Its channel was deleted."
	case storage.ChannelLocked:
		trouble = "⚠️ Discord refused my last post, because that thread is locked. Once it is unlocked, `/admin daily post:on` tries again."
	default:
		send := "Send Messages"
		if outlook.InThread {
			send = "Send Messages in Threads"
		}
		trouble = fmt.Sprintf("⚠️ Discord refused my last post. I need View Channel, %s and Attach Files there. Once I have them, `/admin daily post:on` tries again.", send)
	}
	when := fmt.Sprintf("**%02d:%02d** (`%s`)", d.Minute/60, d.Minute%60, localtime.ZoneLabel(d.Zone))
	if d.Channel == 0 {
		start := "To post one each day, give `/admin daily` a `channel`, a `time` and your time `zone`."
		if d.Paused != 0 {
			start = fmt.Sprintf("Your settings are kept. With `/admin daily post:on`, the posts go on in %s at %s.", chat.MentionChannel(d.Paused), when)
		}
		return discord.Message{Text: chat.Lines("No daily puzzle is posted, though anyone can get today's with `/puzzle daily`.", trouble, start)}
	}
	least, most := DailyRatings(d.DailySettings)
	pings, next := "nobody", fmt.Sprintf("The next one comes %s, on %s.", chat.Countdown(s.Due), chat.Date(s.Due))
	if localtime.IsFixed(d.Zone) {
		trouble = chat.Lines(trouble, "That zone never changes for summer time. If your clocks do, give a big city near you as the `zone`.")
	}
	if outlook.CannotPing {
		trouble = chat.Lines(trouble, fmt.Sprintf("⚠️ Discord won't let me ping %s. In that role's settings, allow anyone to @mention it.", chat.MentionRole(d.Role)))
	} else if d.Role != 0 {
		pings = chat.MentionRole(d.Role)
	}
	if outlook.Posting {
		next = "Today's is on its way. " + next
	}
	return discord.Message{Text: chat.Lines(
		fmt.Sprintf("A puzzle rated %d to %d is posted in %s every day at %s, and pings %s.", least, most, chat.MentionChannel(d.Channel), when, pings),
		next, trouble, chat.Small("Give `/admin daily` only what you want to change. `post:off` stops it."))}
}

// BadTimeOfDay refuses a time that cannot be read.
func BadTimeOfDay() discord.Message {
	return chat.Say("I can't read that `time`, so nothing was changed. Try `09:00`, `18:30` or `7pm`.")
}

// BadZone refuses a time zone that is not known, or a name that places share.
func BadZone(text string) discord.Message {
	if zones := localtime.ZonesCalled(text); len(zones) > 1 {
		return chat.Say("Several places use that name for their `zone`, so nothing was changed. Give the one that you mean: `%s`.", strings.Join(zones, "`, `"))
	}
	return chat.Say("I don't know that `zone`, so nothing was changed. Try a big city near you, such as `Berlin` or `America/New_York`, or an offset like `UTC+5:30`.")
}

// BadRatingRange refuses bounds that are the wrong way round.
func BadRatingRange(least, most int) discord.Message {
	return chat.Say("The lowest rating, %d, is above the highest, %d, so nothing was changed. Give both `min_rating` and `max_rating`.", least, most)
}

// EveryoneIsNoRole refuses to ping a whole server every day.
func EveryoneIsNoRole() discord.Message {
	return chat.Say("I don't ping everyone, so nothing was changed. Make a role that members can take, and name that.")
}
