package vote

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"pawnpost/chess"
	"pawnpost/chess/game"
)

func at(second int) game.Now { return game.Now{At: time.Unix(1e9+int64(second), 0)} }

// table is a game between teams 100 and 200, with a ballot that is open from 0 to 60.
type table struct {
	*testing.T
	g game.Game
	b Ballot
}

func sit(t *testing.T, moves ...string) *table {
	s := &table{T: t}
	s.g, _ = game.New(1, game.Player{ID: 100}, game.Player{ID: 200}, chess.Start(), game.Terms{}, at(0))
	for _, san := range moves {
		s.apply(Outcome{Verdict: Decided, Choice: s.choice(san)})
	}
	var err error
	s.b, err = Open(s.g, time.Minute, at(0).At)
	s.expect(err, nil)
	return s
}

func (s *table) expect(got, want error) {
	s.Helper()
	if !errors.Is(got, want) {
		s.Fatalf("got %v, want %v", got, want)
	}
}

func (s *table) choice(text string) Choice {
	if m, err := s.g.Position().ParseSAN(text); err == nil {
		return Choice{Play, m}
	}
	return Choice{Action: Action(text)}
}

func (s *table) cast(voter game.PlayerID, text string, second int) (err error) {
	before, votes := s.b, slices.Clone(s.b.Votes)
	s.b, err = s.b.Cast(s.g, voter, s.choice(text), at(second))
	if !slices.Equal(before.Votes, votes) {
		s.Fatal("Cast changed its receiver")
	}
	return err
}

func (s *table) apply(o Outcome) {
	var err error
	s.g, _, err = o.Apply(s.g, at(0))
	s.expect(err, nil)
}

func (s *table) tick(second int, want Verdict) (o Outcome) {
	s.Helper()
	if s.b, o = s.b.Tick(at(second)); o.Verdict != want {
		s.Fatalf("at %d: got %+v, want %q", second, o, want)
	}
	s.apply(o)
	return o
}

func TestWhatWins(t *testing.T) {
	// A vote is the voter's letter and their choice, one each second.
	for name, c := range map[string]struct{ votes, want string }{
		"most votes":                    {"a:e4 b:d4 c:d4", "d4"},
		"a tie goes to the earliest":    {"a:e4 b:d4 c:d4 d:e4", "e4"},
		"one vote each":                 {"a:e4 b:d4 b:d4 b:d4", "e4"},
		"a changed vote goes last":      {"a:e4 b:d4 a:c4 a:e4", "d4"},
		"a repeat keeps its place":      {"a:e4 b:d4 a:e4", "e4"},
		"a plurality does not resign":   {"a:resign b:resign c:e4 d:d4 e:c4", "e4"},
		"half does not resign":          {"a:resign b:e4", "e4"},
		"half does not draw":            {"a:draw b:draw c:d4 d:e4", "d4"},
		"a majority resigns":            {"a:e4 b:resign c:resign", "resign"},
		"a majority draws":              {"a:e4 b:draw c:draw", "draw"},
		"resign and draw do not add up": {"a:resign b:draw c:e4", "e4"},
	} {
		t.Run(name, func(t *testing.T) {
			s := sit(t)
			for second, v := range strings.Fields(c.votes) {
				s.expect(s.cast(game.PlayerID(v[0]), v[2:], second), nil)
			}
			want := s.choice(c.want)
			s.tick(60, Waiting)
			if got := s.tick(61, Decided); got.Choice != want || s.g.Line.LastMove() != want.Move || s.g.Over() != (want.Action == Resign) {
				t.Errorf("got %+v and %v, want %v", got, s.g.Outcome, want)
			}
			s.tick(62, Waiting)
		})
	}
}

func TestVotesCountByWhenTheyWereWritten(t *testing.T) {
	s := sit(t)
	s.expect(errors.Join(s.cast(1, "e4", 9), s.cast(2, "d4", 5), s.cast(2, "c4", 4)), nil)
	if got, want := s.b.Tally(), []Count{{s.choice("d4"), 1}, {s.choice("e4"), 1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got, _ := s.b.Forget(2).Leader(); got != s.choice("e4") {
		t.Errorf("%v leads without the forgotten vote", got)
	}
}

func TestNoDecisionExtendsOnce(t *testing.T) {
	for want, s := range map[chess.Outcome]*table{
		{Ending: game.Aborted}:                              sit(t),
		{Result: chess.BlackWins, Ending: game.Resignation}: sit(t, "e4", "e5"),
	} {
		s.tick(500, Extended)
		s.expect(errors.Join(s.cast(1, "resign", 510), s.cast(2, "draw", 560)), nil)
		s.tick(560, Waiting)
		s.tick(561, Abandoned)
		s.tick(999, Waiting)
		if s.g.Outcome != want {
			t.Errorf("got %v, want %v", s.g.Outcome, want)
		}
	}
}

func TestADrawIsOfferedWithAMoveAndAccepted(t *testing.T) {
	s := sit(t, "e4", "e5")
	s.expect(errors.Join(s.cast(1, "draw", 1), s.cast(2, "draw", 2), s.cast(3, "Nf3", 3)), nil)
	s.tick(61, Decided)
	s.expect(s.cast(1, "draw", 62), game.ErrOfferStands)
	s.tick(122, Decided)
	s.b, _ = Open(s.g, time.Minute, at(122).At)
	s.expect(s.cast(4, "draw", 123), nil)
	s.tick(183, Decided)
	if s.g.Outcome.Ending != game.Agreement || s.g.Line.Len() != 3 {
		t.Errorf("got %v after %d plies", s.g.Outcome, s.g.Line.Len())
	}
	s.expect(s.cast(4, "Nc6", 184), game.ErrOver)
	_, err := Open(s.g, time.Minute, at(184).At)
	s.expect(err, game.ErrOver)
}

func TestRefusals(t *testing.T) {
	s := sit(t)
	_, err := Open(s.g, time.Second, at(0).At)
	s.expect(err, game.ErrPerMoveRange)
	_, err = s.b.Cast(s.g, 1, sit(t, "e4").choice("e5"), at(1))
	s.expect(err, game.ErrIllegalMove)
	_, err = s.b.Cast(sit(t, "e4").g, 1, s.choice("resign"), at(1))
	s.expect(err, ErrClosed)
	s.expect(s.cast(1, "play", 1), game.ErrIllegalMove)
	s.expect(s.cast(1, "pass", 1), ErrNoChoice)
	s.expect(s.cast(0, "e4", 1), game.ErrNotPlayer)
	s.expect(s.cast(1, "e4", 61), ErrClosed)
	for voter := range game.PlayerID(MaxVoters) {
		s.expect(s.cast(voter+1, "e4", 1), nil)
	}
	s.expect(s.cast(MaxVoters+1, "e4", 2), ErrFull)
	s.expect(s.cast(1, "d4", 2), nil)
}

func TestOutagesAreNotCounted(t *testing.T) {
	b := sit(t).b
	span := func(from, until int) game.Span { return game.Span{From: at(from).At, Until: at(until).At} }
	for want, outages := range map[int][]game.Span{
		60:  {span(-20, -10), span(61, 90), {From: at(100).At}},
		65:  {span(-20, 5)},
		90:  {span(20, 40), span(10, 30), span(12, 14)},
		120: {span(50, 100), span(105, 115)},
	} {
		if got, due := b.Due(outages); !due || !got.Equal(at(want).At) {
			t.Errorf("%v: due %v, want second %d", outages, got, want)
		}
	}
	if _, o := b.Tick(game.Now{At: at(999).At, Outages: []game.Span{{From: at(30).At}}}); o.Verdict != Waiting {
		t.Errorf("%q during an outage", o.Verdict)
	}
}
