package bot

import (
	"context"
	"strings"

	"pawnpost/bot/internal/view"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

func (b *Bot) settingsRoutes(r *routes) {
	r.add(
		command{name: "settings", description: "See and change your preferences", run: b.settings},
		command{name: "forget", description: "Erase your data in this server", run: b.askForget},
	)
	r.byVerb[view.ChangeSetting] = b.changeSetting
	r.byVerb[view.ConfirmForget] = b.forget
}

func (b *Bot) settings(ctx context.Context, c *call) (answer, error) {
	member, err := b.host.Member(ctx, c.Guild, c.User.ID)
	return reply(view.Settings(member.Settings), err)
}

func (b *Bot) changeSetting(ctx context.Context, c *call) (answer, error) {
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
		case view.RemindersSetting:
			s.Reminders = oneOf(value, storage.RemindInThread, storage.RemindByDM, storage.RemindNever)
		}
	})
	return followOn(view.Settings(member.Settings), err)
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

func (b *Bot) askForget(ctx context.Context, c *call) (answer, error) {
	games, err := b.host.InProgress(ctx, c.Guild, c.User.ID)
	return reply(view.AskToForget(c.User.ID, len(games)), err)
}

func (b *Bot) forget(ctx context.Context, c *call) (answer, error) {
	if c.control.Detail != ids.Format(c.User.ID) {
		return reply(view.NotYours())
	}
	return followOn(view.Forgotten(), b.host.Forget(ctx, c.request))
}
