package discord

import (
	"fmt"
	"testing"
	"time"

	"pawnpost/storage/ids"
)

func TestAMemberIsTimedOutOnlyUntilTheEnd(t *testing.T) {
	client, err := New(Options{Token: "token"})
	if err != nil {
		t.Fatal(err)
	}
	noon := ids.EventAt(time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC))
	for end, want := range map[string]bool{
		`"2026-03-02T12:05:00.123000+00:00"`: true, `"2026-03-02T11:55:00+00:00"`: false, `null`: false, `"soon"`: false,
	} {
		raw := fmt.Appendf(nil, `{"id":"%d","type":3,"token":"t","member":{"communication_disabled_until":%s,"user":{"id":"7"}}}`, noon, end)
		if i, ok := client.decodeInteraction(raw); !ok || i.TimedOut != want {
			t.Errorf("with the end %s, got %+v", end, i)
		}
	}
}
