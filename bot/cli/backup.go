package cli

import (
	"fmt"
	"path/filepath"

	"pawnpost/bot/internal/config"
	"pawnpost/storage/bolt"
)

type backupCommand struct {
	File string `arg:"" help:"The file to make. It must not exist."`
}

func (c backupCommand) Run(p *process, settings config.Config) error {
	if settings.Storage.UsesPostgres() {
		return errUsePGDump
	}
	store, err := openFileToRead(settings)
	if err != nil {
		return err
	}
	defer store.Close()
	if err := store.Backup(c.File); err != nil {
		return err
	}
	_, err = fmt.Fprintf(p.stdout, "backed up to %s\n", c.File)
	return err
}

type restoreCommand struct {
	File    string `arg:"" help:"A backup or snapshot. It is checked first, and not changed."`
	Replace bool   `help:"Take the place of an existing store, which is kept beside the new one."`
}

func (c restoreCommand) Run(p *process, settings config.Config) error {
	if settings.Storage.UsesPostgres() {
		return errUsePGRestore
	}
	missing, err := bolt.MissingPacks(c.File, settings.Storage.Path)
	if err != nil {
		return err
	}
	kept, err := bolt.Restore(c.File, settings.Storage.Path, c.Replace)
	if err != nil {
		return err
	}
	if len(missing) > 0 {
		p.complain(fmt.Errorf("all is restored but for some imported puzzles, whose packs are missing from %s or damaged (packs: %d); "+
			"put a sound copy of that folder there and restore again, or import the puzzles again", filepath.Dir(missing[0]), len(missing)))
	}
	// The bot would do this at its next start, where it could take minutes.
	if store, err := bolt.OpenPacked(settings.Storage.Path, p.complain); err == nil {
		_ = store.Close() // Nothing is waiting to be written.
	}
	result := fmt.Sprintf("restored %s from %s", settings.Storage.Path, c.File)
	if kept != "" {
		result += "; the old store is now " + kept
	}
	_, err = fmt.Fprintln(p.stdout, result)
	return err
}
