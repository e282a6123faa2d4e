package config

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

// ErrNoToken means that neither the file nor the environment gives a token.
var ErrNoToken = errors.New("no Discord token is set")

const redacted = "[redacted]"

// Token is a bot's token. Printed, logged or encoded, it shows nothing.
type Token struct {
	// Behind a pointer even where fmt cannot call Format, as in an unexported field.
	secret *string
}

// Reveal returns the token itself, without "Bot ".
func (t Token) Reveal() string {
	if t.secret == nil {
		return ""
	}
	return *t.secret
}

// Format hides the token from every verb of package fmt.
func (Token) Format(f fmt.State, _ rune) { _, _ = io.WriteString(f, redacted) }

// MarshalText hides the token from loggers and encoders.
func (Token) MarshalText() ([]byte, error) { return []byte(redacted), nil }

// Token returns the token, or ErrNoToken. A token file is read only now, so that
// commands which never connect need no right to it.
func (d Discord) Token() (Token, error) {
	if d.tokenFile == "" {
		if d.token.secret == nil {
			return Token{}, ErrNoToken
		}
		return d.token, nil
	}
	text, _, err := readText(d.tokenFile)
	if err != nil {
		return Token{}, d.tokenFileAt.errorf("%s names a file that cannot be read: %w", tokenFileKey, err)
	}
	token, err := parseToken(text)
	if err != nil {
		return Token{}, d.tokenFileAt.errorf("%s names a file that %w", tokenFileKey, err)
	}
	return token, nil
}

func parseToken(text string) (Token, error) {
	words := strings.Fields(strings.Map(func(r rune) rune {
		if strings.ContainsRune("\"'`“”‘’<>\u200b\ufeff", r) {
			return ' '
		}
		return r
	}, text))
	if len(words) > 0 && strings.EqualFold(words[0], "Bot") {
		words = words[1:]
	}
	if len(words) != 1 || strings.ContainsFunc(words[0], func(r rune) bool { return r < '!' || r > '~' }) {
		return Token{}, errors.New("must hold the token alone, in one piece; copy it again from the Bot page of your application")
	}
	return Token{&words[0]}, nil
}
