package standin

import (
	"fmt"
	"strings"
	"testing"

	"pawnpost/storage/ids"
)

func withOptions(options string) string {
	return `{"name":"c","description":"d","options":[` + options + `]}`
}

func option(kind OptionType, name, more string) string {
	return fmt.Sprintf(`{"type":%d,"name":%q,"description":"d"%s}`, kind, name, more)
}

func TestRegistration(t *testing.T) {
	r := newRig(t, Options{})
	checkLimits(t, []limit{
		{"slash commands", 100, listed("%s", `{"name":"c#","description":"d"}`)},
		{"user commands", 15, listed("%s", `{"type":2,"name":"Play #"}`)},
		{"cannot be named", 32, long(`{"name":"%s","description":"d"}`)},
		{"description", 100, long(`{"name":"c","description":"%s"}`)},
		{"number of options", 25, listed(withOptions("%s"), option(StringOption, "o#", ""))},
		{"number of choices", 25, listed(withOptions(option(StringOption, "o", `,"choices":[%s]`)), `{"name":"n","value":"#"}`)},
		{"total length", 3, listed(withOptions("%s"), option(StringOption, "o#", `,"choices":[`+many(25, `{"name":"`+strings.Repeat("n", 100)+`","value":"#"}`)+`]`))},
	}, r.register)
	plain, sub := option(StringOption, "a", ""), option(Subcommand, "s", "")
	for words, command := range map[string]string{
		"named Play":       `{"name":"Play","description":"d"}`,
		"named a b":        `{"name":"a","description":"d","name_localizations":{"fr":"a b"}}`,
		"registered twice": many(2, withOptions("")),
		"named twice":      withOptions(many(2, plain)),
		"follows":          withOptions(plain + "," + option(StringOption, "b", `,"required":true`)),
		"/c a cannot":      withOptions(sub + "," + plain),
		"/c t s cannot":    withOptions(option(Subcommand, "t", `,"options":[`+sub+`]`)),
		"both choices":     withOptions(option(StringOption, "a", `,"autocomplete":true,"choices":[{"name":"n","value":"v"}]`)),
		"another type":     withOptions(option(IntegerOption, "a", `,"choices":[{"name":"n","value":"v"}]`)),
	} {
		r.register(command).malformed(words)
	}
	r.register(`{"name":"c","description":"d","default_member_permissions":32}`).violates(400, 50035)
	r.do("PUT /applications/1/commands", "[]").violates(404, 10002)
}

func TestOnlyNewCommandsCountAsCreations(t *testing.T) {
	r := newRig(t, Options{})
	batch := func(prefix string) answer { return r.register(many(100, `{"name":"`+prefix+`#","description":"d"}`)) }
	batch("a").ok()
	first := r.Commands(0)
	batch("a").ok()
	same(t, "commands after a repeat", r.Commands(0), first)
	batch("b").ok()
	batch("c").violates(400, 30034)
	r.skip(day)
	batch("c").ok()
}

func TestRunFollowsTheRegistration(t *testing.T) {
	r := newBotRig(t, Options{})
	r.register(withOptions(option(Subcommand, "go", `,"options":[`+strings.Join([]string{
		option(IntegerOption, "days", `,"required":true,"min_value":1`),
		option(StringOption, "colour", `,"choices":[{"name":"White","value":"w"}]`),
		option(BooleanOption, "rated", ""), option(UserOption, "who", ""), option(AttachmentOption, "pgn", ""),
	}, ",")+`]`))).ok()
	type opts = map[string]string
	for _, call := range []Call{
		{Name: "nothing"}, {Name: "c"}, {Name: "c stop"}, {Name: "c go"},
		{Name: "c go", Options: opts{"days": "0"}},
		{Name: "c go", Options: opts{"days": "1.5"}},
		{Name: "c go", Options: opts{"days": "NaN"}},
		{Name: "c go", Options: opts{"days": "1", "colour": "red"}},
		{Name: "c go", Options: opts{"days": "1", "who": "bo"}},
		{Name: "c go", Options: opts{"days": "1", "other": "x"}},
		{Name: "c go", Options: opts{"days": "1", "pgn": "text"}},
	} {
		same(t, fmt.Sprint(call), errOf(r.Run(r.bo, r.lobby, call)), ErrNotAllowed)
	}
	sure(r.Run(r.bo, r.lobby, Call{
		Name: "c go", Options: opts{"days": "3", "colour": "White", "rated": "true"},
		Files: map[string]File{"pgn": {Name: "my game.pgn", Data: []byte("1. e4")}},
	}))
	data := r.payload().Data
	given := data.Options[0].Options
	same(t, "options", string(encode(given[:3])),
		`[{"name":"days","type":4,"value":3},{"name":"colour","type":3,"value":"w"},{"name":"rated","type":5,"value":true}]`)
	download := func() []int64 {
		resp := sure(r.client.Get(data.Resolved.Attachments[parsed[string](given[3].Value)].URL))
		r.no(resp.Body.Close())
		return []int64{int64(resp.StatusCode), resp.ContentLength}
	}
	same(t, "download", download(), []int64{200, 5})
	r.skip(2 * day)
	same(t, "expired link", download()[0], 404)
}

func TestWhoMayRunACommandWhere(t *testing.T) {
	r := newBotRig(t, Options{SpecPath: specIfPresent()})
	r.register(`{"name":"setup","description":"d","default_member_permissions":"32","contexts":[0]},
		{"name":"admin","description":"d","default_member_permissions":"0"}`).ok()
	r.do(fmt.Sprintf("PUT /applications/%d/guilds/%d/commands", r.Bot(), r.guild), `[{"name":"local","description":"d"}]`).ok()
	root := r.AddUser(User{Username: "root"})
	r.Join(r.guild, root, Membership{Permissions: Administrator})
	for _, c := range []struct {
		name  string
		who   ids.Member
		where ids.Channel
		want  error
	}{
		{"setup", r.ann, r.lobby, nil},
		{"setup", root, r.lobby, nil},
		{"setup", r.bo, r.lobby, ErrNotAllowed},
		{"setup", r.ann, r.DM(r.ann), ErrNotAllowed},
		{"admin", root, r.lobby, nil},
		{"admin", r.ann, r.lobby, ErrNotAllowed},
		{"local", r.bo, r.lobby, nil},
		{"local", r.bo, r.DM(r.bo), ErrNotAllowed},
	} {
		same(t, fmt.Sprint(c), errOf(r.Run(c.who, c.where, Call{Name: c.name})), c.want)
	}
}
