package engine

import (
	"bufio"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
)

const (
	fakeArgument = "be-a-fake-engine"
	// tidiedUp ends the log of a fake that was left to quit.
	tidiedUp = "tidied up"
)

func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == fakeArgument {
		beFake(os.Args[2], os.Args[3])
		return
	}
	goleak.VerifyTestMain(m)
}

// beFake speaks UCI and logs what it is sent, after its process ID. It answers "go" with
// the script, unless that names a fault.
func beFake(script, logPath string) {
	log, err := os.Create(logPath)
	if err != nil {
		panic(err)
	}
	_, _ = fmt.Fprintln(log, os.Getpid())
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		_, _ = fmt.Fprintln(log, input.Text())
		switch command, _, _ := strings.Cut(input.Text(), " "); {
		case script == "mute":
			time.Sleep(time.Hour)
		case command == "quit":
			_, _ = fmt.Fprintln(log, tidiedUp)
			return
		case command == "stop" && script == "ponder":
			fmt.Println(goodAnswer)
		case command == "uci" && script == "bare":
			fmt.Println("uciok")
		case command == "uci":
			fmt.Print("A banner\r\n\r\nid name Fake\a 1.0\r\n",
				"option name Hash type spin default 16 min 1 max 64\n",
				"option name multipv type spin default 1 min 1 max 3\n",
				"option name UCI_Chess960 type check default false\n",
				"option name UCI_LimitStrength type check default false\n",
				"option name UCI_Elo type spin default 1500 min 1000 max 2000\n",
				"option name UCI_Variant type combo default chess var chess var 3check var atomic var giveaway var\n",
				"option name\nuciok\n")
		case command == "isready":
			fmt.Println("readyok")
		case command == "go":
			answer(script)
		}
	}
}

func answer(script string) {
	switch script {
	case "hang":
		time.Sleep(time.Hour)
	case "ponder":
	case "crash":
		os.Exit(3)
	case "babble":
		for {
			fmt.Println("info depth 1 score cp 0 pv e2e4")
			time.Sleep(time.Millisecond)
		}
	case "endless line":
		for {
			fmt.Print(strings.Repeat("x", 4096))
		}
	case "bare":
		fmt.Println("bestmove e2e4")
	default:
		fmt.Println(script)
	}
}

// fake is a fake engine's log.
type fake struct {
	t       *testing.T
	logPath string
}

func startFake(t *testing.T, script string, options UCIOptions) (*UCI, fake, error) {
	f := fake{t, t.TempDir() + "/log"}
	options.Args = []string{fakeArgument, script, f.logPath}
	u, err := StartUCI(t.Context(), os.Args[0], options)
	if err == nil {
		t.Cleanup(func() { _ = u.Close() })
	}
	return u, f, err
}

func mustStartFake(t *testing.T, script string) (*UCI, fake) {
	t.Helper()
	u, f, err := startFake(t, script, UCIOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return u, f
}

func (f fake) log() string {
	text, _ := os.ReadFile(f.logPath)
	return string(text)
}

func (f fake) wantGone() {
	f.t.Helper()
	pid, _, _ := strings.Cut(f.log(), "\n")
	if _, err := os.Stat("/proc/" + pid + "/stat"); pid != "" && err == nil {
		f.t.Errorf("process %s is still there", pid)
	}
}
