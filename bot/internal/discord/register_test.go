package discord

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"pawnpost/bot/standin"
	"pawnpost/storage/ids"
)

func TestRegisterKeepsTheEntryPointAndNothingElse(t *testing.T) {
	w := newWorld(t, standin.Options{})
	l := w.registered()
	w.EnableActivities()
	entryPoint := w.Commands(0)[len(commands)]
	for range 2 {
		w.check(l.Register(w.ctx, commands[:1]))
		if diff := cmp.Diff([]standin.Command{entryPoint}, w.Commands(0)[1:]); diff != "" {
			t.Errorf("besides /move (-want +got):\n%s", diff)
		}
	}
}

func TestPowerfulRoles(t *testing.T) {
	w := newWorld(t, standin.Options{})
	l := w.connect()
	w.check(l.Register(w.ctx, []Command{adminCommand}))
	w.ShowAllCommands(w.guild)
	isPowerful := func(p standin.Permissions) bool {
		role := ids.Format(w.AddRole(w.guild, "Role", p))
		must(w.Run(w.ann, w.channel, standin.Call{Name: "admin", Options: map[string]string{"role": role}}))
		i := next[*Interaction](l)
		w.check(i.Reply(w.ctx, Message{Text: "ok"}))
		return i.RoleIsPowerful("role")
	}
	const invite, speak, changeNickname, polls = 1 << 0, 1 << 21, 1 << 26, 1 << 49
	equal(t, "an ordinary member's", isPowerful(standin.InvitePermissions|standin.Connect|invite|speak|changeNickname|polls), false)
	for name, bit := range map[string]int{
		"Kick": 1, "Ban": 2, "Administrator": 3, "Manage Channels": 4, "Manage Server": 5, "Audit Log": 7, "Manage Messages": 13,
		"Mention Everyone": 17, "Insights": 19, "Mute": 22, "Deafen": 23, "Move": 24, "Manage Nicknames": 27, "Manage Roles": 28,
		"Manage Webhooks": 29, "Manage Expressions": 30, "Manage Events": 33, "Manage Threads": 34, "Time Out": 40,
		"Create Expressions": 43, "Create Events": 44, "Pin Messages": 51, "Bypass Slowmode": 52, "one yet to come": 60,
	} {
		equal(t, name, isPowerful(standin.InvitePermissions|1<<bit), true)
	}
}
