package discord

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"pawnpost/bot/internal/clock"
)

const (
	// maxRateLimited bounds the 429s that one call may earn: too many get the
	// host's address banned.
	maxRateLimited = 5
	maxErrorDetail = 500
	// slowestUpload is the bytes a second at which an upload still gets all the time that it
	// needs: 256 kbit/s, or an eighth of a 2 Mbit/s line.
	slowestUpload Bytes = 32_000
)

// rest makes REST calls through discordgo, with its retries and limiter off.
type rest struct {
	session   *discordgo.Session
	transport *http.Transport
	limits    *limits
	meter     *meter
	clock     *clock.Corrected
	base      string
	token     string
	timing    Timing
}

// request is one REST call.
type request struct {
	// route.action also names the call in errors, as the path may be secret.
	route        routeKey
	method, path string
	body         any
	files        []File
	// compose, if set, makes the body and files afresh each time that the request may go.
	compose func() (*messageBody, []File, error)
	yields  Yield
	// timed, if set, is told of the answer to a request that worked.
	timed func(response)
	// interactionToken is set on calls that the global limit exempts.
	interactionToken string
}

func newREST(token, base string, timing Timing, dial Dialer, clock *clock.Corrected) (*rest, error) {
	session, err := discordgo.New("Bot " + token)
	if err != nil {
		return nil, fmt.Errorf("start discordgo: %w", err)
	}
	session.LogLevel = discordgo.LogError - 1 // Its log lines would hold tokens.
	session.StateEnabled = false
	session.MaxRestRetries = 0
	session.ShouldRetryOnRateLimit = false
	transport := &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         dial,
		TLSHandshakeTimeout: timing.Request,
		MaxIdleConnsPerHost: 32,
		IdleConnTimeout:     time.Minute,
	}
	return &rest{session, transport, newLimits(timing.Pace), newMeter(), clock, base, token, timing}, nil
}

// do makes the call and decodes its answer into result, unless that is nil.
// It repeats a request only after a 429, which is known to have done nothing.
func (r *rest) do(ctx context.Context, req request, result any) error {
	answer, err := r.send(ctx, req)
	if err == nil && result != nil {
		err = json.Unmarshal(answer, result)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", req.route.action, r.redact(err, req.interactionToken))
	}
	return nil
}

func (r *rest) send(ctx context.Context, req request) ([]byte, error) {
	giveUp := time.Now().Add(r.timing.RateLimitWait)
	if err := r.limits.checkRoom(req.route, req.yields); err != nil {
		return nil, err
	}
	route, err := r.limits.enter(ctx, req.route)
	if err != nil {
		return nil, err
	}
	defer r.limits.leave(route)

	exempt := req.interactionToken != ""
	for range maxRateLimited {
		if err := r.limits.checkRoom(req.route, req.yields); err != nil {
			return nil, err
		}
		if err := r.awaitLimits(ctx, route, exempt, giveUp); err != nil {
			return nil, err
		}
		body, err := req.encode()
		if err != nil {
			return nil, err
		}
		res, err := r.exchange(ctx, req, body)
		r.meter.requested(res.status)
		if remaining, err := strconv.Atoi(res.header.Get("X-RateLimit-Remaining")); err == nil {
			r.limits.learn(route, remaining, seconds(res.header.Get("X-RateLimit-Reset-After")))
		}
		switch {
		case res.status == http.StatusTooManyRequests:
			wait, global := res.retryAfter()
			r.limits.hold(route, cmp.Or(wait, r.timing.BackoffBase), global)
			if exempt {
				r.limits.hold(route, cmp.Or(wait, r.timing.BackoffBase), false)
			}
		case res.status >= http.StatusMultipleChoices:
			return nil, res.refusal()
		default:
			if err == nil && req.timed != nil {
				req.timed(res)
			}
			return res.body, err
		}
	}
	return nil, errRateLimited
}

func (req request) encode() (body requestBody, err error) {
	if req.compose != nil {
		if req.body, req.files, err = req.compose(); err != nil {
			return body, err
		}
	}
	if body, err = encodeBody(req.body, req.files); err != nil {
		return body, fmt.Errorf("%w: %w", ErrRejected, err)
	}
	return body, nil
}

func (r *rest) awaitLimits(ctx context.Context, route *route, exempt bool, giveUp time.Time) error {
	if r.limits.holdsBack(route, exempt) {
		defer r.meter.waitedSince(time.Now())
	}
	return r.limits.wait(ctx, route, exempt, giveUp)
}

// response is what came back. Its status is zero if nothing did.
type response struct {
	status int
	header http.Header
	body   []byte
	// asked is the machine's time when the request went.
	asked time.Time
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

// exchange makes exactly one HTTP request.
func (r *rest) exchange(ctx context.Context, req request, body requestBody) (res response, err error) {
	ctx, cancel := context.WithTimeout(ctx, r.timing.Request+time.Duration(body.size())*time.Second/time.Duration(slowestUpload))
	defer cancel()
	// The headers are kept from discordgo, which fails a call over one it
	// cannot parse, and from the HTTP client, which would follow a redirect.
	client := &http.Client{Transport: roundTripper(func(out *http.Request) (*http.Response, error) {
		in, err := r.transport.RoundTrip(out)
		if err == nil {
			res.status, res.header, in.Header = in.StatusCode, in.Header, http.Header{}
		}
		return in, err
	})}
	res.asked = r.clock.Machine.Now()
	throwaway := discordgo.NewRatelimiter().LockBucket("")
	answer, err := r.session.RequestWithLockedBucket(req.method, r.base+req.path, "", nil, throwaway, 0,
		discordgo.WithContext(ctx), discordgo.WithClient(client), func(c *discordgo.RequestConfig) { body.putIn(c.Request) })
	res.body = answer
	return res, err
}

func (res response) retryAfter() (wait time.Duration, global bool) {
	var body struct {
		RetryAfter json.Number `json:"retry_after"`
		Global     bool        `json:"global"`
	}
	// A 429 that is not JSON comes from the proxy in front of the whole API.
	fromProxy := json.Unmarshal(res.body, &body) != nil
	wait = cmp.Or(seconds(body.RetryAfter.String()), seconds(res.header.Get("Retry-After")))
	return wait, fromProxy || body.Global || res.header.Get("X-RateLimit-Global") != ""
}

func (res response) refusal() *refusal {
	var body struct {
		Code    errorCode       `json:"code"`
		Message string          `json:"message"`
		Errors  json.RawMessage `json:"errors"`
	}
	if json.Unmarshal(res.body, &body) != nil {
		return &refusal{status: res.status}
	}
	detail := strings.Join(strings.Fields(body.Message+" "+string(body.Errors)), " ")
	return &refusal{status: res.status, code: body.Code, detail: detail}
}

// seconds reads a wait such as "0.25". Nonsense is zero, and a day the most.
func seconds(text string) time.Duration {
	if s, err := strconv.ParseFloat(text, 64); err == nil && s > 0 {
		return time.Duration(min(s, 24*60*60) * float64(time.Second))
	}
	return 0
}

// redact returns err with no token anywhere in its chain.
func (r *rest) redact(err error, interactionToken string) error {
	hide := func(text string) string {
		if interactionToken != "" {
			text = strings.ReplaceAll(text, interactionToken, "[token]")
		}
		return strings.ReplaceAll(text, r.token, "[token]")
	}
	if refused, ok := errors.AsType[*refusal](err); ok {
		refused.detail = Clip(hide(refused.detail), maxErrorDetail)
		return refused
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	if text := hide(err.Error()); text != err.Error() {
		return errors.New(text)
	}
	return err
}
