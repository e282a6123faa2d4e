package fair

import (
	"errors"
	"sync"

	"pawnpost/storage/ids"
)

// The refusals of a quota.
var (
	ErrMemberBusy = errors.New("the member has as much under way as one may")
	ErrCrowded    = errors.New("the server or the process has as much under way as it may")
)

// Quota bounds what is under way at once, running or waiting. A member is counted across servers.
type Quota struct {
	PerMember, PerServer, Total int

	mu      sync.Mutex
	total   int
	servers map[ids.Guild]int
	members map[ids.Member]int
}

// Admit counts one more until leave is called, or refuses at once.
func (q *Quota) Admit(asker Asker) (leave func(), err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch {
	case q.members[asker.Member] >= q.PerMember:
		return nil, ErrMemberBusy
	case q.servers[asker.Guild] >= q.PerServer || q.total >= q.Total:
		return nil, ErrCrowded
	case q.servers == nil:
		q.servers, q.members = map[ids.Guild]int{}, map[ids.Member]int{}
	}
	q.count(asker, 1)
	return func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.count(asker, -1)
	}, nil
}

func (q *Quota) count(asker Asker, change int) {
	q.total += change
	if q.servers[asker.Guild] += change; q.servers[asker.Guild] == 0 {
		delete(q.servers, asker.Guild)
	}
	if q.members[asker.Member] += change; q.members[asker.Member] == 0 {
		delete(q.members, asker.Member)
	}
}
