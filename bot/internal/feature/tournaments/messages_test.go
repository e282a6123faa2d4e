package tournaments

import (
	"strings"
	"testing"

	"pawnpost/storage"
)

// The release took a name that shows nothing.
func TestAStoredTournamentWithABlankNameHasATitle(t *testing.T) {
	var event storage.Tournament
	event.Settings.Name = "\u3164"
	if text := title(event); !strings.Contains(text, "**Tournament**") {
		t.Errorf("its post is %q", text)
	}
}
