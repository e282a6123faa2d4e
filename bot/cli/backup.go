package cli

import "fmt"

type backupCommand struct {
	File string `arg:"" help:"The file to make. It must not exist."`
}

func (c backupCommand) Run(p *process, file configFile) error {
	settings, err := file.load(p)
	if err != nil {
		return err
	}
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
