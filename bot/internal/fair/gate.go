// Package fair shares what is scarce between servers and their members. A [Quota] refuses
// whoever asks for too much at once, a [Gate] has the rest take turns, and a [Workshop]
// joins the two for work that needs a processor and memory. Every wait is on a channel.
package fair

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"

	"pawnpost/storage/ids"
)

// Asker is whom work is for. Work that is for a whole server has no Member.
type Asker struct {
	Guild  ids.Guild
	Member ids.Member
}

// Gate lends out parts of a fixed amount, such as workers or bytes. Servers take turns,
// and so do the members of each, however much any of them has asked for.
type Gate[Amount ~int | ~int64] struct {
	total, perServer Amount

	mu      sync.Mutex
	lent    Amount
	turns   turn
	asked   uint64
	servers map[ids.Guild]*server[Amount]
}

// turn numbers the loans of a gate, from 1.
type turn uint64

// server is one that holds or awaits a loan.
type server[Amount ~int | ~int64] struct {
	lent    Amount
	waiting []*Loan[Amount]
	// last is its latest turn, or when it came if it has had none. So is each member's.
	last    place
	members map[ids.Member]*member
}

type member struct {
	loans int
	last  place
}

// place orders those who wait. A newcomer goes ahead of whoever was served last, but not of
// those who have waited since before that, so a stream of newcomers starves nobody.
type place struct {
	turn turn
	// arrival orders the newcomers of one turn. It is highest for the one who had that turn.
	arrival uint64
}

func (p place) compare(other place) int {
	return cmp.Or(cmp.Compare(p.turn, other.turn), cmp.Compare(p.arrival, other.arrival))
}

// Loan is a part of a gate's amount.
type Loan[Amount ~int | ~int64] struct {
	gate    *Gate[Amount]
	asker   Asker
	amount  Amount
	granted chan struct{}
	// renewal goes ahead of its own server's other loans, whose work has not begun.
	renewal bool
}

// NewGate returns a gate that lends a total, and at most perServer of it to one server. A loan
// that is larger than either is made when nothing else counts against that limit.
func NewGate[Amount ~int | ~int64](total, perServer Amount) *Gate[Amount] {
	return &Gate[Amount]{total: total, perServer: perServer, servers: map[ids.Guild]*server[Amount]{}}
}

// Borrow waits for the asker's turn. Unless ctx ends first, the loan must be returned.
func (g *Gate[Amount]) Borrow(ctx context.Context, asker Asker, amount Amount) (*Loan[Amount], error) {
	loan := g.ask(asker, amount)
	if err := loan.await(ctx); err != nil {
		loan.Return()
		return nil, err
	}
	return loan, nil
}

// ask joins the line. The loan must be returned, whether or not it was granted.
func (g *Gate[Amount]) ask(asker Asker, amount Amount) *Loan[Amount] {
	return g.enqueue(&Loan[Amount]{gate: g, asker: asker, amount: amount, granted: make(chan struct{})})
}

// renew returns a loan, and asks for the same again after the other servers that wait.
func (l *Loan[Amount]) renew() *Loan[Amount] {
	defer l.Return()
	return l.gate.enqueue(&Loan[Amount]{gate: l.gate, asker: l.asker, amount: l.amount, granted: make(chan struct{}), renewal: true})
}

func (g *Gate[Amount]) enqueue(loan *Loan[Amount]) *Loan[Amount] {
	asker := loan.asker
	g.mu.Lock()
	defer g.mu.Unlock()
	g.asked++
	s := g.servers[asker.Guild]
	if s == nil {
		s = &server[Amount]{last: place{g.turns, g.asked}, members: map[ids.Member]*member{}}
		g.servers[asker.Guild] = s
	}
	if s.members[asker.Member] == nil {
		s.members[asker.Member] = &member{last: place{s.last.turn, g.asked}}
	}
	s.members[asker.Member].loans++
	s.waiting = append(s.waiting, loan)
	g.grant()
	return loan
}

func (l *Loan[Amount]) await(ctx context.Context) error {
	select {
	case <-l.granted:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (l *Loan[Amount]) isGranted() bool {
	select {
	case <-l.granted:
		return true
	default:
		return false
	}
}

// Return gives the loan back. Call it once.
func (l *Loan[Amount]) Return() {
	g := l.gate
	g.mu.Lock()
	defer g.mu.Unlock()
	s := g.servers[l.asker.Guild]
	if l.isGranted() {
		g.lent, s.lent = g.lent-l.amount, s.lent-l.amount
	} else {
		s.dequeue(l)
	}
	m := s.members[l.asker.Member]
	if m.loans--; m.loans == 0 {
		delete(s.members, l.asker.Member)
	}
	if len(s.members) == 0 {
		delete(g.servers, l.asker.Guild)
	}
	g.grant()
}

// resize corrects a granted loan to what is really in use. It never waits: others do, if
// the gate is overdrawn.
func (l *Loan[Amount]) resize(amount Amount) {
	g := l.gate
	g.mu.Lock()
	defer g.mu.Unlock()
	g.lent += amount - l.amount
	g.servers[l.asker.Guild].lent += amount - l.amount
	l.amount = amount
	g.grant()
}

// grant never lets a small loan pass a large one whose turn it is, which could then wait for ever.
func (g *Gate[Amount]) grant() {
	for {
		s, loan := g.next()
		if loan == nil || !fits(g.lent, loan.amount, g.total) {
			return
		}
		g.turns++
		s.last = place{g.turns, math.MaxUint64}
		s.members[loan.asker.Member].last = s.last
		g.lent, s.lent = g.lent+loan.amount, s.lent+loan.amount
		s.dequeue(loan)
		close(loan.granted)
	}
}

// next returns the loan whose turn it is, passing over servers that have their share.
func (g *Gate[Amount]) next() (first *server[Amount], loan *Loan[Amount]) {
	for _, s := range g.servers {
		if len(s.waiting) == 0 || first != nil && s.last.compare(first.last) > 0 {
			continue
		}
		if head := s.head(); fits(s.lent, head.amount, g.perServer) {
			first, loan = s, head
		}
	}
	return first, loan
}

func (s *server[Amount]) head() *Loan[Amount] {
	if i := slices.IndexFunc(s.waiting, func(l *Loan[Amount]) bool { return l.renewal }); i >= 0 {
		return s.waiting[i]
	}
	return slices.MinFunc(s.waiting, func(a, b *Loan[Amount]) int {
		return s.members[a.asker.Member].last.compare(s.members[b.asker.Member].last)
	})
}

func (s *server[Amount]) dequeue(loan *Loan[Amount]) {
	s.waiting = slices.DeleteFunc(s.waiting, func(other *Loan[Amount]) bool { return other == loan })
}

func fits[Amount ~int | ~int64](lent, more, limit Amount) bool {
	return lent == 0 || lent+more <= limit
}
