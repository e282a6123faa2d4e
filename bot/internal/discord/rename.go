package discord

import (
	"context"
	"net/http"
	"strings"

	"pawnpost/storage/ids"
)

type threadEdit struct {
	Name     string `json:"name,omitzero"`
	Archived bool   `json:"archived"`
}

// RenameThread gives one of the bot's threads a name, unless it has it: Discord allows two
// renames in ten minutes. An archived thread refuses edits, so it is opened, and then
// archived again unless it is to stay open.
func (c *Client) RenameThread(ctx context.Context, thread ids.Channel, name string, stayOpen bool) error {
	var before struct {
		Name   string `json:"name"`
		Thread struct {
			Archived bool `json:"archived"`
		} `json:"thread_metadata"`
	}
	name = Clip(strings.TrimSpace(name), maxThreadName)
	if err := c.rest.do(ctx, channelRequest("read thread", http.MethodGet, thread, ""), &before); err != nil || before.Name == name {
		return err
	}
	edit := func(action string, body threadEdit) error {
		req := channelRequest(action, http.MethodPatch, thread, "")
		req.body = body
		return c.rest.do(ctx, req, nil)
	}
	if err := edit("rename thread", threadEdit{Name: name}); err != nil || !before.Thread.Archived || stayOpen {
		return err
	}
	return edit("archive thread", threadEdit{Archived: true})
}
