package cli

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// stallLimit is how long a download may go without a byte.
const stallLimit = time.Minute

var errStalled = fmt.Errorf("the server sent nothing for %v", stallLimit)

// openSource opens a file, an address or standard input. The size is -1 if it is not known.
func openSource(ctx context.Context, p *process, source string) (_ io.ReadCloser, size int64, err error) {
	switch {
	case source == "-":
		return io.NopCloser(p.stdin), -1, nil
	case strings.HasPrefix(source, "http://"), strings.HasPrefix(source, "https://"):
		return download(ctx, source)
	}
	file, err := os.Open(source)
	if err != nil {
		return nil, 0, err
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		return file, info.Size(), nil
	}
	return file, -1, nil
}

// patientBody is a response that is given up when it stalls.
type patientBody struct {
	io.ReadCloser
	patience *time.Timer
}

func (b patientBody) Read(p []byte) (int, error) {
	b.patience.Reset(stallLimit)
	defer b.patience.Stop()
	return b.ReadCloser.Read(p)
}

func download(ctx context.Context, address string) (io.ReadCloser, int64, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	patience := time.AfterFunc(stallLimit, func() { cancel(errStalled) })
	defer patience.Stop()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, 0, err
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, 0, err
	}
	if response.StatusCode != http.StatusOK {
		_ = response.Body.Close()
		return nil, 0, fmt.Errorf("%s: the server answered %s", address, response.Status)
	}
	return patientBody{response.Body, patience}, response.ContentLength, nil
}

// withProgress draws a bar as the input is read, if the screen is a terminal.
func withProgress(screen io.Writer, input io.Reader, size int64) (_ io.Reader, clearBar func()) {
	if file, is := screen.(*os.File); !is || !term.IsTerminal(int(file.Fd())) || size == 0 {
		return input, func() {}
	}
	bar := progressbar.NewOptions64(size, progressbar.OptionSetWriter(screen), progressbar.OptionSetDescription("importing"),
		progressbar.OptionShowBytes(true), progressbar.OptionThrottle(200*time.Millisecond), progressbar.OptionClearOnFinish())
	return io.TeeReader(input, bar), sync.OnceFunc(func() { _ = bar.Finish() })
}
