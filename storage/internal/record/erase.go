package record

import (
	"errors"

	"pawnpost/storage/ids"
)

// ErrErasureNotAlone refuses a change that erases a server and holds records too.
var ErrErasureNotAlone = errors.New("a change that erases a server can hold no other record")

// Traces returns how a member's ID shows in a stored body: as a field, and as a mention in a text.
func Traces(member ids.Member) (field, mention string) {
	return `"` + ids.Format(member) + `"`, "@" + ids.Format(member)
}
