package cli

import (
	"context"
	"errors"
	"strings"
	"testing"

	"pawnpost/bot"
	"pawnpost/bot/standin"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/bolt"
	"pawnpost/storage/ids"
	"pawnpost/storage/postgres"
	"pawnpost/storage/postgres/pgtest"
)

// Of two shards, the first server is on shard 0 and the second on shard 1.
const (
	firstServer, secondServer ids.Guild = 2 << 22, 3 << 22

	leaver, stayer ids.Member = 111222333, 444555666
)

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// seedTwoServers gives two members a game and a record in each server.
func seedTwoServers(t *testing.T, store storage.Store) {
	var change storage.Change
	for _, guild := range []ids.Guild{firstServer, secondServer} {
		g, _ := game.New(game.ID(guild)+9, game.Player{ID: leaver, Name: "Ann"}, game.Player{ID: stayer, Name: "Bo"}, chess.Start(), game.Terms{}, game.Now{At: simulatedStart})
		change.Games = append(change.Games, storage.Game{Game: g, Guild: guild})
		change.Members = append(change.Members, storage.Member{Guild: guild, ID: leaver, Name: "Ann"}, storage.Member{Guild: guild, ID: stayer})
	}
	succeed(t, store.Commit(t.Context(), change))
}

func forgetsMemberAndServer(t *testing.T, operator invocation) {
	operator.run(t, "forget", "111222333").prints("erased member 111222333 in servers [8388608 12582912]\n").prints("are not changed")
	operator.run(t, "check").prints("games: 2\nmembers: 2\n").prints("\nok\n")
	operator.run(t, "forget", "111222333").prints("nothing is stored of member 111222333\n")
	operator.run(t, "forget", "--server", "12582912").prints("erased server 12582912\n")
	operator.run(t, "check").prints("games: 1\nmembers: 1\n").prints("\nok\n")
	operator.run(t, "forget", "--server", "12582912").prints("nothing is stored of server 12582912\n")
}

func TestForgetInAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	store, err := bolt.Open("pawnpost.db")
	succeed(t, err)
	seedTwoServers(t, store)
	pawnpost(t, "forget", "111222333").fails(1, "nothing was erased; stop the bot")
	succeed(t, store.Close())
	forgetsMemberAndServer(t, invocation{})

	for _, trace := range []string{"111222333", "Ann", "12582912"} {
		if strings.Contains(read(t, "pawnpost.db"), trace) {
			t.Errorf("the file still has %s", trace)
		}
	}

	store, err = bolt.Open("pawnpost.db")
	succeed(t, err)
	barred := storage.Server{ID: firstServer, Club: storage.Club{Barred: []ids.Member{stayer}}}
	succeed(t, errors.Join(store.Commit(t.Context(), storage.Change{Servers: []storage.Server{barred}}), store.Close()))
	pawnpost(t, "forget", "444555666").prints("their ID stays in servers [8388608], for a bar")
}

func TestForgetRefusesWhatIsUnclear(t *testing.T) {
	t.Chdir(t.TempDir())
	pawnpost(t, "forget").fails(2, "give either a member's ID")
	pawnpost(t, "forget", "5", "--server", "6").fails(2, "give either a member's ID")
	pawnpost(t, "forget", "", "--server", "6").fails(2, "give either a member's ID")
	for _, id := range []string{"ann", "0", "", "18446744073709551615", "18446744073709551616"} {
		pawnpost(t, "forget", id).fails(2, "is not a member's ID")
	}
	pawnpost(t, "forget", "--server", "0").fails(2, "is not a server's ID")
	pawnpost(t, "forget", "5").fails(1, "there is no store at pawnpost.db")
	wantFiles(t, ".")
}

func TestForgetInPostgres(t *testing.T) {
	t.Chdir(t.TempDir())
	server := pgtest.Start(t)
	seeded := func(t *testing.T) (*postgres.Store, invocation) {
		url := server.NewDatabase()
		store, err := postgres.Open(t.Context(), url)
		succeed(t, err)
		t.Cleanup(func() { _ = store.Close() })
		seedTwoServers(t, store)
		return store, onPostgres(url)
	}
	t.Run("with no bot", func(t *testing.T) {
		_, operator := seeded(t)
		forgetsMemberAndServer(t, operator)
	})
	t.Run("while a bot runs", func(t *testing.T) {
		store, operator := seeded(t)
		discord, err := standin.New(standin.Options{MessageContent: true})
		succeed(t, err)
		defer discord.Close()
		b, err := bot.New(bot.Options{Token: discord.Token(), APIURL: discord.URL(), Store: store})
		succeed(t, err)
		running, stop := context.WithCancel(t.Context())
		stopped := make(chan error)
		go func() { stopped <- b.Run(running) }()
		succeed(t, discord.WaitReady(t.Context()))
		forgetsMemberAndServer(t, operator)
		stop()
		succeed(t, <-stopped)
	})
	t.Run("while a shard's owner does nothing", func(t *testing.T) {
		store, operator := seeded(t)
		lease, err := store.Lease(t.Context(), storage.Share{ID: 1, Count: 2})
		succeed(t, err)
		operator.run(t, "forget", "111222333", "--wait", "0s").fails(1, "not finished with servers [8388608 12582912]. The request is saved")
		operator.run(t, "check").prints("members: 4\n")
		succeed(t, lease.Close())
		forgetsMemberAndServer(t, operator)
	})
}
