package admin

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	maxBarred    = 1000
	maxBarLength = 365 * game.Day

	// These have the bar's hours as their Serial, and carry the member and the command that asked. Only the first voids games.
	confirmBar      chat.Verb = "bar!"
	confirmTimedBar chat.Verb = "timedbar!"
)

const (
	errBarredAlready game.Refusal = "the member is barred already"
	errNotBarred     game.Refusal = "the member is not barred"
	errTooManyBarred game.Refusal = "too many members are barred"
)

var (
	barLength = regexp.MustCompile(`^(\d{1,4}) ?(?:(h)(?:ours?)?|(d)(?:ays?)?|(w)(?:eeks?)?)$`)
	barUnits  = map[string]time.Duration{"h": time.Hour, "d": game.Day, "w": 7 * game.Day}
)

// lengthOfBar reads the option for, which gives whole hours. Without it a bar has no end, and the length zero.
func lengthOfBar(c *chat.Call) (length time.Duration, err error) {
	if c.Text("for") == "" {
		return 0, nil
	}
	if parts := barLength.FindStringSubmatch(strings.ToLower(strings.TrimSpace(c.Text("for")))); parts != nil {
		count, _ := strconv.Atoi(parts[1])
		length = time.Duration(count) * barUnits[strings.Join(parts[2:], "")]
	}
	if length == 0 || length > maxBarLength {
		err = c.Refuse("admin.bad-bar-length")
	}
	return length, err
}

func (f *feature) bar(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	if member, _ := c.Member("member"); member.Bot {
		return c.Tell("admin.bots-are-not-barred")
	}
	r, err := Draft(c, storage.MemberBarred)
	if err != nil {
		return nil, err
	}
	if r.Amount, err = lengthOfBar(c); err != nil {
		return nil, err
	}
	cost, err := f.costOfBar(ctx, c, r.Member)
	switch r.VoidsGames, _ = c.Bool("void_games"); {
	case err != nil:
		return nil, err
	case r.VoidsGames:
		return f.Slowly(func(ctx context.Context, c *chat.Call) (chat.Answer, error) { return f.askToVoid(ctx, c, r, cost) })(ctx, c)
	case r.Amount > 0 && cost != "":
		return askToBar(c, r, confirmTimedBar, c.T("admin.ask.timed-bar", "Member", c.MentionMember(r.Member), "Time", c.Duration(r.Amount)), cost)
	}
	return chat.Reply(Receipt(c.Voice, r), f.Host.Transact(ctx, c.ID, func(tx *host.Tx) error { return f.impose(ctx, c, tx, r) }))
}

func (f *feature) costOfBar(ctx context.Context, c *chat.Call, member ids.Member) (all string, _ error) {
	for _, costOf := range f.others.CostsOfBar {
		cost, err := costOf(ctx, f.Store, c, member)
		if err != nil {
			return "", err
		}
		all = chat.Lines(all, cost)
	}
	return all, nil
}

// countVoidable counts the games that a bar would void. It refuses an arbiter who played in one of them.
func (f *feature) countVoidable(ctx context.Context, c *chat.Call, bar storage.Ruling) (games int, _ error) {
	for _, finished := range [...]bool{false, true} {
		err := f.EachGame(ctx, storage.GameQuery{Guild: bar.Guild, Member: bar.Member, Finished: finished}, func(g storage.Game) error {
			if !isVoidedBy(bar, g) {
				return nil
			}
			if games++; impartialIn(c, g) != nil {
				return c.Refuse("admin.voids-own-game")
			}
			return nil
		})
		if err != nil {
			return 0, err
		}
	}
	return games, nil
}

// askToVoid says how many games a bar would void, and waits for Confirm.
func (f *feature) askToVoid(ctx context.Context, c *chat.Call, r storage.Ruling, cost string) (chat.Answer, error) {
	games, err := f.countVoidable(ctx, c, r)
	if err != nil {
		return nil, err
	}
	member := c.MentionMember(r.Member)
	if games == 0 {
		return c.Tell("admin.no-games-to-void", "Member", member)
	}
	ask := c.N("admin.ask.bar", games, "Member", member)
	if r.Amount > 0 {
		ask = c.N("admin.ask.bar-for", games, "Member", member, "Time", c.Duration(r.Amount))
	}
	return askToBar(c, r, confirmBar, ask, chat.Lines(cost, c.T("admin.voiding-is-final")))
}

func askToBar(c *chat.Call, r storage.Ruling, verb chat.Verb, ask, warning string) (chat.Answer, error) {
	confirm := chat.Control{Verb: verb, Serial: uint32(r.Amount / time.Hour), Detail: fmt.Sprintf("%d:%d", r.Member, r.ID)}
	return chat.Reply(discord.Message{
		Text:   ask,
		Embeds: []discord.Embed{{Text: warning, Footer: r.Reason, Color: chat.Accent}},
		Rows:   chat.Rows(c.Button("admin.confirm", discord.Danger, confirm), c.DismissButton("button.cancel", r.Arbiter)),
	})
}

// confirmBar takes a question as closed by any later ruling on its member's bar, so a second press does nothing.
func (f *feature) confirmBar(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	who, when, _ := strings.Cut(c.Control.Detail, ":")
	member, memberErr := ids.Parse[ids.Member](who)
	asked, askedErr := ids.Parse[ids.Event](when)
	if memberErr != nil || askedErr != nil || !member.IsPerson() || c.Control.Serial > uint32(maxBarLength/time.Hour) {
		return nil, chat.ErrUnknown
	}
	if err := impartial(c, member); err != nil {
		return nil, err
	}
	r := storage.Ruling{
		ID: c.ID, Guild: c.Guild, Arbiter: c.User.ID, Kind: storage.MemberBarred, Reason: c.Footer,
		Member: member, Amount: time.Duration(c.Control.Serial) * time.Hour, VoidsGames: c.Control.Verb == confirmBar,
	}
	if r.VoidsGames {
		if _, err := f.countVoidable(ctx, c, r); err != nil {
			return nil, err
		}
	}
	return chat.FollowOn(Receipt(c.Voice, r), f.Host.Transact(ctx, c.ID, func(tx *host.Tx) error {
		// The log is read after the server's record, whose version then vouches for it.
		if err := f.impose(ctx, c, tx, r); err != nil {
			return err
		}
		log, err := f.Store.Rulings(ctx, c.Guild, 0, host.Batch)
		overtaken := slices.ContainsFunc(log, func(later storage.Ruling) bool {
			return later.ID > asked && later.Member == member && isAboutBar(later)
		})
		if overtaken || c.ID.Time().Sub(asked.Time()) > game.Day || !onQuestion(c) {
			return c.Refuse("admin.question-closed")
		}
		return err
	}))
}

func isAboutBar(r storage.Ruling) bool {
	return r.Kind == storage.MemberBarred || r.Kind == storage.MemberUnbarred || r.Kind == storage.BarExpired
}

// impose drafts and logs a bar, in the place of any that the member has. It also cancels their challenges and
// votes, and takes them out of tournaments, which must not hand the arbiter a game.
func (f *feature) impose(ctx context.Context, c *chat.Call, tx *host.Tx, r storage.Ruling) error {
	s, err := f.Store.Server(ctx, r.Guild)
	switch barred, timed := lift(&s.Club, r.Member); {
	case err != nil:
		return err
	case barred && !timed && r.Amount == 0 && !r.VoidsGames:
		return errBarredAlready
	case len(s.Club.Barred) >= maxBarred:
		return errTooManyBarred
	}
	if s.Club.Barred = append(s.Club.Barred, r.Member); r.Amount > 0 {
		s.Club.TimedBars = append(s.Club.TimedBars, storage.TimedBar{Member: r.Member, Ends: r.ID.Time().Add(r.Amount)})
		slices.SortStableFunc(s.Club.TimedBars, func(a, b storage.TimedBar) int { return a.Ends.Compare(b.Ends) })
	}
	tx.Rulings = []storage.Ruling{r}
	if err := f.saveBars(ctx, tx, s); err != nil {
		return err
	}
	if err := tx.Bar(ctx, r.Guild, r.Member); err != nil {
		return err
	}
	if slices.ContainsFunc(tx.Games, func(g storage.Game) bool { return g.Over() && impartialIn(c, g) != nil }) {
		return c.Refuse("admin.ends-own-game")
	}
	if !r.VoidsGames {
		return nil
	}
	return f.beginVoiding(tx, r)
}

func (f *feature) unbar(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	r, err := Draft(c, storage.MemberUnbarred)
	if err != nil {
		return nil, err
	}
	return chat.Reply(Receipt(c.Voice, r), f.Host.Transact(ctx, c.ID, func(tx *host.Tx) error {
		s, err := f.Store.Server(ctx, r.Guild)
		if err != nil {
			return err
		}
		if barred, _ := lift(&s.Club, r.Member); !barred {
			return errNotBarred
		}
		tx.Rulings = []storage.Ruling{r}
		return f.saveBars(ctx, tx, s)
	}))
}

// lift takes away a member's bar, and reports whether they had one and whether that had an end.
func lift(club *storage.Club, member ids.Member) (barred, timed bool) {
	bars, timedBars := len(club.Barred), len(club.TimedBars)
	club.Barred = slices.DeleteFunc(club.Barred, func(id ids.Member) bool { return id == member })
	club.TimedBars = slices.DeleteFunc(club.TimedBars, func(b storage.TimedBar) bool { return b.Member == member })
	return len(club.Barred) < bars, len(club.TimedBars) < timedBars
}
