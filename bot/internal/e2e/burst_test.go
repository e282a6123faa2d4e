package e2e

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"pawnpost/bot/standin"
	"pawnpost/chess"
	"pawnpost/chess/game"
	"pawnpost/chess/pgn"
	"pawnpost/storage/ids"
)

const (
	mostAddedMegabytes = 60
	// A burst is watched until the bot is quiet, or for burstWatch.
	burstWatch  = 20 * time.Second
	probeEvery  = 400 * time.Millisecond
	quietProbes = 2
)

// ask is one thing that a regular does in a channel.
type ask func(r regular, channel ids.Channel) (*standin.Interaction, error)

// burstHall is an old club, and a bystander in another server.
type burstHall struct {
	oldClub
	bystander ids.Member
	elsewhere ids.Channel
	// carriers are messages of the bot's, through which any button can be pressed.
	carriers map[ids.Channel]ids.Message
}

// BenchmarkBurst sends 60 at once of each command, autocomplete and heavy button, to a bot that has
// just started. It fails if that adds 60 MB, or if another server's command is not acknowledged in time.
func BenchmarkBurst(b *testing.B) {
	if _, err := os.Stat("/proc/self/status"); err != nil {
		b.Skip("memory is read from /proc")
	}
	h := newBurstHall(b)
	asks := h.asks()
	for _, name := range slices.Sorted(maps.Keys(asks)) {
		for _, members := range [...]int{1, burstSize} {
			b.Run(fmt.Sprintf("%s/from %d", name, members), func(b *testing.B) {
				h.t = b
				for b.Loop() {
					h.burst(b, asks[name], members)
				}
			})
		}
	}
}

func newBurstHall(b *testing.B) *burstHall {
	h := &burstHall{oldClub: oldClub{club: &club{t: b, ctx: b.Context(), dir: b.TempDir()}}, carriers: map[ids.Channel]ids.Message{}}
	var err error
	h.binary, err = plainBinary()
	h.check(err)
	h.discord, err = standin.New(standin.Options{MessageContent: true, DiscardFiles: true, Realistic: true, Uplink: 100e6, IdentifyInterval: time.Millisecond})
	h.check(err)
	b.Cleanup(h.discord.Close)
	h.guild = h.discord.AddGuild("Club")
	h.channel = h.discord.AddChannel(h.guild, "chess", standin.Text)
	h.seed()
	other := h.discord.AddGuild("Other")
	h.bystander, h.elsewhere = h.discord.AddUser(standin.User{Username: "bystander"}), h.discord.AddChannel(other, "elsewhere", standin.Text)
	h.discord.Join(other, h.bystander, standin.Membership{})

	defer h.kill(h.restart())
	h.awaitCommands()
	var diagrams []*standin.Interaction
	for _, r := range h.regulars {
		diagram, err := h.discord.Run(r.ID, r.channel, standin.Call{Name: "diagram", Options: map[string]string{"fen": chess.Start().FEN()}})
		h.check(err)
		diagrams = append(diagrams, diagram)
	}
	for i, diagram := range diagrams {
		h.carriers[h.regulars[i].channel] = h.answer(diagram, nil).ID
	}
	return h
}

// restart starts the bot on a fresh copy of the seeded store.
func (h *burstHall) restart() *exec.Cmd {
	from, err := os.Open(h.seeded)
	h.check(err)
	defer from.Close()
	to, err := os.Create(filepath.Join(h.dir, "pawnpost.db"))
	h.check(err)
	_, err = io.Copy(to, from)
	h.check(errors.Join(err, to.Sync(), to.Close()))
	bot := h.command()
	bot.Env = append(bot.Env, "PAWNPOST_BACKUP_EVERY=off")
	h.check(bot.Start())
	h.check(h.discord.WaitReady(h.ctx))
	return bot
}

// asks has every registered command and autocomplete, and the buttons that do slow work.
func (h *burstHall) asks() map[string]ask {
	asks := map[string]ask{}
	var add func(name string, options []standin.Option)
	add = func(name string, options []standin.Option) {
		if len(options) > 0 && options[0].Type == standin.Subcommand {
			for _, sub := range options {
				add(name+" "+sub.Name, sub.Options)
			}
			return
		}
		asks[name] = h.running(h.filledIn(name, options))
		for _, o := range options {
			if o.Autocomplete {
				asks[name+" typing "+o.Name] = func(r regular, channel ids.Channel) (*standin.Interaction, error) {
					return h.discord.Autocomplete(r.ID, channel, standin.Call{Name: name, Options: map[string]string{o.Name: ""}}, o.Name)
				}
			}
		}
	}
	for _, command := range h.discord.Commands(h.guild) {
		add(command.Name, command.Options)
	}
	asks["games all"] = h.running(standin.Call{Name: "games", Options: map[string]string{"all": "true"}})
	asks["review file"] = h.running(standin.Call{Name: "review", Files: map[string]standin.File{"file": h.annotatedGame()}})
	asks["board by opponent"] = h.running(standin.Call{Name: "board", Options: map[string]string{"game": "regular1"}})
	swiss := func(regular) game.ID { return game.ID(h.swiss) }
	for name, about := range map[string]func(regular) game.ID{
		"replay": func(regular) game.ID { return h.longGame }, "pgn": func(regular) game.ID { return h.longGame },
		"review": func(r regular) game.ID { return r.finishedGame }, "advice": func(r regular) game.ID { return r.computerGame },
		"standings": swiss, "eventpgn": swiss, "eventcsv": swiss,
	} {
		asks["button "+name] = func(r regular, channel ids.Channel) (*standin.Interaction, error) {
			return h.discord.Forge(r.ID, h.carriers[channel], fmt.Sprintf("%s:%d:%d:", name, about(r), scripts()[0][seededPlies].Turn))
		}
	}
	return asks
}

func (h *burstHall) running(call standin.Call) ask {
	return func(r regular, channel ids.Channel) (*standin.Interaction, error) {
		return h.discord.Run(r.ID, channel, call)
	}
}

// filledIn gives a command its required options.
func (h *burstHall) filledIn(name string, options []standin.Option) standin.Call {
	call := standin.Call{Name: name, Options: map[string]string{}}
	texts := map[string]string{"fen": "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "solution": "Ra8#", "amount": "1d", "move": "Nf3"}
	for _, o := range options {
		switch {
		case !o.Required:
		case len(o.Choices) > 0:
			call.Options[o.Name] = o.Choices[0].Value
		case o.Type == standin.AttachmentOption:
			call.Files = map[string]standin.File{o.Name: puzzleFile()}
		case o.Type == standin.UserOption:
			call.Options[o.Name] = ids.Format(h.regulars[1].ID)
		case o.Type == standin.ChannelOption:
			call.Options[o.Name] = ids.Format(h.channel)
		default:
			call.Options[o.Name] = cmp.Or(texts[o.Name], "1")
		}
	}
	return call
}

// puzzleFile is nearly as large as an import may be.
func puzzleFile() standin.File {
	var file bytes.Buffer
	for i := 0; file.Len() < 9<<20; i++ {
		s := scripts()[i%scriptCount]
		ply := i / scriptCount % (scriptPlies - 1)
		p := s[ply].Position()
		fmt.Fprintf(&file, "%s bm %s; id \"p%d\"; c0 %q;\n", strings.Join(strings.Fields(p.FEN())[:4], " "), p.SAN(s[ply+1].Line.LastMove()), i, strings.Repeat("x", 200))
	}
	return standin.File{Name: "puzzles.epd", Data: file.Bytes()}
}

// annotatedGame is nearly as large as a file to review may be.
func (h *burstHall) annotatedGame() standin.File {
	g := pgn.Game{Line: scripts()[0][seededPlies].Line, Notes: make(pgn.Notes, seededPlies+1)}
	for i := range g.Notes {
		g.Notes[i].Comment = strings.Repeat("A long note. ", 1800)
	}
	var file bytes.Buffer
	h.check(pgn.Write(&file, g))
	return standin.File{Name: "game.pgn", Data: file.Bytes()}
}

func (h *burstHall) burst(b *testing.B, ask ask, members int) {
	bot := h.restart()
	defer h.kill(bot)
	h.probe()
	idle, before := ownMegabytes(bot), h.discord.Cursor()
	watching, stop := context.WithTimeout(h.ctx, burstWatch)
	defer stop()
	peak := idle
	var sampling sync.WaitGroup
	sampling.Go(func() {
		for ; watching.Err() == nil; time.Sleep(2 * time.Millisecond) {
			peak = max(peak, ownMegabytes(bot))
		}
	})
	var open []*standin.Interaction
	for i, place := range h.regulars {
		interaction, err := ask(h.regulars[i%members], place.channel)
		h.check(err)
		open = append(open, interaction)
	}
	var acknowledged, answered time.Duration
	for quiet, last := 0, h.activity(bot); quiet < quietProbes && watching.Err() == nil; {
		ack, whole := h.probe()
		acknowledged, answered = max(acknowledged, ack), max(answered, whole)
		time.Sleep(probeEvery - whole)
		now := h.activity(bot)
		open = slices.DeleteFunc(open, isAnswered)
		if quiet++; len(open) > 0 || now.changes > last.changes || now.ticks > last.ticks+4 {
			quiet = 0
		}
		last = now
	}
	stop()
	sampling.Wait()

	for _, change := range h.discord.Changes(before) {
		if strings.Contains(change.Message.Content, "went wrong") {
			b.Fatalf("a member was told %q:\n%s", change.Message.Content, &h.log)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(peak-idle, "MB-added")
	b.ReportMetric(acknowledged.Seconds(), "s-to-acknowledge")
	b.ReportMetric(answered.Seconds(), "s-to-answer")
	b.ReportMetric(float64(len(open)), "still-waiting")
	if peak-idle >= mostAddedMegabytes {
		b.Errorf("the burst added %.0f MB", peak-idle)
	}
}

func isAnswered(interaction *standin.Interaction) bool {
	r := interaction.Response()
	if r.Kind == standin.DeferredUpdate {
		return len(r.FollowUps) > 0
	}
	inProgress := strings.HasPrefix(r.Message.Content, "🔎") && len(r.Message.Files) == 0
	return r.Kind != 0 && !r.Message.Loading && !inProgress
}

// probe has the bystander do slow work of the lightest kind. The stand-in ends the run if that
// is not acknowledged within 3 seconds.
func (h *burstHall) probe() (acknowledged, answered time.Duration) {
	began := time.Now()
	interaction, err := h.discord.Run(h.bystander, h.elsewhere, standin.Call{Name: "profile"})
	h.answer(interaction, err)
	return interaction.Response().Took, time.Since(began)
}

// activity grows while the bot works for the club. A tick is 10 ms of processor time.
type activity struct{ changes, ticks int }

func (h *burstHall) activity(bot *exec.Cmd) (a activity) {
	a.changes = int(h.discord.Cursor()) - len(h.discord.Messages(h.bystander, h.elsewhere))
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", bot.Process.Pid))
	const userTime = 13
	a.ticks, _ = strconv.Atoi(strings.Fields(string(stat))[userTime])
	return a
}

// ownMegabytes is a process's resident memory without mapped files.
func ownMegabytes(bot *exec.Cmd) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", bot.Process.Pid))
	return figure(status, "RssAnon:") * 1024 / megabyte
}
