package discord

import (
	"errors"
	"net/http"
	"testing"

	"pawnpost/bot/standin"
)

func TestAdviceIsAskedForAgainOnlyAfterAnOutage(t *testing.T) {
	w := newWorld(t, standin.Options{})
	c, asking := w.client(), standin.Match{Route: standin.GetGatewayBot}
	defer c.Close()
	w.FailNext(asking, 2, standin.Failure{Status: http.StatusForbidden, NotJSON: true})
	equal(t, "shards", must(c.AwaitAdvice(w.ctx)).Shards, 1)

	const invalidAPIVersion = 50041
	w.FailNext(asking, 1, standin.Failure{Status: http.StatusBadRequest, Code: invalidAPIVersion})
	if _, err := c.AwaitAdvice(w.ctx); !errors.Is(err, ErrRejected) {
		t.Errorf("a lasting refusal gave %v", err)
	}
}
