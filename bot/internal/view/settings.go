package view

import (
	"strconv"

	"pawnpost/bot/internal/discord"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// Setting names a preference in a ChangeSetting control.
type Setting string

// The settings. Those that are on or off take "true" or "false".
const (
	RemindersSetting Setting = "reminders"
	DigestSetting    Setting = "digest"
	ConfirmSetting   Setting = "confirm"
)

// InThreadValue stands for storage.RemindInThread, as a menu's value cannot be empty.
const InThreadValue = "thread"

// Settings shows a member's preferences with the controls that change them.
func Settings(s storage.Settings) discord.Message {
	toggle := func(label string, setting Setting, on bool) discord.Button {
		control := Control{Verb: ChangeSetting, Detail: string(setting) + "=" + strconv.FormatBool(!on)}
		if on {
			return button(label+": on", discord.Success, control)
		}
		return button(label+": off", discord.Plain, control)
	}
	reminders := menu(Control{Verb: ChangeSetting, Detail: string(RemindersSetting)}, "Reminders", []discord.Choice{
		{Label: "Remind me in the game's thread", Value: InThreadValue, Selected: s.Reminders == storage.RemindInThread},
		{Label: "Remind me by DM", Value: string(storage.RemindByDM), Selected: s.Reminders == storage.RemindByDM},
		{Label: "Don't remind me", Value: string(storage.RemindNever), Selected: s.Reminders == storage.RemindNever},
	})
	return discord.Message{
		Text: lines("Your settings in this server. Changes are saved at once.",
			"• **Reminders** come once a turn, when a fifth of your time is left.",
			"• **Daily digest** is a DM of the games that wait for you.",
			"• **Confirm moves** asks before each move is played."),
		Rows: append([]discord.Row{reminders}, rows(
			toggle("Daily digest", DigestSetting, s.Digest),
			toggle("Confirm moves", ConfirmSetting, s.Confirm))...),
	}
}

// AskToForget says what /forget does, and asks once more.
func AskToForget(member ids.Member, inProgress int) discord.Message {
	m := say("This erases your settings in this server, and takes your name off all your games here. It can't be undone.")
	if inProgress > 0 {
		m.Text += " You would resign " + count(inProgress, "game") + " in progress."
	}
	m.Rows = rows(button("Erase my data", discord.Danger, Control{Verb: ConfirmForget, Detail: ids.Format(member)}), dismiss("Cancel", member))
	return m
}

// Forgotten confirms /forget.
func Forgotten() discord.Message {
	return say("Done. Your data is erased, though messages already posted stay. You're welcome back any time.")
}
