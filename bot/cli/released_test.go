package cli

import (
	"fmt"
	"io"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"pawnpost/bot/internal/released"
	"pawnpost/bot/standin"
)

func TestReleasedCommandLine(t *testing.T) {
	released.Hold(t, "command-line", commandEntries("pawnpost", kong.Must(&commands{}).Model.Node))
	// These two are read before the parser sees them.
	pawnpost(t, "help", "board").prints("--fen")
	pawnpost(t, "--version").prints(version())
}

func commandEntries(name string, command *kong.Node) []released.Entry {
	traits := released.Traits{"runs": released.Flag(command.Leaf())}
	if command.DefaultCmd != nil {
		traits["runs"], traits["default"] = released.Flag(true), command.DefaultCmd.Name
	}
	entries := []released.Entry{{Name: name, Traits: traits}}
	for i, argument := range command.Positional {
		entries = append(entries, released.Entry{Name: fmt.Sprintf("%s <%d>", name, i+1), Traits: valueTraits(argument)})
	}
	for _, flag := range command.Flags {
		entries = append(entries, released.Entry{Name: name + " --" + flag.Name, Traits: valueTraits(flag.Value)})
		if flag.Short != 0 {
			entries[len(entries)-1].Traits["short"] = string(flag.Short)
		}
	}
	for _, child := range command.Children {
		entries = append(entries, commandEntries(name+" "+child.Name, child)...)
	}
	return entries
}

func valueTraits(v *kong.Value) released.Traits {
	traits := released.Traits{"type": "text", "default": v.Default, released.Required: released.Flag(v.Required), released.Only: v.Enum}
	target := v.Target.Type()
	if target.Kind() == reflect.Pointer {
		target = target.Elem()
	}
	switch zero := reflect.Zero(target); {
	case v.IsBool():
		traits["type"] = "switch"
	case zero.CanInt():
		most := int64(^uint64(0) >> (65 - target.Bits()))
		traits["type"], traits[released.Min], traits[released.Max] = "integer", fmt.Sprint(-most-1), fmt.Sprint(most)
	case zero.CanUint():
		traits["type"], traits[released.Min], traits[released.Max] = "integer", "0", fmt.Sprint(^uint64(0)>>(64-target.Bits()))
	}
	return traits
}

var (
	metricType   = regexp.MustCompile(`(?m)^# TYPE (pawnpost_\w+|go_goroutines) (\w+)$`)
	metricLabel  = regexp.MustCompile(`(\w+)="([^"]*)"`)
	metricSample = `(?m)^%s(?:_bucket)?\{(.*)\} `
)

func TestReleasedMonitoring(t *testing.T) {
	address, await := newPatient(t, standin.Options{MessageContent: true}).runWithOps()
	await("connected to Discord")
	var now []released.Entry
	for _, path := range []string{"/healthz", "/metrics"} {
		answer, err := http.Get("http://" + address + path)
		if err != nil {
			t.Fatal(err)
		}
		body, err := io.ReadAll(answer.Body)
		if _ = answer.Body.Close(); err != nil {
			t.Fatal(err)
		}
		now = append(now, released.Entry{Name: "GET " + path, Traits: released.Traits{"status": fmt.Sprint(answer.StatusCode)}})
		now = append(now, metricEntries(string(body))...)
	}
	released.Hold(t, "monitoring", now)
}

// metricEntries has the labels of each metric, and the buckets of a histogram, which queries name.
func metricEntries(page string) (entries []released.Entry) {
	for _, metric := range metricType.FindAllStringSubmatch(page, -1) {
		var labels []string
		for _, sample := range regexp.MustCompile(fmt.Sprintf(metricSample, metric[1])).FindAllStringSubmatch(page, -1) {
			for _, label := range metricLabel.FindAllStringSubmatch(sample[1], -1) {
				name := label[1]
				if name == "le" {
					name += ":" + label[2]
				}
				if !slices.Contains(labels, name) {
					labels = append(labels, name)
				}
			}
		}
		entries = append(entries, released.Entry{Name: metric[1], Traits: released.Traits{"type": metric[2], released.Has: strings.Join(labels, ",")}})
	}
	return entries
}
