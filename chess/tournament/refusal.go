package tournament

import "pawnpost/chess/game"

// The reasons for which a transition refuses.
const (
	ErrName          game.Refusal = "a tournament's name takes 1 to 80 characters"
	ErrFormat        game.Refusal = "not a tournament format"
	ErrNeedsClock    game.Refusal = "a tournament needs a clock"
	ErrRounds        game.Refusal = "a Swiss takes 1 to 20 rounds"
	ErrSwissOnly     game.Refusal = "only a Swiss has a choice of the number of rounds"
	ErrRoundRobin    game.Refusal = "only a round robin can be double or all at once"
	ErrLiveAllAtOnce game.Refusal = "live rounds cannot be played all at once"
	ErrBreak         game.Refusal = "the break between rounds can be up to 14 days"
	ErrArenaOnly     game.Refusal = "only an arena has a length"
	ErrOverfull      game.Refusal = "more have joined than would fit"
	ErrTeams         game.Refusal = "a team match takes two different teams"

	ErrJoined     game.Refusal = "already in the tournament"
	ErrNotEntered game.Refusal = "not in the tournament"
	ErrFull       game.Refusal = "the tournament is full"
	ErrTooFew     game.Refusal = "a tournament needs two players"
	ErrStarted    game.Refusal = "the tournament has started"
	ErrOver       game.Refusal = "the tournament is over"
	ErrNoTeam     game.Refusal = "in neither team"
	ErrTeamFull   game.Refusal = "the team is full"

	ErrNoByes  game.Refusal = "only a Swiss has byes on request"
	ErrNoRound game.Refusal = "no such round"
	ErrPaired  game.Refusal = "the round has been paired"

	ErrNoPairing game.Refusal = "no such pairing"
	ErrNoResult  game.Refusal = "not a result"
)
