package engine

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
)

const maxLineBytes = 64 << 10

// process is a program that is talked to in lines.
type process struct {
	input  io.Writer
	output *bufio.Scanner
	// kill ends the program and its children, waits for it, and so unblocks send and
	// receive. It returns how the program ended, however often it is called.
	kill func() error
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
	lines := bufio.NewScanner(output)
	lines.Buffer(nil, maxLineBytes)
	return &process{input, lines, sync.OnceValue(func() error {
		killAll(cmd.Process)
		return cmd.Wait()
	})}, nil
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
	if err := p.kill(); err != nil {
		return fmt.Errorf("it quit without an answer (%w)", err)
	}
	return errors.New("it quit without an answer")
}
