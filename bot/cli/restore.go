package cli

import (
	"fmt"

	"pawnpost/storage/bolt"
)

type restoreCommand struct {
	File    string `arg:"" help:"A backup or snapshot. It is checked first, and not changed."`
	Replace bool   `help:"Take the place of an existing store, which is kept beside the new one."`
}

func (c restoreCommand) Run(p *process, file configFile) error {
	settings, err := file.load(p)
	if err != nil {
		return err
	}
	if settings.Storage.UsesPostgres() {
		return errUsePGRestore
	}
	kept, err := bolt.Restore(c.File, settings.Storage.Path, c.Replace)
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
