// Package cli is the pawnpost command: its subcommands, and the wiring of
// settings, store and bot.
//
// Results go to standard output, and all else to standard error.
package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"pawnpost/bot/internal/config"
)

const (
	exitOK      = 0
	exitFailure = 1
	exitMisuse  = 2
)

// Main runs the process's command line and returns its exit code: 0 on success,
// 1 on failure and 2 on wrong use.
func Main() int {
	return execute(context.Background(), os.Args[1:], &process{os.Environ(), os.Stdin, os.Stdout, os.Stderr})
}

// process is what a command has of the world, besides files.
type process struct {
	environ        []string
	stdin          io.Reader
	stdout, stderr io.Writer
}

func (p *process) complain(err error) { _, _ = fmt.Fprintf(p.stderr, "pawnpost: %v\n", err) }

type commands struct {
	Config configFile `placeholder:"FILE" help:"Read the settings from this file instead of config.yaml."`

	Run     runCommand     `cmd:"" default:"1" help:"Host games on Discord. This is the default."`
	Demo    demoCommand    `cmd:"" help:"Try the bot on a local chat page, without Discord."`
	Doctor  doctorCommand  `cmd:"" help:"Check the settings, token, permissions, store and engine."`
	Board   boardCommand   `cmd:"" help:"Draw a position as a PNG picture."`
	Perft   perftCommand   `cmd:"" help:"Count the legal move sequences from a position."`
	Replay  replayCommand  `cmd:"" help:"Play through a PGN file and print a line for each game."`
	Review  reviewCommand  `cmd:"" help:"Find the mistakes in the games of a PGN file."`
	Puzzles puzzlesCommand `cmd:"" help:"Import or make puzzles."`
	Backup  backupCommand  `cmd:"" help:"Copy the store to a new file."`
	Restore restoreCommand `cmd:"" help:"Make a backup the store."`
	Check   checkCommand   `cmd:"" help:"Verify the store and replay every game in it."`
	Migrate migrateCommand `cmd:"" help:"Copy the store from its file to PostgreSQL."`
	Forget  forgetCommand  `cmd:"" help:"Erase a member everywhere, or all of one server."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

// configFile is loaded only for commands whose Run takes a config.Config, so that a mistake
// in it stops no other.
type configFile string

func (f configFile) load(p *process) (config.Config, error) {
	settings, err := config.Load(string(f), p.environ)
	if settings.Assumed {
		p.complain(fmt.Errorf("%s is not UTF-8, so Windows-1252 was assumed. Save it as UTF-8", cmp.Or(string(f), config.DefaultFile)))
	}
	return settings, err
}

func execute(ctx context.Context, args []string, p *process) int {
	var line commands
	helped := false
	parser := kong.Must(&line,
		kong.Name("pawnpost"), kong.Description("A Discord bot that hosts chess."),
		kong.Writers(p.stdout, p.stderr), kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Exit(func(int) { helped = true }), kong.BindTo(ctx, (*context.Context)(nil)),
		kong.BindToProvider(func() (config.Config, error) { return line.Config.load(p) }))
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:len(args):len(args)], "--help")
	} else if len(args) == 1 && args[0] == "--version" {
		args = []string{"version"}
	}
	command, err := parser.Parse(args)
	switch {
	case helped:
		return exitOK
	case err != nil:
		p.complain(fmt.Errorf("%w\nFor how to use it: pawnpost --help", err))
		return exitMisuse
	}
	if err := command.Run(p, line.Config); err != nil {
		p.complain(err)
		return exitFailure
	}
	return exitOK
}

// untilSignalled returns a context that ends when the process is asked to stop.
func untilSignalled(ctx context.Context) (_ context.Context, stopListening func()) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
}
