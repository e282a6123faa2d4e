package discord

import (
	"testing"
	"time"

	"pawnpost/storage/ids"
)

// Server 1 is owned by 9. Everyone may view and send (3072), role 2 is an administrator's, and 5 is bot 8's.
// Channel 20 is hidden but for role 3, where role 4 denies both and member 7 may not send.
const furnished = `{"id":"1","owner_id":"9",
	"roles":[{"id":"1","permissions":"3072"},{"id":"2","permissions":"8"},{"id":"3"},{"id":"4"},{"id":"5","tags":{"bot_id":"8"}}],
	"channels":[{"id":"10"},{"id":"11","permission_overwrites":[{"id":"4","deny":"2048"}]},{"id":"20","permission_overwrites":[
		{"id":"7","deny":"2048"},{"id":"3","allow":"1024"},{"id":"4","deny":"3072"},{"id":"1","deny":"1024"}]}]}`

func note(all *Layouts, name, raw string) Layout {
	event, _ := decodeEvent(name, []byte(raw))
	all.Note(event)
	return all.Of(1)
}

func TestPermissionsFollowOverwrites(t *testing.T) {
	const both = ViewChannel | SendMessages
	l := note(&Layouts{}, "GUILD_CREATE", furnished)
	hidden, _ := l.Channel(20)
	for name, c := range map[string]struct {
		member ids.Member
		roles  []ids.Role
		want   Permissions
	}{
		"no role":                         {6, nil, SendMessages},
		"a role allows":                   {6, []ids.Role{3}, both},
		"among roles, allowing wins":      {6, []ids.Role{3, 4}, ViewChannel},
		"the member's own overwrite wins": {7, []ids.Role{3}, ViewChannel},
		"an administrator":                {7, []ids.Role{2, 4}, administrator},
		"the owner":                       {9, []ids.Role{4}, administrator},
	} {
		equal(t, name, l.Permissions(hidden, c.member, c.roles...), c.want)
	}
	equal(t, "a plain channel", l.GrantsAll(10, both), true)
	equal(t, "what no role grants", l.GrantsAll(10, SendInThreads), false)
	equal(t, "what one role is denied", l.GrantsAll(11, both), false)
	equal(t, "what nobody is denied", l.GrantsAll(11, ViewChannel), true)
	equal(t, "an unknown channel", l.GrantsAll(12, ViewChannel), false)
}

func TestLayoutsFollowEvents(t *testing.T) {
	all := &Layouts{}
	const forum = `{"id":"30","guild_id":"1","type":15,"default_thread_rate_limit_per_user":5}`
	equal(t, "before its server", note(all, "CHANNEL_CREATE", forum).Known(), false)
	first := note(all, "GUILD_CREATE", furnished)
	equal(t, "the bot's role", [2]ids.Role{first.RoleOf(8), first.RoleOf(7)}, [2]ids.Role{5, 0})

	made, _ := note(all, "CHANNEL_CREATE", forum).Channel(30)
	equal(t, "slowmode", made.ThreadSlowmode, 5*time.Second)
	equal(t, "a new forum", all.Of(1).IsForum(30), true)
	equal(t, "mentionable", note(all, "GUILD_ROLE_UPDATE", `{"guild_id":"1","role":{"id":"3","mentionable":true}}`).Mentionable(3), true)
	equal(t, "a snapshot changes", first.IsForum(30) || first.Mentionable(3), false)
	equal(t, "a deleted role", note(all, "GUILD_ROLE_DELETE", `{"guild_id":"1","role_id":"3"}`).Mentionable(3), false)
	equal(t, "a deleted forum", note(all, "CHANNEL_DELETE", forum).IsForum(30), false)
	equal(t, "a new owner", note(all, "GUILD_UPDATE", `{"id":"1","owner_id":"6"}`).Permissions(Channel{}, 6), administrator)
	equal(t, "after leaving", note(all, "GUILD_DELETE", `{"id":"1"}`).Known(), false)
}

func TestANewSessionDropsTheLayoutsOfServersThatWereLeft(t *testing.T) {
	all := &Layouts{}
	note(all, "GUILD_CREATE", furnished)
	all.Note(Connected{Resumed: true})
	all.Note(Connected{Guilds: []ids.Guild{2, 1}})
	equal(t, "while the bot is in it", all.Of(1).Known(), true)
	all.Note(Connected{Guilds: []ids.Guild{2}})
	equal(t, "once it is not", all.Of(1).Known(), false)
}
