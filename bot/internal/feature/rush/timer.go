package rush

import (
	"slices"
	"time"

	"pawnpost/chess/game"
)

// maxComeback bounds how long a timer waits for its racer after an outage.
const maxComeback = 30 * time.Second

// timer runs out at Until, unless outages since From stop it. Nothing can tell a racer that the bot is
// back, so after an outage it stays stopped as long again, up to maxComeback, or until it is wound on.
type timer struct {
	From  time.Time `json:"from"`
	Until time.Time `json:"until"`
}

// end returns when it runs out, if its racer does nothing more.
func (t timer) end(outages []game.Span) time.Time { return t.pushed(outages, time.Time{}) }

// woundTo returns the timer once its racer has acted.
func (t timer) woundTo(now game.Now) timer {
	if now.At.Before(t.From) {
		return t
	}
	return timer{From: now.At, Until: t.pushed(now.Outages, now.At)}
}

// pushed adds the stops to Until. Unless back is zero, they count only up to then.
func (t timer) pushed(outages []game.Span, back time.Time) time.Time {
	end, counted := t.Until, t.From
	for _, stop := range slices.SortedFunc(slices.Values(outages), func(a, b game.Span) int { return a.From.Compare(b.From) }) {
		if !stop.Until.After(t.From) || !stop.From.Before(end) {
			continue
		}
		from, until := latest(stop.From, counted), stop.Until.Add(min(stop.Until.Sub(stop.From), maxComeback))
		if !back.IsZero() && until.After(back) {
			until = back
		}
		if until.After(from) {
			end, counted = end.Add(until.Sub(from)), until
		}
	}
	return end
}

func latest(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
