package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"pawnpost/chess/charset"
)

const maxFileSize = 64 << 10

// readText returns a small file as UTF-8 with plain line ends and spaces, however
// an editor saved it, and whether Windows-1252 was assumed. Its errors leave out the path.
func readText(path string) (text string, assumed bool, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", false, withoutPath(err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err != nil {
		return "", false, withoutPath(err)
	}
	if len(data) > maxFileSize {
		return "", false, fmt.Errorf("it is larger than %d KiB", maxFileSize>>10)
	}
	decoded := charset.NewReader(bytes.NewReader(data), charset.Encoding{})
	data, err = io.ReadAll(decoded)
	if err != nil || bytes.ContainsFunc(data, func(r rune) bool { return r < '\t' }) {
		return "", false, errors.New("it is not text; save it as UTF-8")
	}
	tidy := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "\u200b", "", "\ufeff", "")
	return tidy.Replace(string(data)), decoded.Assumed(), nil
}

func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// unquoted removes the spaces and quotes that env files and word processors leave
// around a value.
func unquoted(value string) string {
	value = strings.TrimSpace(value)
	for _, quotes := range [...][2]string{{`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}} {
		inner, opens := strings.CutPrefix(value, quotes[0])
		if inner, closes := strings.CutSuffix(inner, quotes[1]); opens && closes {
			return strings.TrimSpace(inner)
		}
	}
	return value
}
