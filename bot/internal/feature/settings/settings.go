package settings

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/typed"
	"pawnpost/render"
	"pawnpost/storage"
)

func (f *feature) settings(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	member, err := f.Store.Member(ctx, c.Guild, c.User.ID)
	return chat.Reply(Settings(member.Settings), err)
}

func (f *feature) changeSetting(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	setting, value, onButton := strings.Cut(c.Control.Detail, "=")
	if !onButton {
		value = c.Picked()
	}
	member, err := f.ChangeSettings(ctx, c.Request, func(s *storage.Settings) {
		switch Setting(setting) {
		case DigestSetting:
			s.Digest = value == "true"
		case ConfirmSetting:
			s.Confirm = value == "true"
		case OwnSideSetting:
			s.OwnSide = value == "true"
		case TextBoardSetting:
			s.TextBoard = value == "true"
		case NotationSetting:
			s.Notation = chat.OneOf(value, typed.Notations()...)
		case ThemeSetting:
			s.Theme = storage.Theme(chat.OneOf(value, render.Themes()...))
		case RemindersSetting:
			s.Reminders = chat.OneOf(value, storage.RemindInThread, storage.RemindByDM, storage.RemindNever)
		}
	})
	if err == nil && Setting(setting) == ThemeSetting {
		return chat.FollowOn(withSample(f.Looks(c.Voice, member.Settings)))
	}
	return chat.FollowOn(Settings(member.Settings), err)
}

// ChangeSettings saves a member's preferences. A digest comes every day at the time
// when it was turned on.
func (f *feature) ChangeSettings(ctx context.Context, r host.Request, change func(*storage.Settings)) (storage.Member, error) {
	return f.Host.EditMember(ctx, r, func(tx *host.Tx, m *storage.Member) error {
		change(&m.Settings)
		if !m.Settings.Digest {
			m.Due = time.Time{}
		} else if m.Due.IsZero() {
			m.Due = tx.Now.Add(game.Day)
		}
		return nil
	})
}

// Setting names a preference in a ChangeSetting control.
type Setting string

// The settings. Those that are on or off take "true" or "false".
const (
	RemindersSetting Setting = "reminders"
	DigestSetting    Setting = "digest"
	ConfirmSetting   Setting = "confirm"
	NotationSetting  Setting = "notation"
	ThemeSetting     Setting = "theme"
	OwnSideSetting   Setting = "side"
	TextBoardSetting Setting = "text"
)

// InThreadValue stands for storage.RemindInThread, as a menu's value cannot be empty.
const InThreadValue = "thread"

// Settings shows a member's preferences with the controls that change them.
func Settings(s storage.Settings) discord.Message {
	toggle := func(label string, setting Setting, on bool) discord.Button {
		control := chat.Control{Verb: changeSettingVerb, Detail: string(setting) + "=" + strconv.FormatBool(!on)}
		if on {
			return chat.Button(label+": on", discord.Success, control)
		}
		return chat.Button(label+": off", discord.Plain, control)
	}
	reminders := chat.Menu(chat.Control{Verb: changeSettingVerb, Detail: string(RemindersSetting)}, "Reminders", []discord.Choice{
		{Label: "Remind me in the game's thread", Value: InThreadValue, Selected: s.Reminders == storage.RemindInThread},
		{Label: "Remind me by DM", Value: string(storage.RemindByDM), Selected: s.Reminders == storage.RemindByDM},
		{Label: "Don't remind me", Value: string(storage.RemindNever), Selected: s.Reminders == storage.RemindNever},
	})
	return discord.Message{
		Text: chat.Lines("Your settings in this server. Changes are saved at once.",
			"• **Reminders** come once a turn, when a fifth of your time is left.",
			"• **Daily digest** is a DM of the games that wait for you.",
			"• **Confirm moves** asks before each move is played.",
			"• **Notation** is the piece letters that you type and see. It and your **theme** apply to a game's board on your turn.",
			"• **Own side** also shows you the board from your side after a move by /move or the menu.",
			"• **Text board** adds each position in words, for a screen reader."),
		Rows: append([]discord.Row{reminders, notationMenu(s.Notation), themeMenu(render.Theme(s.Theme))}, chat.Rows(
			toggle("Daily digest", DigestSetting, s.Digest),
			toggle("Confirm moves", ConfirmSetting, s.Confirm),
			toggle("Own side", OwnSideSetting, s.OwnSide),
			toggle("Text board", TextBoardSetting, s.TextBoard))...),
	}
}

// withSample is Settings over a board in the member's looks.
func withSample(l chat.Looks) (discord.Message, error) {
	return l.Picture(Settings(l.Settings), render.Of(chess.Start(), chess.NoMove))
}

// notationMenu has the notations' names as its values, since English is the empty one.
func notationMenu(current typed.Notation) discord.Row {
	var choices []discord.Choice
	for _, n := range typed.Notations() {
		choices = append(choices, discord.Choice{
			Label: n.Name() + " notation", Value: strings.ToLower(n.Name()), Selected: n.Name() == current.Name(),
			Detail: strings.ReplaceAll(chat.InNotation(n, "`K` king, `Q` queen, `R` rook, `B` bishop, `N` knight"), "`", ""),
		})
	}
	return chat.Menu(chat.Control{Verb: changeSettingVerb, Detail: string(NotationSetting)}, "Notation", choices)
}

var themeDetails = map[render.Theme]string{
	render.Walnut: "Warm brown", render.Meadow: "Green and cream", render.Ocean: "Cool blue", render.Dusk: "Soft purple",
	render.Contrast: "High contrast, and safe for colour-blind players",
}

func themeMenu(current render.Theme) discord.Row {
	var choices []discord.Choice
	for _, t := range render.Themes() {
		choices = append(choices, discord.Choice{
			Label: chat.Capitalised(string(t)) + " theme", Value: string(t), Detail: themeDetails[t], Selected: t == cmp.Or(current, render.Walnut),
		})
	}
	return chat.Menu(chat.Control{Verb: changeSettingVerb, Detail: string(ThemeSetting)}, "Theme", choices)
}
