package e2e

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestTheSystemdUnitAllowsEverySocketThatTheBotUses(t *testing.T) {
	unit, err := os.ReadFile("../../../deploy/pawnpost.service")
	if err != nil {
		t.Fatal(err)
	}
	_, allowed, _ := strings.Cut(regexp.MustCompile(`(?m)^RestrictAddressFamilies=.*`).FindString(string(unit)), "=")
	for _, family := range []string{"AF_UNIX", "AF_INET", "AF_INET6"} {
		if !slices.Contains(strings.Fields(allowed), family) {
			t.Errorf("%s is not among %q", family, allowed)
		}
	}
}
