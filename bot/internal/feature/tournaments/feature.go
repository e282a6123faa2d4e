// Package tournaments has what all tournaments share: their settings, entries, schedule and post.
// A [Format] plays each one out.
package tournaments

import (
	"embed"
	"maps"
	"slices"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/chess/tournament"
	"pawnpost/storage"
)

//go:embed *.toml
var catalogue embed.FS

// In these controls, a tournament's ID stands in the place of a game's.
const (
	joinVerb       chat.Verb = "join"
	askToLeaveVerb chat.Verb = "leave"
	leaveVerb      chat.Verb = "leave!"
	startVerb      chat.Verb = "start"
	cancelVerb     chat.Verb = "calloff!"
	cancelAllVerb  chat.Verb = "calloffall!"
	standingsVerb  chat.Verb = "standings"
	// The Detail of these two is a member.
	removeVerb  chat.Verb = "takeout!"
	readmitVerb chat.Verb = "letback"
)

type feature struct {
	*chat.Shard
	formats Formats
}

// With returns the maker of the feature, which offers some formats.
func With(makers ...func(*chat.Shard) Formats) chat.Maker {
	return func(shard *chat.Shard) chat.Feature {
		f := &feature{Shard: shard, formats: Formats{}}
		for _, formats := range makers {
			maps.Copy(f.formats, formats(shard))
		}
		return f.feature()
	}
}

func (f *feature) feature() chat.Feature {
	serve := func(run Handler, suits Suits) chat.Handler { return Serve(f.Shard, run, suits) }
	which := []chat.Option{WhichOption(f.Shard)}
	start := f.WithClub(serve(f.whereAllowed(f.start), isOpen))
	leave := serve(f.askToLeave, HasMember)
	standings := f.Slowly(f.serve(f.standings, forStandings...))
	return chat.Feature{
		Catalogue: catalogue,
		Commands: []chat.Command{
			{Name: "tournament", Subcommands: []chat.Command{
				{Name: "create", Run: f.StartingGame(f.create), Options: createOptions()},
				{Name: "edit", Run: f.UnlessBarred(serve(f.edit, isOpen)), Options: slices.Concat(which, editOptions())},
				{Name: "start", Options: which, Run: start},
				{Name: "standings", Options: which, Run: standings},
				{Name: "leave", Options: which, Run: leave},
				{Name: "remove", Options: []chat.Option{chat.MemberOption.Required(), which[0]}, Run: serve(f.askToRemove, hasNamed)},
				{Name: "cancel", Options: which, Run: serve(askToCancel, isManaged)},
			}},
		},
		Controls: chat.Controls{
			joinVerb:       f.UnlessBarred(serve(f.whereAllowed(f.join), nil)),
			askToLeaveVerb: leave,
			leaveVerb:      serve(f.leave, nil),
			startVerb:      start,
			cancelVerb:     serve(f.cancel, nil),
			cancelAllVerb:  serve(f.cancel, nil),
			standingsVerb:  standings,
			removeVerb:     serve(f.remove, nil),
			readmitVerb:    serve(f.readmit, nil),
		},
		Limits: map[game.Refusal]int{
			tournament.ErrName: tournament.MaxNameLength, errTooManyTournaments: maxTournaments, errTooManyOrganised: maxOrganised,
		},
		Arrived: f.wake,
		Feature: host.Feature{
			Notices: host.Notices{
				storage.UpdateTournament: {Deliver: f.deliverPost}, checkInCall: {Deliver: f.deliverCall},
				putBack: {Deliver: f.deliverNews}, changed: {Deliver: f.deliverNews}, tooFewCame: {Deliver: f.deliverNews},
				channelClosed: {Deliver: f.deliverNews}, seriesOver: {Deliver: f.deliverNews}, asPlanned: {Deliver: f.deliverNews},
			},
			Deadlines:      map[storage.DueKind]host.Tick{storage.TournamentDue: f.tick},
			GameMoved:      f.rehome,
			ChannelDeleted: f.loseChannel,
			Barred:         f.expel,
			Forget:         []host.MemberStep{f.forget},
		},
	}
}
