package cli

import (
	"errors"
	"fmt"
	"io/fs"

	"pawnpost/bot/internal/config"
	"pawnpost/storage/bolt"
)

// openToRead opens the store that the settings name, and never makes or changes one.
func openToRead(p *process, file configFile) (*bolt.Store, error) {
	settings, err := file.load(p)
	if err != nil {
		return nil, err
	}
	return openFileToRead(settings)
}

func openFileToRead(settings config.Config) (*bolt.Store, error) {
	store, err := bolt.OpenReadOnly(settings.Storage.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no store at %s; run this in the bot's folder, or set storage.path", settings.Storage.Path)
	case errors.Is(err, bolt.ErrInUse):
		return nil, fmt.Errorf("%s: %w; stop the bot first, or use one of its snapshots in %s",
			settings.Storage.Path, bolt.ErrInUse, settings.Backup.Dir)
	default:
		return store, err
	}
}
