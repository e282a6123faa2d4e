package cli

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func TestDemoListensOnlyOnLoopback(t *testing.T) {
	// Validate opens no socket, so a broken check could not expose the demo here.
	for _, address := range []string{":8080", "0.0.0.0:8080", "[::]:8080", "192.0.2.1:8080", "chess.example:8080"} {
		if err := (demoCommand{Listen: address}).Validate(); err == nil || !strings.Contains(err.Error(), "must be a loopback address") {
			t.Errorf("%s: got %v", address, err)
		}
	}
	for _, address := range []string{"127.0.0.1:8080", "localhost:0", "[::1]:8080"} {
		if err := (demoCommand{Listen: address}).Validate(); err != nil {
			t.Errorf("%s: %v", address, err)
		}
	}
	for _, address := range []string{"8080", "127.0.0.1", "127.0.0.1:99999"} {
		pawnpost(t, "demo", "--listen", address).fails(exitMisuse, "needs an address and a port")
	}
}

func TestDemoSaysWhatToDoAboutATakenPort(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	pawnpost(t, "demo", "--listen", taken.Addr().String()).fails(exitFailure, "add --listen 127.0.0.1:0")
}

func TestDemoIgnoresSettingsAndLeavesNothing(t *testing.T) {
	folder, temporary := t.TempDir(), t.TempDir()
	t.Chdir(folder)
	t.Setenv("TMPDIR", temporary)
	write(t, "config.yaml", "not: [settings")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	output, stdout := io.Pipe()
	exit := make(chan int)
	go func() {
		environ := []string{"DISCORD_TOKEN=unused", "PAWNPOST_STORAGE_PATH=real.db"}
		code := execute(ctx, []string{"demo", "--listen", "127.0.0.1:0"}, &process{environ: environ, stdout: stdout, stderr: t.Output()})
		_ = stdout.Close()
		exit <- code
	}()

	line, _ := bufio.NewReader(output).ReadString('\n')
	response, err := http.Get(regexp.MustCompile(`http://\S+`).FindString(line))
	if err != nil {
		t.Fatalf("after %q: %v", line, err)
	}
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); !strings.Contains(string(page), "<title>Pawnpost demo</title>") {
		t.Errorf("got the page %q", page)
	}
	stop()
	if code := <-exit; code != exitOK {
		t.Errorf("got exit %d", code)
	}
	wantFiles(t, folder, "config.yaml")
	wantFiles(t, temporary)
}
