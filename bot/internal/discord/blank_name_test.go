package discord

import "testing"

func TestANameThatShowsNothingGivesWayToTheNext(t *testing.T) {
	user := wireUser{Username: "ann", GlobalName: "Ann"}
	if got := user.as(wireMember{Nick: "\u3164"}).Name; got != "Ann" {
		t.Errorf("with a blank nickname, the name is %q", got)
	}
	user.GlobalName = "\u200b\u2800"
	if got := user.as(wireMember{}).Name; got != "ann" {
		t.Errorf("with a blank display name, the name is %q", got)
	}
}
