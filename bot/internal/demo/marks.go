package demo

import (
	"slices"
	"sync"

	"pawnpost/bot/standin"
	"pawnpost/storage/ids"
)

// marks holds how far each member has read, for all tabs alike.
type marks struct {
	mu   sync.Mutex
	read map[place]ids.Message
}

type place struct {
	member  ids.Member
	channel ids.Channel
}

func (m *marks) advance(p place, to ids.Message) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.read[p] = max(m.read[p], to)
}

func (m *marks) at(p place) ids.Message {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.read[p]
}

// channelsOf lists a member's channels with what they have not read. Every DM counts as a ping.
func (d *demo) channelsOf(viewer member) []channelView {
	dm, _ := d.discord.Channel(viewer.DM)
	var views []channelView
	for _, c := range append(d.discord.Channels(d.club.guild), dm) {
		view := channelView{ID: c.ID, Name: c.Name, Kind: c.Kind, Parent: c.Parent, Archived: c.Archived}
		mark := d.marks.at(place{viewer.ID, c.ID})
		for _, m := range slices.Backward(d.discord.Messages(viewer.ID, c.ID)) {
			if m.ID <= mark || m.Author == viewer.ID {
				break
			}
			view.Unread = true
			if c.Kind == standin.DM || viewer.calledBy(m.Pinged) {
				view.Pings++
			}
		}
		views = append(views, view)
	}
	return views
}

// pings counts each member's unread pings.
func (d *demo) pings() map[ids.Member]int {
	counts := map[ids.Member]int{}
	for _, m := range d.club.members {
		for _, c := range d.channelsOf(m) {
			counts[m.ID] += c.Pings
		}
	}
	return counts
}
