package fair

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pawnpost/storage/ids"
)

// named reads an asker such as "A1": member 1 of server A.
func named(name string) Asker { return Asker{Guild: ids.Guild(name[0]), Member: ids.Member(name[1])} }

func TestServersAndTheirMembersTakeTurns(t *testing.T) {
	for asked, want := range map[string]string{
		"A1 A1 A1 A1 B2 B2":    "A1 B2 A1 B2 A1 A1",
		"A1 A2 A3 A4 B5":       "A1 B5 A2 A3 A4",
		"A1 A1 A1 A2 A2":       "A1 A2 A1 A2 A1",
		"A1 A1 A2 C4 C4 B3 B3": "A1 C4 B3 A2 C4 B3 A1",
	} {
		gate, names := NewGate(1, 1), strings.Fields(asked)
		var loans []*Loan[int]
		for _, name := range names {
			loans = append(loans, gate.ask(named(name), 1))
		}
		var served []string
		for len(loans) > 0 {
			i := slices.IndexFunc(loans, (*Loan[int]).isGranted)
			loans[i].Return()
			served = append(served, names[i])
			loans, names = slices.Delete(loans, i, i+1), slices.Delete(names, i, i+1)
		}
		if got := strings.Join(served, " "); got != want {
			t.Errorf("%s were served as %s, and not as %s", asked, got, want)
		}
	}
}

func TestNewcomersStarveNobody(t *testing.T) {
	gate := NewGate(1, 1)
	held, second := gate.ask(named("A1"), 1), gate.ask(named("A1"), 1)
	first := gate.ask(named("B2"), 1)
	held.Return()
	gate.ask(named("C3"), 1)
	first.Return()
	if !second.isGranted() {
		t.Error("a newcomer went ahead of a server that had waited a whole turn")
	}
}

func TestAServerWithItsShareLeavesTheRestToOthers(t *testing.T) {
	gate := NewGate[Bytes](10, 5)
	large, more, other := gate.ask(named("A1"), 7), gate.ask(named("A2"), 1), gate.ask(named("B3"), 3)
	if !large.isGranted() || more.isGranted() || !other.isGranted() {
		t.Fatalf("granted: %t, %t and %t", large.isGranted(), more.isGranted(), other.isGranted())
	}
	if large.resize(4); !more.isGranted() {
		t.Error("what a loan gave up was not lent again")
	}
	big, small := gate.ask(named("C4"), 5), gate.ask(named("D5"), 1)
	if small.isGranted() {
		t.Error("a small loan passed a large one")
	}
	if large.Return(); !big.isGranted() || !small.isGranted() {
		t.Error("those who waited were not served")
	}
}

func TestARenewalComesAfterOtherServersAndBeforeItsOwn(t *testing.T) {
	gate := NewGate(1, 1)
	first, own, other := gate.ask(named("A1"), 1), gate.ask(named("A2"), 1), gate.ask(named("B3"), 1)
	renewed := first.renew()
	if !other.isGranted() {
		t.Fatal("the other server was passed over")
	}
	if other.Return(); !renewed.isGranted() || own.isGranted() {
		t.Error("work that had not begun went first")
	}
}

func TestAQuotaRefusesAtOnceAndForgets(t *testing.T) {
	quota := Quota{PerMember: 2, PerServer: 3, Total: 4}
	var leaves []func()
	for _, try := range []struct {
		name string
		want error
	}{{"A1", nil}, {"A1", nil}, {"B1", ErrMemberBusy}, {"A2", nil}, {"A3", ErrCrowded}, {"B3", nil}, {"C4", ErrCrowded}} {
		if leave, err := quota.Admit(named(try.name)); !errors.Is(err, try.want) {
			t.Errorf("%s got %v, and not %v", try.name, err, try.want)
		} else if err == nil {
			leaves = append(leaves, leave)
		}
	}
	for _, leave := range leaves {
		leave()
	}
	if quota.total != 0 || len(quota.members)+len(quota.servers) != 0 {
		t.Errorf("%d are left, of %v in %v", quota.total, quota.members, quota.servers)
	}
}

// gauge fails a test if what it counts passes a limit.
type gauge struct {
	mu         sync.Mutex
	now, limit int
}

func (g *gauge) hold(t *testing.T, amount int, d time.Duration) {
	g.mu.Lock()
	if g.now += amount; g.now > g.limit {
		t.Errorf("%d are in use, and the limit is %d", g.now, g.limit)
	}
	g.mu.Unlock()
	time.Sleep(d)
	g.mu.Lock()
	g.now -= amount
	g.mu.Unlock()
}

func TestAWorkshopKeepsItsBoundsAndLosesNothingToJobsThatGiveUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const jobs = 300
		shop := Workshop{Jobs: &Quota{PerMember: jobs, PerServer: jobs, Total: jobs}, Benches: NewGate(2, 1), Room: NewGate[Bytes](100, 50), Large: 100}
		working, sending := gauge{limit: 2}, gauge{limit: 100}
		lots := rand.New(rand.NewPCG(1, 1))
		var all sync.WaitGroup
		for n := range jobs {
			job, _ := shop.Admit(Asker{ids.Guild(lots.IntN(5)), ids.Member(lots.IntN(20))})
			size, patience := 1+lots.IntN(80), time.Duration(lots.IntN(600))*time.Second
			if n%2 == 0 {
				patience = 24 * time.Hour
			}
			all.Go(func() {
				defer job.Finish()
				ctx, cancel := context.WithTimeout(t.Context(), patience)
				defer cancel()
				err := job.Do(ctx, func() error {
					working.hold(t, 1, time.Second)
					if err := job.Reserve(Bytes(size)); err != nil {
						return err
					}
					return job.Aside(ctx, func() error {
						sending.hold(t, size, 5*time.Second)
						return job.ShareRoom(ctx)
					})
				})
				if err != nil && n%2 == 0 {
					t.Errorf("a patient job ended with %v", err)
				}
			})
		}
		all.Wait()
		if shop.Benches.lent != 0 || shop.Room.lent != 0 || len(shop.Benches.servers)+len(shop.Room.servers)+shop.Jobs.total != 0 {
			t.Errorf("%d benches and %d bytes were never returned", shop.Benches.lent, shop.Room.lent)
		}
	})
}

func TestLargeFilesHoldUpNoSmallJob(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shop := Workshop{
			Jobs: &Quota{PerMember: 1, PerServer: 3, Total: 3}, Benches: NewGate(1, 1), Room: NewGate[Bytes](1, 1), LargeRoom: NewGate[Bytes](10, 10), Large: 1,
		}
		began := time.Now()
		var all sync.WaitGroup
		for _, try := range []struct {
			name       string
			size       Bytes
			send, want time.Duration
		}{{"A1", 10, time.Minute, time.Minute}, {"A2", 10, time.Minute, 2 * time.Minute}, {"A3", 1, 0, 0}} {
			job, _ := shop.Admit(named(try.name))
			all.Go(func() {
				defer job.Finish()
				err := job.Do(t.Context(), func() error {
					if err := job.Reserve(try.size); err != nil {
						return err
					}
					return job.Aside(t.Context(), func() error {
						time.Sleep(try.send)
						return nil
					})
				})
				if took := time.Since(began); err != nil || took != try.want {
					t.Errorf("%s took %v, and not %v (%v)", try.name, took, try.want, err)
				}
			})
			synctest.Wait()
		}
		all.Wait()
	})
}
