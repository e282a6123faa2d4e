package postgres

import (
	"context"
	"fmt"
	"strings"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
	"pawnpost/storage/internal/record"
)

// allGuilds leaps from server to server in each table's index, however many rows each has.
var allGuilds = func() string {
	selects := []string{`SELECT guild FROM notices`}
	for _, t := range tables {
		if t != notices && t.has("guild") {
			selects = append(selects, fmt.Sprintf(`(WITH RECURSIVE leap (guild) AS (SELECT min(guild) FROM %[1]s UNION ALL
				SELECT (SELECT min(guild) FROM %[1]s WHERE guild > leap.guild) FROM leap WHERE leap.guild IS NOT NULL) TABLE leap)`, t.name))
		}
	}
	return `SELECT guild FROM (` + strings.Join(selects, " UNION ") + `) AS known WHERE guild <> 0 AND ` + inShare + ` ORDER BY guild`
}()

// Guilds implements storage.Store.
func (a access) Guilds(ctx context.Context, share storage.Share) ([]ids.Guild, error) {
	return query(ctx, a, loadID[ids.Guild], allGuilds, shareArgs(share)...)
}

const (
	inBody   = `(strpos(body::text, $2) > 0 OR strpos(body::text, $3) > 0)`
	guildsOf = `SELECT guild FROM (
		SELECT guild FROM games WHERE white = $1 UNION SELECT guild FROM games WHERE black = $1
		UNION SELECT guild FROM games WHERE white = $4 AND NOT finished AND ` + inBody + `
		UNION SELECT guild FROM games WHERE black = $5 AND NOT finished AND ` + inBody + `
		UNION SELECT guild FROM challenges WHERE $1 IN (challenger, opponent)
		UNION SELECT guild FROM members WHERE id = $1
		UNION SELECT guild FROM attempts WHERE member = $1
		UNION SELECT guild FROM puzzles WHERE member = $1 AND member <> 0
		UNION SELECT guild FROM posts WHERE author = $1 AND author <> 0
		UNION SELECT guild FROM posts WHERE first_solver = $1 AND first_solver <> 0
		UNION SELECT guild FROM record_members WHERE member = $1
		UNION SELECT guild FROM servers WHERE ` + inBody + `
		UNION SELECT guild FROM tournaments WHERE ` + inBody + `
		UNION SELECT guild FROM rulings WHERE ` + inBody + `
		UNION SELECT guild FROM notices WHERE strpos(body::text, '"member":' || $2) > 0
	) AS naming WHERE guild <> 0 ORDER BY guild`
)

// GuildsOf implements storage.Store.
func (a access) GuildsOf(ctx context.Context, member ids.Member) ([]ids.Guild, error) {
	field, mention := record.Traces(member)
	return query(ctx, a, loadID[ids.Guild], guildsOf, uint64(member), field, mention, uint64(game.WhiteTeam), uint64(game.BlackTeam))
}

// Notices implements storage.Store. It reads the whole outbox.
func (a access) Notices(ctx context.Context, member ids.Member) ([]storage.Notice, error) {
	field, _ := record.Traces(member)
	return a.listNotices(ctx, `WHERE strpos(body::text, '"member":' || $1) > 0 ORDER BY queue, id`, field)
}
