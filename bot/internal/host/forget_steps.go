package host

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// forgetBatch bounds the records that one transaction erases or anonymises.
const forgetBatch = 200

// forgetSteps each draft a batch, or nothing once they find nothing left. Rulings come before
// the games that hold the member's name, and their record after the results that write it.
var forgetSteps = [...]func(*draft, context.Context, Request) error{
	(*draft).forgetChallenges, (*draft).forgetAttempts, (*draft).forgetShelf, (*draft).forgetPosts, (*draft).dropVotes,
	(*draft).forgetRulings, (*draft).forgetTournament, (*draft).forgetGames, (*draft).forgetMember, (*draft).forgetNotices,
}

// forgetChallenges keeps each challenge, closed and without the member, until its post says so.
func (d *draft) forgetChallenges(ctx context.Context, r Request) error {
	challenges, err := d.host.store.Challenges(ctx, r.Guild, r.Member)
	for _, c := range challenges[:min(len(challenges), forgetBatch)] {
		named, closed := &c.From, game.Cancelled
		if c.To.ID == r.Member {
			named, closed = &c.To, game.Declined
		}
		if *named = (game.Player{}); c.State == game.Open {
			c.State = closed
		}
		d.closeChallenge(c)
	}
	return err
}

func (d *draft) forgetAttempts(ctx context.Context, r Request) error {
	attempts, err := d.host.store.Attempts(ctx, r.Guild, r.Member, forgetBatch)
	d.DropAttempts = append(d.DropAttempts, attempts...)
	for _, a := range attempts {
		if err := d.uncount(ctx, a); err != nil {
			return err
		}
	}
	return err
}

func (d *draft) forgetShelf(ctx context.Context, r Request) error {
	puzzles, err := d.host.store.Puzzles(ctx, r.shelf(), forgetBatch)
	d.DropPuzzles = append(d.DropPuzzles, puzzles...)
	return err
}

func (d *draft) forgetPosts(ctx context.Context, r Request) error {
	posts, err := d.host.store.PuzzlePosts(ctx, r.Guild, r.Member)
	for _, post := range posts[:min(len(posts), forgetBatch)] {
		for _, named := range [...]*game.Player{&post.Author, &post.First} {
			if named.ID == r.Member {
				*named = game.Player{}
			}
		}
		d.savePost(post, true)
	}
	return err
}

// forgetRulings takes the member out of the rulings about them, but for those behind a bar
// that still holds. An arbiter stays answerable for their own.
func (d *draft) forgetRulings(ctx context.Context, r Request) error {
	server, err := d.host.Server(ctx, r.Guild)
	if err != nil {
		return err
	}
	barred := slices.Contains(server.Club.Barred, r.Member)
	mention := regexp.MustCompile(`(<@!?)?\b` + ids.Format(r.Member) + `\b>?`)
	for before := ids.Event(0); len(d.Redacted) == 0; {
		page, err := d.host.Rulings(ctx, r.Guild, before, forgetBatch)
		if err != nil || len(page) == 0 {
			return err
		}
		for _, stored := range page {
			before = stored.ID
			ruling, theirBar := stored, stored.Game == 0 && stored.Member == r.Member
			switch {
			case theirBar && barred:
				continue
			case theirBar:
				ruling.Reason = redacted
			case ruling.Game != 0:
				g, err := d.host.Game(ctx, r.Guild, ruling.Game)
				if err != nil {
					return err
				}
				if side, plays := g.Side(r.Member); plays {
					ruling.Reason = withoutName(ruling.Reason, g.Players[side].Name)
				}
			}
			if ruling.Reason = mention.ReplaceAllString(ruling.Reason, redacted); ruling.Member == r.Member {
				ruling.Member = 0
			}
			if ruling != stored {
				d.Redacted = append(d.Redacted, ruling)
			}
		}
	}
	return nil
}

// redacted stands for what was taken out of a text.
const redacted = "[…]"

// withoutName redacts a name where it stands as a word, in any letter case.
func withoutName(text, name string) string {
	if !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
		return text
	}
	word, err := regexp.Compile(`(?i)(^|[^\pL\pN])` + regexp.QuoteMeta(name) + `($|[^\pL\pN])`)
	if err != nil {
		return text
	}
	return word.ReplaceAllString(text, "${1}"+redacted+"${2}")
}

func (d *draft) forgetTournament(ctx context.Context, r Request) error {
	for _, over := range [...]bool{false, true} {
		events, err := d.host.store.Tournaments(ctx, r.Guild, over, 0)
		if err != nil {
			return err
		}
		for _, t := range events {
			if _, entered := t.Seat(r.Member); !entered && t.Organiser != r.Member {
				continue
			}
			if t.Organiser == r.Member {
				t.Organiser = 0
			}
			return d.progress(ctx, d.updateTournamentPost(t), t.Forget(r.Member, d.now), nil)
		}
	}
	return nil
}

func (d *draft) forgetGames(ctx context.Context, r Request) error {
	for _, finished := range [...]bool{false, true} {
		games, err := d.host.store.Games(ctx, storage.GameQuery{Guild: r.Guild, Member: r.Member, Finished: finished, Limit: forgetBatch})
		if err != nil {
			return err
		}
		for _, g := range games {
			next, notices, err := g.Forget(r.Member, d.host.Now(r.Guild))
			if err != nil {
				return err
			}
			d.notify(d.advance(g, next, notices), noticeOf(storage.Anonymise, anonymiseQueue(r.Guild)))
		}
	}
	return nil
}

func (d *draft) forgetMember(ctx context.Context, r Request) error {
	m, err := d.host.Member(ctx, r.Guild, r.Member)
	if m.Version != 0 {
		d.DropMembers = append(d.DropMembers, d.giveBand(m, 0))
	}
	return err
}

// forgetNotices drops what waits to be said to the member. Taking back a role needs their ID.
func (d *draft) forgetNotices(ctx context.Context, r Request) error {
	notices, err := d.host.store.Notices(ctx, r.Member)
	if err != nil {
		return err
	}
	notices = slices.DeleteFunc(notices, func(n storage.Notice) bool {
		return n.Guild != r.Guild || n.Kind == storage.ForgetMember || n.Kind == storage.RevokeRole
	})
	for _, n := range notices[:min(len(notices), forgetBatch)] {
		d.DropNotices = append(d.DropNotices, n)
		if n.Game == 0 || n.Queue != storage.Queue(n.Game) {
			continue
		}
		// It may have been all that held the clocks of someone else's game.
		g, err := d.host.Game(ctx, n.Guild, n.Game)
		if err != nil {
			return err
		}
		d.releaseIfShown(g)
	}
	return nil
}
