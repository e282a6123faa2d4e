package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"

	"pawnpost/bot/internal/config"
	"pawnpost/chess"
	"pawnpost/chess/engine"
	"pawnpost/storage/bolt"
)

const enginePatience = 10 * time.Second

// source says where settings that have loaded came from.
func (f configFile) source() string {
	name := cmp.Or(string(f), config.DefaultFile)
	if _, err := os.Stat(name); err != nil {
		return "from the environment; there is no " + name + " here"
	}
	return "from " + name + " and the environment"
}

// checkStore reports whether a bot is running on the store.
func (c *checkup) checkStore(path string) (running bool) {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		if err := tryWriting(filepath.Dir(path)); err != nil {
			c.fault("store", fmt.Sprintf("%s cannot be made: %v", path, err),
				"Make its folder and let this user write there, or set storage.path.")
		} else {
			c.ok("store", path+" will be made at the first start")
		}
		return false
	}
	if err := bolt.ProbeLibrary(path); err != nil {
		c.fault("library", err.Error(), "Puzzles fail until this user can read every pack in that folder.")
	}
	switch err := bolt.Probe(path); {
	case errors.Is(err, bolt.ErrInUse):
		c.note("store", path+" is in use, so it was not examined",
			"That is as it should be if the bot is running. A second one cannot start on it.")
		return true
	case err != nil:
		c.fault("store", err.Error())
	default:
		c.ok("store", path+" opens; `pawnpost check` reads all of it")
	}
	return false
}

func (c *checkup) checkSnapshots(settings config.Backup) {
	if settings.Every == 0 {
		c.note("snapshots", "are off", "Set backup.every, unless the store is backed up in another way.")
		return
	}
	// The bot makes any folders that are missing.
	nearest := settings.Dir
	for nearest != filepath.Dir(nearest) {
		if _, err := os.Lstat(nearest); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		nearest = filepath.Dir(nearest)
	}
	if err := tryWriting(nearest); err != nil {
		c.fault("snapshots", fmt.Sprintf("cannot be written to %s: %v", settings.Dir, err),
			"Let this user write there, or set backup.dir.")
		return
	}
	c.ok("snapshots", "can be written to "+settings.Dir)
}

// tryWriting writes a file in a folder, and removes it.
func tryWriting(folder string) error {
	file, err := os.CreateTemp(folder, ".pawnpost-doctor-*")
	if err == nil {
		_, err = file.WriteString("Pawnpost can write here.\n")
		err = cmp.Or(err, file.Close(), os.Remove(file.Name()))
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		return failed.Err // Without the file's passing name.
	}
	return err
}

func (c *checkup) checkPieces(folder string) {
	if _, err := loadPieces(folder); err != nil {
		c.fault("pieces", err.Error(), "Mend those files, or remove board.pieces to use the built-in set.")
	} else if folder != "" {
		c.ok("pieces", "from "+folder)
	}
}

func (c *checkup) checkEngine(ctx context.Context, configured string) {
	path, remedy := configured, "Set engine.path to a UCI engine that this user can run, or remove it."
	if configured == "" {
		var err error
		if path, err = engine.Find(); err != nil {
			c.ok("engine", "built in; install Stockfish for stronger play and reviews")
			return
		}
		remedy = "Install Stockfish again, or set engine.path. Until then the built-in engine plays."
	}
	if name, err := tryEngine(ctx, path); err != nil {
		c.fault("engine", fmt.Sprintf("%s does not work: %v", path, err), remedy)
	} else {
		c.ok("engine", name+" at "+path)
	}
}

// tryEngine has an engine find one move, and returns its name.
func tryEngine(ctx context.Context, path string) (string, error) {
	uci, err := engine.StartUCI(ctx, path, engine.UCIOptions{Timeout: enginePatience})
	if err != nil {
		return "", err
	}
	defer uci.Close()
	_, err = uci.Search(ctx, engine.Request{Line: chess.NewLine(chess.Start()), Limits: engine.Limits{Time: 50 * time.Millisecond}})
	return uci.Name(), err
}

func (c *checkup) checkVariantEngine(ctx context.Context, configured string) {
	path, remedy := configured, "Set engine.variant_path to a UCI engine for variants that this user can run, or remove it."
	if configured == "" {
		var found bool
		if path, found = engine.FindForVariants(); !found {
			c.ok("variants", "have no engine of their own; install Fairy-Stockfish for stronger play and reviews")
			return
		}
		remedy = "Install Fairy-Stockfish again, or set engine.variant_path. Until then the built-in engine plays."
	}
	if name, played, err := tryVariants(ctx, path); err != nil {
		c.fault("variants", fmt.Sprintf("%s does not work: %v", path, err), remedy)
	} else {
		c.ok("variants", name+" at "+path+" plays "+strings.Join(played, ", "))
	}
}

// tryVariants has an engine find one move in each variant that it lists, and returns its name and their titles.
func tryVariants(ctx context.Context, path string) (name string, played []string, err error) {
	uci, err := engine.StartUCI(ctx, path, engine.UCIOptions{Timeout: enginePatience})
	if err != nil {
		return "", nil, err
	}
	defer uci.Close()
	for _, v := range chess.Variants() {
		if v.IsOrthodox() || !uci.Plays(v) {
			continue
		}
		if _, err := uci.Search(ctx, engine.Request{Line: chess.NewLine(v.Start()), Limits: engine.Limits{Depth: 1}}); err != nil {
			return "", nil, fmt.Errorf("in %s: %w", v.Title(), err)
		}
		played = append(played, v.Title())
	}
	if len(played) == 0 {
		return "", nil, errors.New("it lists none of the variants under UCI_Variant")
	}
	return uci.Name(), played, nil
}

func (c *checkup) checkOps(address string) {
	if address == "" {
		return
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		c.fault("ops", err.Error(), "Set ops.listen to another address, or stop the program that has this one.")
		return
	}
	_ = listener.Close()
	c.ok("ops", address+" is free for /healthz and /metrics")
}
