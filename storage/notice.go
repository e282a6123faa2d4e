package storage

import (
	"time"

	"pawnpost/chess/game"
	"pawnpost/chess/puzzle"
	"pawnpost/chess/tournament"
	"pawnpost/storage/ids"
)

// Queue names one line of the outbox, whose notices are delivered in order. It is
// the ID of what they go to: a game, a channel, a member or a server.
type Queue uint64

// NoticeID numbers notices in the order of their commits. It is never reused.
type NoticeID uint64

// The kinds of notice that Discord adds to those of a game.
const (
	// OpenHome gives a game its thread, and first a post if it has none.
	OpenHome game.NoticeKind = "open_home"
	// UpdatePost brings the post of a challenge or game up to date, or makes the
	// post of a challenge that has none.
	UpdatePost game.NoticeKind = "update_post"
	// Reading answers Typed text that was not played with a question or a reason.
	Reading game.NoticeKind = "reading"
	// Refused answers Typed text with a Refusal.
	Refused game.NoticeKind = "refused"
	// Preview asks a member to confirm their Typed move.
	Preview game.NoticeKind = "preview"
	// WhichGame asks a member which of their games Typed text was meant for.
	WhichGame game.NoticeKind = "which_game"
	// PlayedElsewhere confirms a move typed outside its game's channel. Typed
	// holds its SAN.
	PlayedElsewhere game.NoticeKind = "played_elsewhere"
	// ShowAgain posts the current board, whether or not it was posted before.
	ShowAgain game.NoticeKind = "show_again"
	// Homeless tells the players that their game cannot be shown, and why.
	Homeless game.NoticeKind = "homeless"
	// DirectReminder is a reminder by DM.
	DirectReminder game.NoticeKind = "direct_reminder"
	// DirectMove carries a move Typed in a DM to the shard of its game. It is played, not posted.
	DirectMove game.NoticeKind = "direct_move"
	// Digest lists the games that wait for a member.
	Digest game.NoticeKind = "digest"
	// PostPuzzle posts a puzzle in the channel that is its Queue.
	PostPuzzle game.NoticeKind = "post_puzzle"
	// UpdatePuzzle brings the places of a PuzzlePost up to date.
	UpdatePuzzle game.NoticeKind = "update_puzzle"
	// TooEarlyToDraw and AheadSoNoDraw are the computer's refusals of a draw.
	TooEarlyToDraw game.NoticeKind = "too_early_to_draw"
	AheadSoNoDraw  game.NoticeKind = "ahead_so_no_draw"
	// VoteExtended says that a team has its time once more.
	VoteExtended game.NoticeKind = "vote_extended"
	// PostResult posts a game's result in the channel that is its Queue.
	PostResult game.NoticeKind = "post_result"
	// PostRuling tells a game's channel of an arbiter's Ruling.
	PostRuling game.NoticeKind = "post_ruling"
	// GrantRole and RevokeRole give a Member a Role, and take it away.
	GrantRole  game.NoticeKind = "grant_role"
	RevokeRole game.NoticeKind = "revoke_role"
	// UpdateTournament brings a tournament's post up to date, or makes it.
	UpdateTournament game.NoticeKind = "update_tournament"
	// RoundBegun and RoundOver announce a Round, and TournamentOver the final standings.
	RoundBegun     game.NoticeKind = "round_begun"
	RoundOver      game.NoticeKind = "round_over"
	TournamentOver game.NoticeKind = "tournament_over"
	// ForgetMember and ForgetServer ask a server's host to erase a Member, or all of the
	// server. They are carried out, not posted.
	ForgetMember game.NoticeKind = "forget_member"
	ForgetServer game.NoticeKind = "forget_server"
	// RatingsOutdated asks for a server's games to be rated again in order, and ReplayRatings
	// does that for all the requests before it. They are carried out, not posted.
	RatingsOutdated game.NoticeKind = "ratings_outdated"
	ReplayRatings   game.NoticeKind = "replay_ratings"
	// Anonymise takes a forgotten player's name off a game's post and thread.
	Anonymise game.NoticeKind = "anonymise"
)

// Notice is a fact waiting in the outbox: never a picture, a worded message or an
// interaction token.
type Notice struct {
	game.Notice
	ID      NoticeID
	Queue   Queue
	Guild   ids.Guild
	Game    game.ID
	Member  ids.Member
	Created time.Time
	Typed   Typed
	Refusal game.Refusal
	Puzzle  puzzle.ID
	Ruling  ids.Event
	Role    ids.Role

	Tournament tournament.ID
	Round      int
	// Record is the key of the record that it is about, whose kind follows from its own.
	Record RecordKey
	// Erasing says that it follows from a member's erasure.
	Erasing bool
}

// Typed is a message that was meant as a move.
type Typed struct {
	Channel ids.Channel
	Message ids.Message
	Text    string
	// Explicit says that it came with the prefix or a mention.
	Explicit bool
	// Direct says that it came in a DM.
	Direct bool
}
