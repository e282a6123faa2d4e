package standin

import (
	"fmt"
	"testing"
	"time"

	"pawnpost/storage/ids"
)

func TestOverwritesApplyInOrder(t *testing.T) {
	r := newRig(t, Options{})
	thread, players := r.thread(), r.AddRole(r.guild, "Players", 0)
	r.Join(r.guild, r.bo, Membership{Roles: []RoleID{players}})
	r.SetOverwrite(r.lobby, Overwrite{Role: RoleID(r.guild), Deny: SendInThreads})
	same(t, "in the thread", errOf(r.Say(r.bo, thread, "e4")), ErrNotAllowed)
	same(t, "in the channel", errOf(r.Say(r.bo, r.lobby, "e4")), nil)
	r.SetOverwrite(r.lobby, Overwrite{Role: players, Allow: SendInThreads})
	same(t, "with the role", errOf(r.Say(r.bo, thread, "e4")), nil)
	same(t, "without the role", errOf(r.Say(r.ann, thread, "e4")), ErrNotAllowed)
	r.SetOverwrite(r.lobby, Overwrite{Member: r.bo, Deny: ViewChannel})
	same(t, "unseen", errOf(r.Say(r.bo, thread, "e4")), ErrNotAllowed)
}

func TestThreadsCopySlowmode(t *testing.T) {
	r := newRig(t, Options{})
	r.SetSlowmode(r.lobby, 0, time.Minute)
	slow := r.thread()
	sure(r.Say(r.bo, slow, "e4"))
	same(t, "at once", errOf(r.Say(r.bo, slow, "d4")), ErrNotAllowed)
	r.skip(time.Minute + time.Second)
	same(t, "after the wait", errOf(r.Say(r.bo, slow, "d4")), nil)

	const lifted = `{"name":"game","rate_limit_per_user":0}`
	starter := r.do(create(r.lobby), hello).message()
	r.do(on("POST", starter)+"/threads", lifted).refused(403, 50013)
	r.SetBotPermissions(r.lobby, InvitePermissions|ManageThreads)
	r.do(on("POST", starter)+"/threads", lifted).ok()
	sure(r.Say(r.bo, ids.Channel(starter.ID), "e4"))
	same(t, "lifted", errOf(r.Say(r.bo, ids.Channel(starter.ID), "d4")), nil)
}

func TestReadingVoiceChatNeedsConnect(t *testing.T) {
	r := newRig(t, Options{})
	voice := r.AddChannel(r.guild, "voice", Voice)
	r.get("/channels/%d/messages", voice).ok()
	r.SetBotPermissions(voice, InvitePermissions)
	r.get("/channels/%d/messages", voice).refused(403, 50001)
}

func TestForumsTakeOnlyPosts(t *testing.T) {
	r := newRig(t, Options{})
	for _, kind := range []ChannelKind{Forum, Media} {
		forum := r.AddChannel(r.guild, "forum", kind)
		r.do(create(forum), hello).violates(400, 50008)
		same(t, "a member's message", errOf(r.Say(r.bo, forum, "hi")), ErrNotAllowed)
		r.do(create(r.AddPost(forum, "post")), hello).ok()
	}
}

func TestWhenARoleIsPinged(t *testing.T) {
	r := newRig(t, Options{})
	role := r.AddRole(r.guild, "Players", 0)
	pinged := func() []RoleID {
		return r.do(create(r.lobby), fmt.Sprintf(`{"content":"<@&%d>"}`, role)).message().Pinged.Roles
	}
	same(t, "at first", pinged(), nil)
	r.SetMentionable(r.guild, role, true)
	same(t, "mentionable", pinged(), []RoleID{role})
	r.SetMentionable(r.guild, role, false)
	r.SetBotPermissions(r.lobby, InvitePermissions|MentionEveryone)
	same(t, "with Mention Everyone", pinged(), []RoleID{role})
}
