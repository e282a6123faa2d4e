package bot

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"syscall"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/storage"
)

// disk decides what becomes of commits. write makes one in the real store.
type disk struct {
	mu   sync.Mutex
	fate func(change storage.Change, write func() error) error
}

type storeOnDisk struct {
	storage.Store
	disk *disk
}

func (s storeOnDisk) Commit(ctx context.Context, change storage.Change) error {
	s.disk.mu.Lock()
	fate := s.disk.fate
	s.disk.mu.Unlock()
	write := func() error { return s.Store.Commit(ctx, change) }
	if fate == nil {
		return write()
	}
	return fate(change, write)
}

// onCommit comes between the bot and its store, until it is given nil. The first call
// restarts the bot.
func (w *world) onCommit(fate func(change storage.Change, write func() error) error) {
	if _, wrapped := w.wrapStore(w.store).(storeOnDisk); !wrapped {
		d := &disk{}
		w.wrapStore = func(s storage.Store) storage.Store { return storeOnDisk{s, d} }
		w.stop()
		w.start()
	}
	d := w.wrapStore(w.store).(storeOnDisk).disk
	d.mu.Lock()
	defer d.mu.Unlock()
	d.fate = fate
}

var diskFates = map[string]func(storage.Change, func() error) error{
	"is full": func(storage.Change, func() error) error { return syscall.ENOSPC },
	"has no room for a game": func(change storage.Change, write func() error) error {
		if len(change.Games) > 0 {
			return syscall.ENOSPC
		}
		return write()
	},
	"confirms nothing": func(_ storage.Change, write func() error) error {
		if err := write(); err != nil {
			return err
		}
		return storage.ErrInDoubt
	},
	"works again": nil,
}

var (
	routesByName = map[string]standin.Route{
		"post": standin.CreateMessage, "reading": standin.ListMessages, "new thread": standin.StartThread, "answer": standin.Callback,
	}
	failuresByName = map[string]standin.Failure{
		"with 502":        {Status: http.StatusBadGateway},
		"after making it": {Status: http.StatusBadGateway, AfterEffect: true},
	}
)

// disconnect returns once the bot has noticed.
func (w *world) disconnect() {
	dials := w.discord.GatewayStats().Dials
	w.discord.RefuseConnections(time.Hour)
	w.discord.CutGateway()
	w.check(w.discord.Wait(w.ctx, func() bool { return w.discord.GatewayStats().Dials > dials }))
}

// The steps of a bad day.
func init() {
	step(`the disk (is full|has no room for a game|confirms nothing|works again)`, func(c *conversation, args []string) { c.onCommit(diskFates[args[0]]) })
	step(`Discord fails every (post|reading|new thread|answer) (with 502|after making it)`, func(c *conversation, args []string) {
		c.discord.SetChaos(standin.Chaos{Failures: []standin.RandomFailure{
			{Match: standin.Match{Route: routesByName[args[0]]}, Rate: 1, Failure: failuresByName[args[1]]},
		}})
	})
	step(`Discord recovers`, func(c *conversation, _ []string) { c.discord.SetChaos(standin.Chaos{}) })
	step(`the connection is lost`, func(c *conversation, _ []string) { c.disconnect() })
	step(`the bot (resumes its|gets a new) session`, func(c *conversation, args []string) {
		before := c.discord.GatewayStats().Identifies
		if args[0] != "resumes its" {
			c.discord.InvalidateSessions(false)
		}
		c.discord.RefuseConnections(0)
		c.check(c.discord.WaitReady(c.ctx))
		if resumed := c.discord.GatewayStats().Identifies == before; resumed != (args[0] == "resumes its") {
			c.t.Errorf("the session was resumed: %v", resumed)
		}
	})
	step(`the server is (un)?available`, func(c *conversation, args []string) { c.discord.SetUnavailable(c.guild, args[0] != "") })
	step(`the bot is removed`, func(c *conversation, _ []string) { c.discord.RemoveBot(c.guild) })
	step(`the bot is added again`, func(c *conversation, _ []string) { c.discord.AddBot(c.guild) })
	step(who+` sends with another app's component: (.*)`, func(c *conversation, args []string) {
		_, err := c.discord.Send(c.member(args[0]), c.here, standin.Post{Text: args[1], Undecodable: true})
		c.check(err)
	})
	step(`no work is left`, func(c *conversation, _ []string) {
		due, err := c.store.Due(c.ctx, storage.Share{}, 10)
		c.check(err)
		// A finished event stays marked as recent for two weeks.
		due = slices.DeleteFunc(due, func(d storage.Due) bool { return d.RecordKind == "trophies_recent" })
		queues, err := c.store.Queues(c.ctx, storage.Share{})
		if c.check(err); len(due)+len(queues) > 0 {
			c.t.Errorf("still due: %v; still queued: %v", due, queues)
		}
	})
}
