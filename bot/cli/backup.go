package cli

import (
	"fmt"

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
	kept, err := bolt.RestorePacked(c.File, settings.Storage.Path, c.Replace, p.complain)
	if err != nil {
		return err
	}
	result := fmt.Sprintf("restored %s from %s", settings.Storage.Path, c.File)
	if kept != "" {
		result += "; the old store is now " + kept
	}
	_, err = fmt.Fprintln(p.stdout, result)
	return err
}
