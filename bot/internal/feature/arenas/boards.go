package arenas

import (
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/feature/arenas/arena"
	"pawnpost/bot/internal/feature/tournaments"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

// outlasted tells a game in progress that its arena has ended. It is stored.
const outlasted game.NoticeKind = "arena_outlasted"

func isOver(_ storage.Notice, g storage.Game) bool { return g.Over() }

func tellOutlasted(s chat.Scene, _ storage.Notice) (discord.Message, error) {
	if s.Terms.Rated {
		return s.Say("arenas.outlasted.rated"), nil
	}
	return s.Say("arenas.outlasted.unrated"), nil
}

func occasion(v chat.Voice, g storage.Game) string {
	if !isInArena(g) {
		return ""
	}
	return chat.Joined(" · ", chat.Escape(g.Round.Name), v.TermsLine(g.Terms, g.Line.Start()))
}

// caption puts the arena's buttons under a game's last board, where its players are looking.
func caption(s chat.Scene, c *chat.Caption) {
	if !isInArena(s.Game) || !s.Over() {
		return
	}
	t := storage.Tournament{Tournament: tournament.Tournament{ID: s.Round.Tournament}}
	standings := tournaments.StandingsButton(s.Voice, t, discord.Plain)
	switch ending := s.Outcome.Ending; {
	case !counts(s.Game):
		c.Note, c.Buttons = s.T("arenas.board.too-late"), append(c.Buttons, standings)
		return
	case ending == game.Unstarted && s.Terms.NoFavours:
		c.Note = s.T("arenas.board.absent", "Player", s.Name(s.Players[s.EndedBy])) + " " + s.T("arenas.board.forfeit")
	case ending == game.Unstarted:
		c.Note = s.T("arenas.board.excused")
	case ending == game.Aborted:
		c.Note = s.T("arenas.board.forfeit")
	case ending == game.Ruled || ending == game.Voided: // A ruling may come long after the arena.
	case longestOutage(s.Started, s.Now) > patience:
		c.Note = s.T("arenas.board.all-paused")
	default:
		c.Note = s.T("arenas.board.next", "Time", s.Duration(arena.LastMoments))
	}
	// They take the place of the main button, Rematch, which would start a game outside the arena.
	others := slices.DeleteFunc(c.Buttons, func(b discord.Button) bool { return b.Style == discord.Primary })
	c.Buttons = append([]discord.Button{pauseButton(s.Voice, t), tournaments.JoinButton(s.Voice, t), standings}, others...)
}
