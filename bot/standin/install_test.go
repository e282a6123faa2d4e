package standin

import "testing"

func TestAnOverwriteMustKeepTheEntryPoint(t *testing.T) {
	r := newBotRig(t, Options{})
	const ping, launch = `{"name":"ping","description":"d"}`, `{"type":4,"name":"launch","description":"d","handler":2}`
	r.EnableActivities()
	r.register(ping).violates(400, 50240)
	r.register(ping + "," + launch).ok()
	r.register(launch + `,{"type":4,"name":"other","description":"d","handler":2}`).malformed("entry points")
}

func TestCommandsWithoutTheBot(t *testing.T) {
	r := newBotRig(t, Options{})
	r.RemoveBot(r.guild)
	same(t, "after a kick", errOf(r.Run(r.ann, r.lobby, Call{Name: "ping"})), ErrNotAllowed)
	r.InstallCommands(r.guild)
	r.callback(sure(r.Run(r.ann, r.lobby, Call{Name: "ping"})), Replied, hello).ok()
	r.do(create(r.lobby), hello).refused(403, 50001)
}
