// Package cause makes errors that a program can word in another language. It finds them by their Phrase method.
package cause

import (
	"errors"
	"fmt"
)

type cause struct {
	english string
	wrapped error
	key     string
	values  []any
}

// New is fmt.Errorf with a key: the kind of error, and then a name for each value, as in "fen.kings Side Count".
// A number named Count decides the plural. A last value with no name is for English only.
func New(key, format string, values ...any) error {
	err := fmt.Errorf(format, values...)
	return &cause{err.Error(), errors.Unwrap(err), key, values}
}

// Under is New for an error that errors.Is matches to a broader one.
func Under(broader error, key, format string, values ...any) error {
	return &cause{fmt.Sprintf(format, values...), broader, key, values}
}

func (c *cause) Error() string                      { return c.english }
func (c *cause) Unwrap() error                      { return c.wrapped }
func (c *cause) Phrase() (key string, values []any) { return c.key, c.values }
