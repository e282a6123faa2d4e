package discord

import (
	"testing"

	"pawnpost/storage/ids"
)

func TestOpenToReadersOf(t *testing.T) {
	// 10 is open, 20 is for role 3, 21 for roles 3 and 4, and 22 for role 3, bot 8 and its role 5. 99 is a thread.
	l := note(&Layouts{}, "GUILD_CREATE", `{"id":"1","roles":[{"id":"1","permissions":"3072"},{"id":"3"},{"id":"4"},{"id":"5","tags":{"bot_id":"8"}}],
		"channels":[{"id":"10"},
		{"id":"20","permission_overwrites":[{"id":"1","deny":"1024"},{"id":"3","allow":"1024"}]},
		{"id":"21","permission_overwrites":[{"id":"1","deny":"1024"},{"id":"3","allow":"1024"},{"id":"4","allow":"1024"}]},
		{"id":"22","permission_overwrites":[{"id":"1","deny":"1024"},{"id":"3","allow":"1024"},{"id":"5","allow":"1024"},{"id":"8","allow":"1024"}]}]}`)
	for pair, want := range map[[2]ids.Channel]bool{
		{10, 20}: true, {20, 10}: false, {21, 20}: true, {20, 21}: false, {20, 22}: true,
		{99, 99}: true, {99, 10}: false, {10, 99}: true, {20, 99}: false,
	} {
		if got := l.OpenToReadersOf(pair[0], pair[1], 8); got != want {
			t.Errorf("channel %d is open to the readers of %d: %v", pair[0], pair[1], got)
		}
	}
}
