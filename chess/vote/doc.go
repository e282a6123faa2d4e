// Package vote lets a team choose its move: one ballot for each turn of a game.
//
// Each member has one vote, which they may change until the deadline: for a legal
// move, to resign, or for a draw. Resigning and drawing take more than half of the
// votes cast. Otherwise the move with the most votes is played, and of moves that
// are level, the one with the earliest vote that still stands.
//
// A ballot that decides nothing, as nobody voted or nobody named a move, gets its
// time once more. If it then decides nothing again, the team has abandoned the game.
// Time during which the host was away is not counted. The ballot is the team's
// clock, so the game should have none of its own. The team sits at the board as one
// [game.Player], whose ID is not zero.
//
// Every transition is pure, as in package game. An error is a [game.Refusal], and
// means that nothing changed. Who belongs to a team is for the caller to check.
package vote
