package discord

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const downloadTime = 2 * time.Minute

// ErrTooLarge means that an attachment is over the caller's limit.
var ErrTooLarge = errors.New("the file is too large")

// Bytes is the size of a file.
type Bytes int64

// Attachment is a file that a member gave to a command, or that a message has.
type Attachment struct {
	Name string `json:"filename"`
	Size Bytes  `json:"size"`
	// MediaType is such as "text/plain; charset=utf-8". Discord leaves it empty for many files.
	MediaType string `json:"content_type"`
	// URL is signed, and works for a while.
	URL string `json:"url"`
}

// File returns a file option.
func (i *Interaction) File(name string) (Attachment, bool) {
	file, given := i.resolved.Attachments[i.Text(name)]
	return file, given
}

// Download fetches an attachment of at most limit bytes. It asks only Discord's file
// hosts or the configured API host, follows no redirect and sends no token.
func (c *Client) Download(ctx context.Context, file Attachment, limit Bytes) ([]byte, error) {
	if file.Size > limit {
		return nil, ErrTooLarge
	}
	if !c.hostsFiles(file.URL) {
		return nil, fmt.Errorf("%w: the attachment is not on Discord", ErrRejected)
	}
	ctx, cancel := context.WithTimeout(ctx, downloadTime)
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, file.URL, nil)
	if err != nil {
		return nil, fmt.Errorf("%w: the attachment's address is malformed", ErrRejected)
	}
	res, err := c.rest.transport.RoundTrip(req)
	if err != nil {
		return nil, fmt.Errorf("download attachment: %w", err)
	}
	defer func() { _ = res.Body.Close() }()
	if res.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("download attachment: HTTP %d", res.StatusCode)
	}
	data := bytes.NewBuffer(make([]byte, 0, max(file.Size, 0)+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(res.Body, int64(limit)+1))
	if Bytes(data.Len()) > limit {
		return nil, ErrTooLarge
	}
	return data.Bytes(), err
}

func (c *Client) hostsFiles(address string) bool {
	u, err := url.Parse(address)
	if err != nil {
		return false
	}
	onDiscord := u.Scheme == "https" && (u.Host == "cdn.discordapp.com" || u.Host == "media.discordapp.net")
	return onDiscord || strings.HasPrefix(c.rest.base, u.Scheme+"://"+u.Host+"/")
}
