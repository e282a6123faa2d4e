package view

import (
	"fmt"
	"strings"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/bot/internal/library"
	"pawnpost/bot/internal/localtime"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// AdminsOnly refuses a member who may not manage the server.
func AdminsOnly() discord.Message {
	return say("That needs the Manage Server permission. Ask one of the server's admins.")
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
	return say("⚠️ The daily puzzle isn't being posted, because %s is a forum and takes no messages. "+
		"Use `/admin daily post:on` in the post or channel where you want it. Your other settings stay.", channel(forum))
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
			start = fmt.Sprintf("Your settings are kept. With `/admin daily post:on`, the posts go on in %s at %s.", channel(d.Paused), when)
		}
		return discord.Message{Text: lines("No daily puzzle is posted, though anyone can get today's with `/puzzle daily`.", trouble, start)}
	}
	least, most := host.DailyRatings(d.DailySettings)
	pings, next := "nobody", fmt.Sprintf("The next one comes %s, on %s.", countdown(s.Due), date(s.Due))
	if localtime.IsFixed(d.Zone) {
		trouble = lines(trouble, "That zone never changes for summer time. If your clocks do, give a big city near you as the `zone`.")
	}
	if outlook.CannotPing {
		trouble = lines(trouble, fmt.Sprintf("⚠️ Discord won't let me ping %s. In that role's settings, allow anyone to @mention it.", mentionRole(d.Role)))
	} else if d.Role != 0 {
		pings = mentionRole(d.Role)
	}
	if outlook.Posting {
		next = "Today's is on its way. " + next
	}
	return discord.Message{Text: lines(
		fmt.Sprintf("A puzzle rated %d to %d is posted in %s every day at %s, and pings %s.", least, most, channel(d.Channel), when, pings),
		next, trouble, small("Give `/admin daily` only what you want to change. `post:off` stops it."))}
}

// BadTimeOfDay refuses a time that cannot be read.
func BadTimeOfDay() discord.Message {
	return say("I can't read that `time`, so nothing was changed. Try `09:00`, `18:30` or `7pm`.")
}

// BadZone refuses a time zone that is not known, or a name that places share.
func BadZone(text string) discord.Message {
	if zones := localtime.ZonesCalled(text); len(zones) > 1 {
		return say("Several places use that name for their `zone`, so nothing was changed. Give the one that you mean: `%s`.", strings.Join(zones, "`, `"))
	}
	return say("I don't know that `zone`, so nothing was changed. Try a big city near you, such as `Berlin` or `America/New_York`, or an offset like `UTC+5:30`.")
}

// BadRatingRange refuses bounds that are the wrong way round.
func BadRatingRange(least, most int) discord.Message {
	return say("The lowest rating, %d, is above the highest, %d, so nothing was changed. Give both `min_rating` and `max_rating`.", least, most)
}

// EveryoneIsNoRole refuses to ping a whole server every day.
func EveryoneIsNoRole() discord.Message {
	return say("I don't ping everyone, so nothing was changed. Make a role that members can take, and name that.")
}

// FileTooLarge refuses an attachment over a limit.
func FileTooLarge(limit discord.Bytes) discord.Message {
	return say("That file is over %d MB. Pack it with gzip or zstd, or ask whoever runs the bot to use `pawnpost puzzles import`.", limit>>20)
}

// Imported reports on an import. fault is what was wrong with the file as a whole, if anything.
func Imported(r library.Report, fault error) discord.Message {
	const maxProblem = 150
	text := []string{"No puzzles were imported."}
	if r.Imported > 0 {
		text[0] = fmt.Sprintf("Imported %s for this server. `/puzzle next` and the daily puzzle now draw on them.", count(r.Imported, "puzzle"))
	}
	if r.Known > 0 {
		text = append(text, fmt.Sprintf("Skipped %d that I have already.", r.Known))
	}
	if r.Bad > 0 {
		text = append(text, fmt.Sprintf("Skipped %d that I can't use:", r.Bad))
	}
	for _, problem := range r.Problems {
		text = append(text, "• "+Escape(discord.Clip(problem.Error(), maxProblem)))
	}
	if more := r.Bad - len(r.Problems); more > 0 {
		text = append(text, fmt.Sprintf("• and %d more", more))
	}
	if r.Full {
		text = append(text, fmt.Sprintf("I stopped at %d, the most from one file. Put the rest in another.", host.MaxImport))
	}
	if fault != nil {
		text = append(text, "⚠️ "+Escape(capitalised(discord.Clip(fault.Error(), maxProblem)))+".")
	}
	return discord.Message{Text: lines(text...)}
}
