package postgres

import (
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"

	"pawnpost/storage"
)

// The errors that callers can tell apart with errors.Is, besides those of package storage.
var (
	// ErrNewer means that a later release has upgraded the database.
	ErrNewer = errors.New("the database was upgraded by a newer version of Pawnpost")
	// ErrNoTables means that Pawnpost has never used the database.
	ErrNoTables = errors.New("the database has no Pawnpost tables")
	// ErrOutdated means that the tables are an earlier release's.
	ErrOutdated = errors.New("the database has an older schema")
	// ErrNotEmpty means that Import found records in the database.
	ErrNotEmpty = errors.New("the database is not empty")
)

// SQLSTATE codes. Those that begin with PP are raised by the schema's functions.
const (
	uniqueViolation = "23505"
	readOnly        = "25006"
	badLogin        = "28"
	noDatabase      = "3D000"
	noPrivilege     = "42501"
	nameTaken       = "42P07"
	tooManyClients  = "53300"
	lockTimeout     = "55P03"
	versionChanged  = "PP001"
	termOver        = "PP002"
	schemaNewer     = "PP003"
)

// refusal returns the error with which the server rolled a transaction back. It is blank
// for any other, including one with which the server ended the connection.
func refusal(err error) pgconn.PgError {
	if refused, is := errors.AsType[*pgconn.PgError](err); is && refused.SeverityUnlocalized == "ERROR" {
		return *refused
	}
	return pgconn.PgError{}
}

// isReadOnly reports whether the server has become a replica.
func isReadOnly(err error) bool { return refusal(err).Code == readOnly }

// explainConnection tells what waiting may mend from what it will not.
func explainConnection(err error) error {
	switch refused, is := errors.AsType[*pgconn.PgError](err); {
	case is && strings.HasPrefix(refused.Code, badLogin):
		return fmt.Errorf("%s; check the user and the password in the URL", refused.Message)
	case is && refused.Code == noDatabase:
		return fmt.Errorf("%s; make it with createdb", refused.Message)
	default:
		return fmt.Errorf("%w: %s", storage.ErrUnreachable, strings.Join(strings.Fields(err.Error()), " "))
	}
}
