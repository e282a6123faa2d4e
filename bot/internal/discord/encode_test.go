package discord

import (
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"
)

func TestAMenusLongTextsAreClipped(t *testing.T) {
	long, want := strings.Repeat("é", 101), strings.Repeat("é", 99)+"…"
	row := encodeRow(Row{Menu: &Menu{Choices: []Choice{{Label: long, Detail: long}}}})
	if got := row.Components[0].(discordgo.SelectMenu).Options[0]; got.Label != want || got.Description != want {
		t.Errorf("got %+v", got)
	}
}
