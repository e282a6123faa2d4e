package discord

import (
	"encoding/json"
	"strconv"
	"sync"
)

// cloakroom keeps an event's data while a ticket goes through discordgo in its place.
// discordgo only counts events, and would scan the data three more times on its way.
type cloakroom struct {
	mu     sync.Mutex
	issued int64
	held   map[string]json.RawMessage
}

func (c *cloakroom) leave(data json.RawMessage) (ticket json.RawMessage) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.held == nil {
		c.held = map[string]json.RawMessage{}
	}
	c.issued++
	ticket = strconv.AppendInt(nil, c.issued, 10)
	c.held[string(ticket)] = data
	return ticket
}

// collect returns a ticket's data, and anything else as it is.
func (c *cloakroom) collect(ticket json.RawMessage) json.RawMessage {
	c.mu.Lock()
	defer c.mu.Unlock()
	data, held := c.held[string(ticket)]
	if !held {
		return ticket
	}
	delete(c.held, string(ticket))
	return data
}
