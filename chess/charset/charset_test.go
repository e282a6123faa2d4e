package charset_test

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"pawnpost/chess/charset"
)

func TestBytesBecomeText(t *testing.T) {
	long := strings.Repeat("plain ", 20_000)
	for name, c := range map[string]struct {
		bytes, encoding, want string
		assumed               bool
	}{
		"nothing":                  {},
		"UTF-8":                    {bytes: long + "Réti 名", want: long + "Réti 名"},
		"a letter lost before":     {bytes: "é\ufffd\ufffdé", want: "é\ufffd\ufffdé"},
		"marked UTF-8":             {bytes: "\ufeffRéti", want: "Réti"},
		"marked UTF-16":            {bytes: "\xfe\xff\x04\x2f", want: "Я"},
		"a mark overrules a name":  {bytes: "\xff\xfe\x2f\x04", encoding: "windows-1251", want: "Я"},
		"Windows-1251":             {bytes: "\xc0\xed\xed\xe0", encoding: "CP1251", want: "Анна"},
		"named Windows-1252":       {bytes: "\x93gro\xdf\x94", encoding: "latin1", want: "“groß”"},
		"named UTF-16":             {bytes: "a\x00\xac\x20", encoding: "utf-16le", want: "a€"},
		"Windows-1252, late":       {bytes: long + "R\xe9ti \xe9", want: long + "Réti é", assumed: true},
		"Windows-1252 throughout":  {bytes: strings.Repeat("\x80", 20_000), want: strings.Repeat("€", 20_000), assumed: true},
		"long Cyrillic":            {bytes: strings.Repeat("Я名\ufffd", 3000) + strings.Repeat("名", 3000), want: strings.Repeat("Я名\ufffd", 3000) + strings.Repeat("名", 3000)},
		"accents throughout":       {bytes: strings.Repeat("\xe9", 9000), want: strings.Repeat("é", 9000), assumed: true},
		"files that were joined":   {bytes: "\ufeffRéti R\xe9ti Réti", want: "Réti Réti Réti", assumed: true},
		"long files, joined":       {bytes: strings.Repeat("\x80 名名 ", 9000), want: strings.Repeat("€ 名名 ", 9000), assumed: true},
		"Western, unmarked UTF-16": {bytes: "R\x00\xe9\x00", want: "Ré", assumed: true},
	} {
		encoding, err := charset.Named(c.encoding)
		if err != nil {
			t.Fatal(err)
		}
		for _, input := range []io.Reader{strings.NewReader(c.bytes), iotest.OneByteReader(strings.NewReader(c.bytes))} {
			r := charset.NewReader(input, encoding)
			if got, err := io.ReadAll(r); string(got) != c.want || err != nil || r.Assumed() != c.assumed {
				t.Errorf("%s: got %.40q, %v, assumed %v", name, got, err, r.Assumed())
			}
		}
	}
}

func TestAnUnknownNameIsRefused(t *testing.T) {
	for _, name := range []string{"russian", "iso-2022-kr"} {
		if _, err := charset.Named(name); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
