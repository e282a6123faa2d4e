package cli

import (
	"os"
	"strings"
	"testing"
)

type result struct {
	t              *testing.T
	code           int
	stdout, stderr string
}

// invocation is a command line's surroundings. The environment is otherwise empty.
type invocation struct {
	environ []string
	stdin   string
}

func (i invocation) run(t *testing.T, args ...string) result {
	var stdout, stderr strings.Builder
	code := execute(t.Context(), args, &process{i.environ, strings.NewReader(i.stdin), &stdout, &stderr})
	return result{t, code, stdout.String(), stderr.String()}
}

func pawnpost(t *testing.T, args ...string) result { return invocation{}.run(t, args...) }

// prints wants success, with the text in the output and nothing on standard error.
func (r result) prints(text string) result {
	r.t.Helper()
	if r.code != 0 || !strings.Contains(r.stdout, text) || r.stderr != "" {
		r.t.Errorf("got exit %d, output %q, errors %q; want success with %q", r.code, r.stdout, r.stderr, text)
	}
	return r
}

// fails wants an exit code, with the text on standard error and no output.
func (r result) fails(code int, text string) result {
	r.t.Helper()
	if r.code != code || !strings.Contains(r.stderr, text) || r.stdout != "" {
		r.t.Errorf("got exit %d, output %q, errors %q; want exit %d with %q", r.code, r.stdout, r.stderr, code, text)
	}
	return r
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func wantFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	var got []string
	for _, entry := range entries {
		got = append(got, entry.Name())
	}
	if err != nil || strings.Join(got, " ") != strings.Join(want, " ") {
		t.Errorf("the folder holds %q (%v), want %q", got, err, want)
	}
}

func TestHelpAndVersionNeedNoSettings(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "config.yaml", "broken: [")
	for _, help := range []string{"--help", "-h", "help"} {
		pawnpost(t, help).prints("replay").prints("restore")
	}
	pawnpost(t, "perft", "--help").prints("--depth")
	pawnpost(t, "help", "board").prints("--output")
	pawnpost(t, "version").prints("pawnpost devel (go")
	pawnpost(t, "--version").prints("pawnpost devel (go")
}

func TestWrongUseExitsWithTwo(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, want := range map[string]string{
		"reply":                          `did you mean "replay"`,
		"run --confg x":                  "--confg",
		"replay":                         "<file>",
		"backup":                         "<file>",
		"restore --replace":              "<file>",
		"check now":                      "now",
		"perft":                          "--depth",
		"perft --depth two":              "--depth",
		"perft --depth=-1":               "from 0 to 20",
		"perft --depth 21":               "from 0 to 20",
		"board --output a.png":           "--fen",
		"board --fen x -o pawnpost.db":   "must end in .png",
		"perft --depth 1 --fen 8/8 w KQ": "unexpected argument",
	} {
		pawnpost(t, strings.Fields(line)...).fails(2, want)
	}
	wantFiles(t, ".")
}
