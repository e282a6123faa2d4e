package engine

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"
)

const (
	maxLineBytes = 64 << 10
	// quitPatience is how long a program has to tidy up. Killed outright, Stockfish 18 leaves
	// its network in shared memory.
	quitPatience = time.Second
)

// process is a program that is talked to in lines.
type process struct {
	cmd    *exec.Cmd
	input  io.WriteCloser
	heard  *io.PipeReader
	output *bufio.Scanner

	dismissed atomic.Bool
	// gone is closed once the program has ended, and exit says how.
	gone chan struct{}
	exit error
}

func startProcess(path string, opts UCIOptions) (*process, error) {
	cmd := exec.Command(path, opts.Args...)
	isolate(cmd)
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, errors.Join(err, input.Close())
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	if opts.LowPriority {
		lowerPriority(cmd.Process)
	}
	heard, relay := io.Pipe()
	go func() {
		_, _ = io.Copy(relay, output)
		_ = relay.Close()
		_, _ = io.Copy(io.Discard, output) // A program that is quitting must be able to write.
	}()
	lines := bufio.NewScanner(heard)
	lines.Buffer(nil, maxLineBytes)
	return &process{cmd: cmd, input: input, heard: heard, output: lines, gone: make(chan struct{})}, nil
}

// dismiss stops listening to the program, and ends it in the background: by "quit" if it
// obeys in time, and then by a kill that takes its children too.
func (p *process) dismiss() {
	if p.dismissed.Swap(true) {
		return
	}
	_ = p.heard.Close()
	overdue := time.AfterFunc(quitPatience, func() { killAll(p.cmd.Process) })
	go func() {
		defer close(p.gone)
		_, _ = io.WriteString(p.input, "stop\nquit\n")
		_ = p.input.Close()
		p.exit = p.cmd.Wait()
		overdue.Stop()
		killAll(p.cmd.Process)
	}()
}

// end dismisses the program, waits for it, and returns how it ended.
func (p *process) end() error {
	p.dismiss()
	<-p.gone
	return p.exit
}

func (p *process) send(lines ...string) error {
	if _, err := io.WriteString(p.input, strings.Join(lines, "\n")+"\n"); err != nil {
		return p.ended()
	}
	return nil
}

// receiveUntil hands the words of each line to each, and returns those of the first
// line that starts with last.
func (p *process) receiveUntil(last string, each func(words []string)) ([]string, error) {
	for p.output.Scan() {
		switch words := strings.Fields(p.output.Text()); {
		case len(words) == 0:
		case words[0] == last:
			return words, nil
		default:
			each(words)
		}
	}
	if errors.Is(p.output.Err(), bufio.ErrTooLong) {
		return nil, fmt.Errorf("it wrote a line of over %d bytes", maxLineBytes)
	}
	return nil, p.ended()
}

func (p *process) ended() error {
	if p.dismissed.Load() {
		return errors.New("it was told to quit")
	}
	if err := p.end(); err != nil {
		return fmt.Errorf("it quit without an answer (%w)", err)
	}
	return errors.New("it quit without an answer")
}
