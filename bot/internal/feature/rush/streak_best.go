package rush

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"pawnpost/bot/internal/chat"
	"pawnpost/bot/internal/discord"
	"pawnpost/bot/internal/host"
	"pawnpost/chess/game"
	"pawnpost/storage"
	"pawnpost/storage/ids"
)

const (
	showBest  chat.Verb = "runbest"
	shareBest chat.Verb = "runshare"
)

const errNoBest game.Refusal = "nobody has a streak run"

// listed is how many members a best list or a race's post names.
const listed = 15

type bestRun struct {
	game.Player
	solved int
	at     time.Time
}

func bestButton(v chat.Voice) discord.Button {
	return v.Button("streak.button.best", discord.Plain, chat.Control{Verb: showBest})
}

// ranking has each member's best run, the longest and then the earliest first. It leaves out those who are barred.
func (f *feature) ranking(ctx context.Context, c *chat.Call) (runs []bestRun, _ error) {
	query := storage.RecordQuery{Guild: c.Guild, Kind: streakRecord, Limit: host.Batch}
	for more := true; more; {
		page, err := f.Store.Records(ctx, query)
		if err != nil {
			return nil, err
		}
		for _, stored := range page {
			r, err := host.Decode[streak](stored, nil)
			if err != nil {
				return nil, err
			}
			if query.After = r.Key; r.Value.Best > 0 && !slices.Contains(c.Server.Club.Barred, memberOf(stored)) {
				runs = append(runs, bestRun{game.Player{ID: memberOf(stored), Name: r.Value.Name}, r.Value.Best, r.Value.BestAt})
			}
		}
		more = len(page) == query.Limit
	}
	if len(runs) == 0 {
		return nil, errNoBest
	}
	slices.SortStableFunc(runs, func(a, b bestRun) int { return cmp.Or(b.solved-a.solved, a.at.Compare(b.at)) })
	return runs, nil
}

// memberOf returns whose a streak's or a racer's record is.
func memberOf(r storage.Record) ids.Member { return r.Members[0] }

func bestCard(v chat.Voice, runs []bestRun) discord.Message {
	var lines []string
	for i, run := range runs[:min(len(runs), listed)] {
		lines = append(lines, fmt.Sprintf("`%2d` %s · %s", i+1, v.Name(run.Player), v.N("streak.list.solved", run.solved)))
	}
	return discord.Message{Embeds: []discord.Embed{{
		Title: v.T("streak.list.title"), Text: chat.Lines(lines...), Footer: v.T("streak.list.footer"), Color: chat.Accent,
	}}}
}

func (f *feature) bestRuns(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	runs, err := f.ranking(ctx, c)
	m := bestCard(c.Voice, runs)
	if i := slices.IndexFunc(runs, func(run bestRun) bool { return run.ID == c.User.ID }); i >= 0 {
		m.Text = c.T("streak.list.yours", "Best", strconv.Itoa(runs[i].solved), "Rank", strconv.Itoa(i+1), "Total", strconv.Itoa(len(runs)))
	}
	m.Rows = chat.Rows(c.ShareButton(chat.Control{Verb: shareBest}))
	return chat.Reply(m, err)
}

func (f *feature) shareBestRuns(ctx context.Context, c *chat.Call) (chat.Answer, error) {
	runs, err := f.ranking(ctx, c)
	if err != nil {
		return nil, err
	}
	v := f.VoiceIn(c.Guild)
	return f.ShareCard(c, bestCard(v, runs), v.Button("streak.button.try", discord.Primary, chat.Control{Verb: newRun}))
}
