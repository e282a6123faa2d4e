package view

import (
	"fmt"

	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/chess/vote"
)

var refusals = map[game.Refusal]string{
	game.ErrNotPlayer:   "Only the two players can do that. You can start a game of your own with /challenge.",
	game.ErrOver:        "That game is over. Press **Rematch** under its last board, or use /challenge.",
	game.ErrNotOver:     "That game is still on. Finish it first, or use /challenge to start another.",
	game.ErrTimeUp:      "Time ran out before that, so it doesn't count. The result follows in a moment.",
	game.ErrNotYourTurn: "It isn't your turn. I'll ping you when it is.",
	game.ErrIllegalMove: "That move doesn't fit the position any more. Use /board to see it, and pick again.",
	game.ErrTouched:     "Touch-move: you picked another piece first, so you have to move that one. Press **Move** to see its squares.",
	game.ErrUnderWay:    "You have both moved, so it's too late to abort. You can offer a /draw or /resign.",

	game.ErrNoAborts:   "A tournament game can't be aborted. You can /resign it, or withdraw with `/tournament leave`.",
	game.ErrNoGifts:    "Tournament games have no gifts of time. If something went wrong, ask an admin.",
	game.ErrSameResult: "The game has that result already, so nothing was changed.",

	game.ErrOfferStands:       "Your offer still stands. Give your opponent a moment to answer.",
	game.ErrOfferGone:         "That offer no longer stands. Play on, or make a new one.",
	game.ErrOwnOffer:          "That's your own offer. It's for your opponent to answer.",
	game.ErrOfferTooSoon:      fmt.Sprintf("Your last draw offer was declined. You can offer again %d moves after that.", game.DrawOfferPause/2),
	game.ErrNoClaim:           "No draw can be claimed here. You can offer one with /draw.",
	game.ErrNothingToTakeBack: "You haven't made a move yet, so there's nothing to take back.",
	game.ErrNoTakebacks:       "This game has no takebacks. Play on!",
	game.ErrOfferWaits:        "Your opponent has asked for a takeback. Accept or decline that first.",
	game.ErrAskedThisTurn:     "That takeback was declined. Play on!",

	game.ErrNoClock:    "This game has no clock, so take all the time you like.",
	game.ErrEnoughTime: "That clock can't hold any more time. Try again later.",
	game.ErrOwnClock:   "Only your opponent can give you more time. You can still make your move.",
	game.ErrNotOverdue: "You can only claim that while your opponent is out of time. Play on!",

	game.ErrUnreadableControl: "I can't read that `time`. Try `3d` for three days a move, `5+3` for a live game, or `none`.",
	game.ErrPerMoveRange:      "The time per move can be 10 seconds to 14 days. Try `3d`, or `none` for no clock.",
	game.ErrLiveRange:         "A live game can have 30 seconds to 3 hours each, plus up to 180 seconds a move. Try `10+5`.",

	game.ErrLivePlan:     "Live games have no conditional moves. They work in games with a time per move, or no clock.",
	game.ErrPlanEnd:      "A line has to end with your reply to a move of your opponent's. Add that reply and try again.",
	game.ErrPlanTooLong:  fmt.Sprintf("A line can have up to %d moves by each side. Try a shorter one.", game.MaxPlanPlies/2),
	game.ErrTooManyPlans: fmt.Sprintf("You have %d lines in this game, which is the most. Make room with `/conditional clear`.", game.MaxPlans),

	game.ErrOnVacation:     "You are on vacation already. `/vacation status` says until when.",
	game.ErrNotOnVacation:  "You aren't on vacation. `/vacation start` begins one.",
	game.ErrNoVacationLeft: "You have no vacation left this year. You could ask your opponents for /moretime.",

	game.ErrOwnChallenge:    "You can't play against yourself. Wait for an opponent, or /challenge someone else.",
	game.ErrNotInvited:      "This challenge is for someone else. You can make your own with /challenge.",
	game.ErrNotChallenger:   "Only the member who made this challenge can cancel it.",
	game.ErrOpenChallenge:   "This challenge is open to anyone, so there's no need to decline.",
	game.ErrChallengeClosed: "This challenge is no longer open. You can make a new one with /challenge.",
	game.ErrStartIsOver:     "The game would be over at once in that position. Try another FEN.",

	host.ErrNoPuzzle:      "I have no puzzle with that ID. Check its capitals, or use `/puzzle next` alone for a new one.",
	host.ErrNoPuzzlesLeft: "You have seen every puzzle of that kind. Try another theme, or `/puzzle next` alone.",
	host.ErrNoOpenPuzzle:  "You have no puzzle open. `/puzzle next` gives you one.",
	host.ErrImporting:     "I'm busy with another import. Please send the file again in a minute.",
	host.ErrShelfFull:     fmt.Sprintf("This server has imported %d puzzles, which is the most. Whoever runs the bot can add more with `pawnpost puzzles import`.", host.MaxImported),

	host.ErrTooManyComputerGames: fmt.Sprintf("You have %d games on against the computer, which is the most. Finish or /resign one first.", host.MaxComputerGames),
	host.ErrNoHints:              "Hints are for games against the computer. Start one with /computer.",
	host.ErrTodaysPuzzle:         "That position is from today's puzzle, so the engine has to stay out of it. Try again once the solution is out.",
	host.ErrInPlay:               "People here are playing that very position, so the engine has to stay out of it. Try again once they have moved on.",
	host.ErrReviewing:            "I'm still working on your last review. Ask again when it's done.",
	host.ErrReviewsBusy:          "Many reviews are waiting just now. Please ask again in a few minutes.",

	host.ErrTooManyVoteGames: fmt.Sprintf("This server has %d vote games on, which is the most. Join one of those: `/games all:True` lists them.", host.MaxVoteGames),
	host.ErrOwnVoteGame:      "A vote game that you started is still on. Start the next when it's over, or ask an admin.",
	host.ErrVoteOnHold:       "That vote is on hold, as I couldn't post its board. I'm trying again now; if no board comes, /board says why.",
	host.ErrByVote:           "This game is played by vote. Press **Vote** under the board, or use `/votechess vote`.",
	host.ErrNoVote:           "No vote is open there. `/votechess start` begins a game.",
	host.ErrOtherTeam:        "This vote is for the team to move, and you don't have its role. Watch for your own team's turn.",
	host.ErrBothTeams:        "You have the roles of both teams, so you can't vote. Drop one of them first.",
	vote.ErrClosed:           "That vote has closed. Use the newest board.",
	vote.ErrFull:             fmt.Sprintf("This vote has %d voters, which is the most. Try the next move.", vote.MaxVoters),
	vote.ErrNoChoice:         "You can vote for a move, `resign` or `draw`. Try one of those.",

	tournament.ErrName:          fmt.Sprintf("A tournament needs a name of up to %d characters. Try another.", tournament.MaxNameLength),
	tournament.ErrFormat:        "The `format` can be `round-robin` or `swiss`. Pick one of those.",
	tournament.ErrNeedsClock:    "A tournament needs a clock, or one player could hold it up. Set `time` to something like `3d` or `5+3`.",
	tournament.ErrRounds:        fmt.Sprintf("A Swiss can have 1 to %d rounds. Try another number.", tournament.MaxSwissRounds),
	tournament.ErrSwissOnly:     "Only a Swiss takes `rounds`: in a round robin, everyone plays everyone. Leave it out, or set `format` to `swiss`.",
	tournament.ErrRoundRobin:    "Only a round robin can be `double` or `all_at_once`. Leave those out of a Swiss.",
	tournament.ErrLiveAllAtOnce: "Live games can't all be played at once. Leave `all_at_once` out, or set `time` to something like `3d`.",
	tournament.ErrBreak:         "The `break` between rounds can be up to 14 days. Try a shorter one.",
	tournament.ErrJoined:        "You're in already. I'll ping you when your first game starts.",
	tournament.ErrNotEntered:    "You aren't playing in that tournament. `/tournament standings` shows who is.",
	tournament.ErrFull:          "That tournament is full. You could start another with `/tournament create`.",
	tournament.ErrTooFew:        "A tournament needs at least two players. Wait for more to press **Join**.",
	tournament.ErrStarted:       "That tournament has started. `/tournament standings` shows how it's going.",
	tournament.ErrOver:          "That tournament is over. You could start another with `/tournament create`.",
	tournament.ErrNoPairing:     "That game isn't part of the tournament, so nothing was changed. `/tournament standings` shows its games.",
	tournament.ErrNoResult:      "A tournament game can't have that result, so nothing was changed. Give a win or a draw, or void it.",
	host.ErrNoTournament:        "I can't find that tournament. Pick one from the list, or start one with `/tournament create`.",
	host.ErrNotOrganiser:        "Only the tournament's organiser or an admin can do that. Ask one of them.",
	host.ErrTooManyTournaments:  fmt.Sprintf("This server has %d tournaments on, which is the most. Wait for one to end.", host.MaxTournaments),
	host.ErrTooManyOrganised:    fmt.Sprintf("You are running %d tournaments, which is the most. Finish or cancel one first.", host.MaxOrganised),

	host.ErrBarredAlready: "That member is barred already. `/admin unbar` lifts it.",
	host.ErrNotBarred:     "That member isn't barred, so nothing was changed.",
	host.ErrTooManyBarred: fmt.Sprintf("This server has barred %d members, which is the most. Lift a bar with `/admin unbar` first.", host.MaxBarred),
	host.ErrNotTheirGame:  "That member doesn't play in that game, so nothing was changed. Name one of its two players.",

	host.ErrNoGame:            "I can't find that game. /games lists yours, and /challenge starts a new one.",
	host.ErrNoGameWaiting:     "No game is waiting for your move. /games lists yours, /challenge starts one, and /help shows the rest.",
	host.ErrNotAMove:          "I only read moves here. Use /help in your server to see what else I can do.",
	host.ErrStale:             "The game has moved on since then, so nothing was done. Use the newest board.",
	host.ErrUnseen:            "That was written before you could see the new position, so I didn't play it. Look at the board, and send it again if you still want it.",
	host.ErrUnsaved:           "I couldn't save that, so it was not made. Your clock is stopped meanwhile. Please send it again in a minute.",
	host.ErrUnsure:            "I can't tell whether that was saved. Your clock is stopped meanwhile. Check /board in a minute before you send it again.",
	host.ErrMissed:            "I was away when you wrote that, so I didn't play it. Check /board, and send it again if you still want it.",
	host.ErrWithheld:          "That mentions my role, so Discord didn't show me what you wrote. Mention me instead, the one with the picture, or use /move.",
	host.ErrCatchingUp:        "I'm still catching up on that game, so nothing was done. Please try again in a moment.",
	host.ErrTooManyChallenges: fmt.Sprintf("You have %d open challenges, which is the most. Cancel one first.", host.MaxOpenChallenges),
	host.ErrRematchAsked:      "There is a rematch already. Look in the channel where this game began.",
	game.ErrOpponentGone:      "Your opponent has left, so there can be no rematch. Use /challenge to find another.",
	host.ErrLeftServer:        "You are no longer in that game's server, so I didn't play that. Join it again to play on.",
	host.ErrHomeWorks:         "That game is working where it is. /games has the link.",
}

// Refusal says why something was not done, and what to do instead.
func Refusal(r game.Refusal) discord.Message {
	if text, known := refusals[r]; known {
		return say("%s", text)
	}
	return Fault()
}

// Fault apologises for an error of the bot's own.
func Fault() discord.Message {
	return say("Something went wrong on my side. Please try again in a moment.")
}

// SlowDown answers a member who has asked for too much at once.
func SlowDown() discord.Message {
	return say("That's a lot at once! Wait a few seconds and try again.")
}

// Unknown answers a command or button that this version does not have.
func Unknown() discord.Message { return say("I don't know that one. /help shows what I can do.") }

// NotYours refuses a button on another member's question.
func NotYours() discord.Message { return say("That question is for someone else to answer.") }

// AlreadyDone answers a request that Discord delivered twice.
func AlreadyDone() discord.Message { return say("That's done.") }
