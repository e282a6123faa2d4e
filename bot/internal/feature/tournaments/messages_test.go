package tournaments

import (
	"strings"
	"testing"

	"golang.org/x/text/language"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/i18n"
	"pawnpost/storage"
)

// The release took a name that shows nothing.
func TestAStoredTournamentWithABlankNameHasATitle(t *testing.T) {
	bundle, err := i18n.Load(catalogue)
	if err != nil {
		t.Fatal(err)
	}
	var event storage.Tournament
	event.Settings.Name = "\u3164"
	if text := Title(chat.Voice{Printer: bundle.Printer(language.English)}, event); !strings.Contains(text, "**Tournament**") {
		t.Errorf("its post is %q", text)
	}
}
