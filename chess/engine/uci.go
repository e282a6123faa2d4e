package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
	"unicode"

	"pawnpost/chess"
)

const (
	defaultTimeout = 30 * time.Second
	maxNameRunes   = 60
)

// ErrNoChess960 means that the engine plays only standard chess.
var ErrNoChess960 = errors.New("the engine does not play Chess960")

// UCIOptions set up an engine. The zero value leaves it as it comes.
type UCIOptions struct {
	// Args are the program's arguments.
	Args []string
	// Threads and HashMB are held to the ranges that the engine offers.
	Threads, HashMB int
	// Timeout is how long the engine may take to start, and to answer beyond a request's
	// time limit, before it is ended as hung. The default is 30 seconds.
	Timeout time.Duration
	// LowPriority lets other programs go first when processors are scarce. It works on Unix.
	LowPriority bool
}

// UCI is an Engine in another process. Searches take turns. One that fails or is
// cancelled midway ends the process, and all later ones return ErrStopped.
type UCI struct {
	name    string
	timeout time.Duration
	process *process
	// pooled means that a failed search does not wait for the process to go: the pool does.
	pooled bool
	// turn is held by whoever talks to the process or touches options.
	turn    chan struct{}
	options options
	// variants has the value of UCI_Variant for each variant that the engine lists.
	variants map[chess.Variant]string
}

// StartUCI runs a program and waits until it is ready. Only the start is bound to ctx;
// the process lives until Close.
func StartUCI(ctx context.Context, path string, opts UCIOptions) (*UCI, error) {
	process, err := startProcess(path, opts)
	if err != nil {
		return nil, fmt.Errorf("cannot start the engine: %w", err)
	}
	u := &UCI{
		name: filepath.Base(path), timeout: cmp.Or(opts.Timeout, defaultTimeout),
		process: process, turn: make(chan struct{}, 1), options: options{},
	}
	if err := u.supervise(ctx, u.timeout, func() error { return u.greet(opts) }); err != nil {
		return nil, fmt.Errorf("cannot start %s as a UCI engine: %w", path, err)
	}
	return u, nil
}

// Name returns what the engine calls itself, or else the name of its file.
func (u *UCI) Name() string { return u.name }

// Close tells the process to quit, kills it if it is still there after a second, and waits
// for it. A search under way returns ErrStopped.
func (u *UCI) Close() error {
	_ = u.process.end() // A kill is no failure to close.
	return nil
}

// Search implements Engine.
func (u *UCI) Search(ctx context.Context, request Request) (Analysis, error) {
	if err := cmp.Or(ctx.Err(), request.Validate()); err != nil {
		return Analysis{}, err
	}
	select {
	case u.turn <- struct{}{}:
		defer func() { <-u.turn }()
	case <-ctx.Done():
		return Analysis{}, ctx.Err()
	}
	if u.process.dismissed.Load() {
		return Analysis{}, ErrStopped
	}
	if err := u.refusal(request.Line); err != nil {
		return Analysis{}, err
	}
	var analysis Analysis
	err := u.supervise(ctx, request.Limits.Time+u.timeout, func() (err error) {
		analysis, err = u.search(request)
		return err
	})
	if err != nil {
		return Analysis{}, fmt.Errorf("%w: %s: %w", ErrStopped, u.name, err)
	}
	return analysis, nil
}

// supervise runs an exchange with the process, which is dismissed if an error comes back.
func (u *UCI) supervise(ctx context.Context, limit time.Duration, exchange func() error) error {
	bounded, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	spare := context.AfterFunc(bounded, u.process.dismiss)
	err := exchange()
	if !spare() {
		err = cmp.Or(ctx.Err(), fmt.Errorf("it gave no answer in %v", limit))
	}
	if err != nil && u.pooled {
		u.process.dismiss()
	} else if err != nil {
		_ = u.Close()
	}
	return err
}

func (u *UCI) greet(opts UCIOptions) error {
	if err := u.process.send("uci"); err != nil {
		return err
	}
	_, err := u.process.receiveUntil("uciok", func(words []string) {
		if words[0] == "option" {
			u.options.declare(words)
		} else if len(words) > 2 && words[0] == "id" && words[1] == "name" {
			u.name = cmp.Or(printable(strings.Join(words[2:], " ")), u.name)
		}
	})
	if err != nil {
		return err
	}
	u.variants = u.options.variants()
	var commands []string
	if opts.Threads > 0 {
		commands = u.options.setNumber(commands, optionThreads, opts.Threads)
	}
	if opts.HashMB > 0 {
		commands = u.options.setNumber(commands, optionHash, opts.HashMB)
	}
	return u.prepare(commands)
}

// prepare sends commands and waits until they are done, which also drops any stray
// output of an earlier search.
func (u *UCI) prepare(commands []string) error {
	if err := u.process.send(append(commands, "isready")...); err != nil {
		return err
	}
	_, err := u.process.receiveUntil("readyok", func([]string) {})
	return err
}

func (u *UCI) search(request Request) (Analysis, error) {
	position := request.Line.Position()
	lines := u.options.clamp(optionLines, min(max(request.Lines, 1), len(position.LegalMoves())))
	commands := u.options.setNumber(nil, optionLines, lines)
	if name := u.variants[position.Variant()]; name != "" && name != u.options[optionVariant].value {
		commands = u.options.set(commands, optionVariant, name)
		request.Fresh = true // What it remembers of a position is false under other rules.
	}
	commands = u.options.setFlag(commands, optionChess960, position.Variant() == chess.Chess960)
	commands = u.options.setFlag(commands, optionWeaken, request.Strength != FullStrength)
	if request.Strength != FullStrength {
		commands = u.options.setNumber(commands, optionElo, int(request.Strength))
	}
	if request.Fresh {
		commands = append(commands, "ucinewgame")
	}
	if err := u.prepare(commands); err != nil {
		return Analysis{}, err
	}
	if err := u.process.send(positionCommand(request.Line), goCommand(request.Limits)); err != nil {
		return Analysis{}, err
	}
	report := report{position: position, wanted: max(lines, 1)}
	words, err := u.process.receiveUntil("bestmove", report.read)
	if err != nil {
		return Analysis{}, err
	}
	if len(words) < 2 {
		return Analysis{}, errors.New("it named no move")
	}
	best, err := position.ParseUCI(words[1])
	if err != nil {
		return Analysis{}, fmt.Errorf("it played %q in %s: %w", printable(words[1]), position, chess.ErrIllegalMove)
	}
	return Analysis{Best: best, Lines: report.variations(), Nodes: report.nodes, Engine: u.name}, nil
}

// positionCommand starts after the last capture, pawn move or pass: nothing earlier can
// be repeated, but in Crazyhouse, and UCI has no passes.
func positionCommand(line chess.Line) string {
	moves, plies := "", line.Position().QuietPlies()
	if line.Position().Variant() == chess.Crazyhouse {
		plies = crazyhousePlies
	}
	for n := min(plies, line.Len()); n > 0 && line.LastMove() != chess.NoMove; n-- {
		move := line.LastMove()
		line = line.Undo(1)
		moves = " " + line.Position().UCI(move) + moves
	}
	if moves != "" {
		moves = " moves" + moves
	}
	return "position fen " + engineFEN(line.Position()) + moves
}

func goCommand(limits Limits) string {
	command := "go"
	if limits.Nodes > 0 {
		command += " nodes " + strconv.FormatInt(limits.Nodes, 10)
	}
	if limits.Depth > 0 {
		command += " depth " + strconv.Itoa(limits.Depth)
	}
	if limits.Time > 0 {
		command += " movetime " + strconv.FormatInt(max(limits.Time.Milliseconds(), 1), 10)
	}
	return command
}

// printable makes an engine's text short and safe to show.
func printable(text string) string {
	var kept []rune
	for _, r := range text {
		if unicode.IsPrint(r) && len(kept) < maxNameRunes {
			kept = append(kept, r)
		}
	}
	return string(kept)
}

// ErrNotInstalled means that Find found no Stockfish.
var ErrNotInstalled = errors.New("found no stockfish on the PATH or in /usr/games")

// Find returns the path of Stockfish. Debian puts it in /usr/games, which is not on the
// PATH of a service.
func Find() (string, error) {
	if path, found := installed("stockfish"); found {
		return path, nil
	}
	return "", ErrNotInstalled
}

// FindForVariants returns the path of Fairy-Stockfish, if it is where Find looks.
func FindForVariants() (path string, found bool) { return installed("fairy-stockfish") }

func installed(program string) (path string, found bool) {
	for _, name := range []string{program, "/usr/games/" + program} {
		if path, err := exec.LookPath(name); err == nil {
			return path, true
		}
	}
	return "", false
}
