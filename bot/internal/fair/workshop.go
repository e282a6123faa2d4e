package fair

import (
	"context"
	"errors"
)

// Bytes is an amount of memory.
type Bytes int64

var errNoRoom = errors.New("there is no room for the job's files yet")

// Workshop runs slow jobs. A job computes at a bench, and reserves room for its files until
// they are sent. It never has a bench while it waits for room, the network or an engine.
type Workshop struct {
	Jobs    *Quota
	Benches *Gate[int]
	// Room is for files up to the size Large, and LargeRoom for the rest, which so hold up no others.
	Room, LargeRoom *Gate[Bytes]
	Large           Bytes
}

// Job is one admitted piece of work. It serves one goroutine at a time.
type Job struct {
	shop  *Workshop
	asker Asker
	leave func()
	bench *Loan[int]
	room  *Loan[Bytes]
}

// Admit returns a job that must be finished, or a quota's refusal. It never waits.
func (w *Workshop) Admit(asker Asker) (*Job, error) {
	leave, err := w.Jobs.Admit(asker)
	if err != nil {
		return nil, err
	}
	return &Job{shop: w, asker: asker, leave: leave}, nil
}

// Do runs work at a bench. Work that returns the error of Reserve is run afresh once it has
// its room, so that a job holds no memory while it waits.
func (j *Job) Do(ctx context.Context, work func() error) error {
	defer j.leaveBench()
	for {
		if err := j.takeBench(ctx); err != nil {
			return err
		}
		if err := work(); !errors.Is(err, errNoRoom) {
			return err
		}
		j.leaveBench()
		if err := j.room.await(ctx); err != nil {
			return err
		}
	}
}

// Reserve makes sure of room for files, or returns an error for Do. Call it before anything
// that must not happen twice.
func (j *Job) Reserve(size Bytes) error {
	if j.room != nil && j.room.amount < size {
		j.freeRoom()
	}
	if j.room == nil {
		room := j.shop.Room
		if size > j.shop.Large {
			room = j.shop.LargeRoom
		}
		j.room = room.ask(j.asker, size)
	}
	if !j.room.isGranted() {
		return errNoRoom
	}
	return nil
}

// Keep corrects a reservation, if there is one, to the size that is still in use.
func (j *Job) Keep(size Bytes) {
	if size == 0 {
		j.freeRoom()
	} else if j.room != nil && j.room.isGranted() {
		j.room.resize(size)
	}
}

// Aside gives up the bench, within Do, for the length of a wait. After an error the job has no bench.
func (j *Job) Aside(ctx context.Context, wait func() error) error {
	j.leaveBench()
	if err := wait(); err != nil {
		return err
	}
	return j.takeBench(ctx)
}

// ShareRoom lets other servers have a turn with the job's room, between two of its files. Call it Aside.
func (j *Job) ShareRoom(ctx context.Context) error {
	if j.room == nil {
		return nil
	}
	j.room = j.room.renew()
	return j.room.await(ctx)
}

// Finish frees all that the job holds. Call it once.
func (j *Job) Finish() {
	j.freeRoom()
	j.leave()
}

func (j *Job) takeBench(ctx context.Context) (err error) {
	j.bench, err = j.shop.Benches.Borrow(ctx, j.asker, 1)
	return err
}

func (j *Job) leaveBench() {
	if j.bench != nil {
		j.bench.Return()
		j.bench = nil
	}
}

func (j *Job) freeRoom() {
	if j.room != nil {
		j.room.Return()
		j.room = nil
	}
}
