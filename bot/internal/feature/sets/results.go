package sets

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

// results is the work on a set, in order of the members' names.
type results struct {
	set
	// only narrows them to those who started from one assignment, unless it is zero.
	only    ids.Event
	solvers []standing
}

// reporting gives a handler the results that a call asks for. A menu's choice stands for its control's Detail.
func (f *feature) reporting(run func(context.Context, *chat.Call, results) (chat.Answer, error)) chat.Handler {
	return f.managing(func(ctx context.Context, c *chat.Call, s set) (chat.Answer, error) {
		r := results{set: s}
		only := s.assignment(eventOf(part(cmp.Or(c.Picked(), c.Control.Detail), 1)))
		if only != nil {
			r.only = only.ID
		}
		records, err := f.Store.Records(ctx, storage.RecordQuery{Guild: s.Guild, Kind: workKind, Prefix: s.Key + "/"})
		if err != nil {
			return nil, err
		}
		for _, stored := range records {
			w, err := host.Decode[workBody](stored, nil)
			if err != nil {
				return nil, err
			}
			if st := (standing{s, w}); only == nil || st.startedFrom(*only) {
				r.solvers = append(r.solvers, st)
			}
		}
		slices.SortStableFunc(r.solvers, func(a, b standing) int {
			return strings.Compare(strings.ToLower(a.work.Value.Name), strings.ToLower(b.work.Value.Name))
		})
		return run(ctx, c, r)
	})
}

func (r results) control(verb chat.Verb, page int, rest ...string) chat.Control {
	return r.set.control(verb, page, append([]string{ids.Format(r.only)}, rest...)...)
}

// heading names the set, and says where it was assigned if these are the results of one assignment.
func (r results) heading(v chat.Voice) string {
	lines := []string{"📊 " + chat.Joined(" · ", chat.Bold(r.title()), v.N("sets.size", len(r.Value.Items)), v.N("sets.solvers", len(r.solvers)))}
	var lost []ids.Channel
	for _, a := range r.Value.Assignments {
		if a.ID == r.only || len(r.Value.Assignments) == 1 {
			lines = append(lines, chat.Small(a.terms(v)))
		}
		if a.Lost && (a.ID == r.only || r.only == 0) {
			lost = append(lost, a.Channel)
		}
	}
	if slices.Sort(lost); len(lost) > 0 {
		lines = append(lines, v.T("sets.results.lost", "Channels", v.Or(chat.MentionChannels(slices.Compact(lost)))))
	}
	return chat.Lines(lines...)
}

func (a assignment) terms(v chat.Voice) string {
	var role, due string
	if a.Role != 0 {
		role = v.T("sets.post.for", "Role", chat.MentionRole(a.Role))
	}
	if !a.Due.IsZero() {
		due = v.T("sets.results.due", "Date", chat.Date(a.Due))
	}
	return chat.Joined(" · ", chat.MentionChannel(a.Channel), role, due)
}

// assignmentMenu narrows the results of a set that was assigned more than once.
func (r results) assignmentMenu(v chat.Voice) []discord.Row {
	if len(r.Value.Assignments) < 2 {
		return nil
	}
	choice := func(label string, only ids.Event) discord.Choice {
		return discord.Choice{Label: discord.Clip(label, 100), Value: results{set: r.set, only: only}.control(gridVerb, 0).Detail, Selected: only == r.only}
	}
	choices := []discord.Choice{choice(v.T("sets.results.all"), 0)}
	for i, a := range r.Value.Assignments {
		choices = append(choices, choice(chat.Joined(" · ", v.T("sets.results.assignment", "Number", strconv.Itoa(i+1)), chat.Plain(a.RoleName)), a.ID))
	}
	return []discord.Row{chat.Menu(r.set.control(gridVerb, 0, "assignments"), v.T("sets.results.which"), choices)}
}
