package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"pawnpost/bot/internal/clock"
	"pawnpost/bot/internal/config"
	"pawnpost/bot/internal/feature"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
	"pawnpost/storage/ids"
	"pawnpost/storage/postgres"
)

const forgetPoll = 100 * time.Millisecond

type forgetCommand struct {
	Member *string       `arg:"" optional:"" name:"member-id" help:"The member to erase in every server."`
	Server *string       `placeholder:"ID" help:"Erase all of this server instead."`
	Wait   time.Duration `default:"1m" help:"How long to wait for bots that are running on PostgreSQL to do it."`
}

func (c forgetCommand) Validate() error {
	_, err := c.erasure()
	return err
}

func (c forgetCommand) erasure() (what host.Erasure, err error) {
	switch {
	case (c.Member == nil) == (c.Server == nil):
		return what, errors.New("give either a member's ID, to erase them everywhere, or --server ID, to erase all of one server")
	case c.Member != nil:
		if what.Member, _ = ids.Parse[ids.Member](*c.Member); !what.Member.IsPerson() {
			err = notAnID(*c.Member, "member", "Copy User ID")
		}
	default:
		if what.Server, _ = ids.Parse[ids.Guild](*c.Server); what.Server == 0 {
			err = notAnID(*c.Server, "server", "Copy Server ID")
		}
	}
	return what, err
}

func notAnID(text, of, menuItem string) error {
	return fmt.Errorf("%q is not a %s's ID; with Developer Mode on in Discord, right-click the %[2]s and choose %s", text, of, menuItem)
}

func (c forgetCommand) Run(ctx context.Context, p *process, settings config.Config) error {
	ctx, stopListening := untilSignalled(ctx)
	defer stopListening()

	what, err := c.erasure()
	if err != nil {
		return err
	}
	store, err := openToErase(ctx, settings.Storage)
	if err != nil {
		return err
	}
	defer store.Close()
	eraser, err := feature.NewEraser(ctx, store, clock.System{})
	if err != nil {
		return err
	}
	guilds, err := eraser.Ask(ctx, what)
	if err != nil {
		return err
	}
	if err := c.finish(ctx, store, eraser, what); err != nil {
		return fmt.Errorf("%w. The request is saved: the bot finishes it when it next serves those servers, or run this again", err)
	}
	if file, isFile := store.(*bolt.Store); isFile {
		if err := file.Scrub(ctx); err != nil {
			return fmt.Errorf("the records are erased, but the file's unused space could not be overwritten: %w", err)
		}
	}
	report, err := erasureReport(ctx, store, what, guilds)
	if err != nil {
		return err
	}
	if len(guilds) > 0 {
		report = append(report, copiesLine(settings))
	}
	_, err = fmt.Fprintln(p.stdout, strings.Join(report, "\n"))
	return err
}

// openToErase never makes a store, and never upgrades a database under bots that are running.
func openToErase(ctx context.Context, settings config.Storage) (storage.Store, error) {
	if settings.UsesPostgres() {
		return postgres.OpenExisting(ctx, settings.PostgresURL.Reveal())
	}
	if !fileExists(settings.Path) {
		return nil, noStore(settings.Path)
	}
	store, err := bolt.Open(settings.Path)
	if errors.Is(err, bolt.ErrInUse) {
		return nil, fmt.Errorf("%s: %w, so nothing was erased; stop the bot, run this again, and start it. No clock runs meanwhile", settings.Path, bolt.ErrInUse)
	}
	return store, err
}

// finish waits for running bots to carry out the requests, since only a server's own host may
// change its records. Where none is running, it takes their place.
func (c forgetCommand) finish(ctx context.Context, store storage.Store, eraser host.Eraser, what host.Erasure) error {
	shared, isShared := store.(storage.Shared)
	if !isShared {
		return eraser.CarryOut(ctx, what)
	}
	for giveUp := time.Now().Add(c.Wait); ; time.Sleep(forgetPoll) {
		pending, err := eraser.Pending(ctx, what)
		if err != nil || len(pending) == 0 {
			return err
		}
		if err := carryOutAsOwner(ctx, shared, what); !errors.Is(err, storage.ErrTaken) {
			return err
		}
		if time.Now().After(giveUp) {
			return fmt.Errorf("after %v, the running bots have not finished with servers %v", c.Wait, pending)
		}
	}
}

func carryOutAsOwner(ctx context.Context, store storage.Shared, what host.Erasure) error {
	lease, err := store.Lease(ctx, storage.Share{Count: 1})
	if err != nil {
		return err
	}
	defer lease.Close()
	eraser, err := feature.NewEraser(ctx, lease, clock.System{})
	if err != nil {
		return err
	}
	return eraser.CarryOut(ctx, what)
}

func erasureReport(ctx context.Context, store storage.Store, what host.Erasure, guilds []ids.Guild) ([]string, error) {
	switch {
	case what.Member == 0 && len(guilds) == 0:
		return []string{fmt.Sprintf("nothing is stored of server %d", what.Server)}, nil
	case what.Member == 0:
		return []string{fmt.Sprintf("erased server %d", what.Server)}, nil
	case len(guilds) == 0:
		return []string{fmt.Sprintf("nothing is stored of member %d", what.Member)}, nil
	}
	report := []string{
		fmt.Sprintf("erased member %d in servers %v", what.Member, guilds),
		"the bot takes their name off its posts and threads as it runs; other messages stay",
	}
	still, err := store.GuildsOf(ctx, what.Member)
	if len(still) > 0 {
		report = append(report, fmt.Sprintf(
			"their ID stays in servers %v, for a bar, for rulings that they made, or until the bot has taken back a rating role", still))
	}
	return report, err
}

func copiesLine(settings config.Config) string {
	if settings.Storage.UsesPostgres() {
		return "backups of the database are not changed"
	}
	return fmt.Sprintf("snapshots in %s, backups, and copies named %s.* are not changed", settings.Backup.Dir, settings.Storage.Path)
}
