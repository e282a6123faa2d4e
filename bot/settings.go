package bot

import (
	"context"
	"strings"

	"pawnpost/bot/internal/view"
	"pawnpost/chess/typed"
	"pawnpost/render"
	"pawnpost/storage"
)

func (b *shardBot) settingsRoutes(r *routes) {
	r.add(
		command{name: "settings", description: "See and change your preferences", run: b.settings},
		command{name: "forget", description: "Erase your data in this server, or in every server if you use it in my DM", run: b.askForget, inDMs: true},
	)
	r.byVerb[view.ChangeSetting] = b.changeSetting
	r.byVerb[view.ConfirmForget] = b.forget
}

func (b *shardBot) settings(ctx context.Context, c *call) (answer, error) {
	member, err := b.host.Member(ctx, c.Guild, c.User.ID)
	return reply(view.Settings(member.Settings), err)
}

func (b *shardBot) changeSetting(ctx context.Context, c *call) (answer, error) {
	setting, value, onButton := strings.Cut(c.control.Detail, "=")
	if !onButton {
		value = c.picked()
	}
	member, err := b.host.ChangeSettings(ctx, c.request, func(s *storage.Settings) {
		switch view.Setting(setting) {
		case view.DigestSetting:
			s.Digest = value == "true"
		case view.ConfirmSetting:
			s.Confirm = value == "true"
		case view.OwnSideSetting:
			s.OwnSide = value == "true"
		case view.TextBoardSetting:
			s.TextBoard = value == "true"
		case view.NotationSetting:
			s.Notation = oneOf(value, typed.Notations()...)
		case view.ThemeSetting:
			s.Theme = storage.Theme(oneOf(value, render.Themes()...))
		case view.RemindersSetting:
			s.Reminders = oneOf(value, storage.RemindInThread, storage.RemindByDM, storage.RemindNever)
		}
	})
	if err == nil && view.Setting(setting) == view.ThemeSetting {
		return followOn(view.SettingsWithSample(b.looks(member.Settings)))
	}
	return followOn(view.Settings(member.Settings), err)
}

// looks joins a member's preferences with the operator's pieces.
func (b *shardBot) looks(s storage.Settings) view.Looks {
	return view.Looks{Settings: s, Pieces: b.pieces}
}

// looksOf returns the looks of the member who made a call.
func (b *shardBot) looksOf(ctx context.Context, c *call) (view.Looks, error) {
	member, err := b.host.Member(ctx, c.Guild, c.User.ID)
	return b.looks(member.Settings), err
}

// oneOf returns the known value that was picked, or else the first, which is the default.
func oneOf[Value ~string](picked string, known ...Value) Value {
	for _, value := range known {
		if string(value) == picked {
			return value
		}
	}
	return known[0]
}
