package standin

import (
	"fmt"
	"hash/crc32"
	"maps"
	"math"
	"net/http"
	"strconv"
	"time"

	"pawnpost/storage/ids"
)

const (
	globalLimit   = 50
	invalidLimit  = 10000
	invalidPeriod = 10 * time.Minute
)

// window counts uses in a period that begins with the first of them.
type window struct {
	ends time.Time
	used int
}

func (w *window) roll(now time.Time, period time.Duration) {
	if !now.Before(w.ends) {
		*w = window{ends: now.Add(period)}
	}
}

func (w *window) take(now time.Time, limit int, period time.Duration) bool {
	if w.roll(now, period); w.used >= limit {
		return false
	}
	w.used++
	return true
}

type bucketKey struct {
	route       Route
	channel     ids.Channel
	interaction *Interaction
}

type limits struct {
	global  window
	invalid window
	buckets map[bucketKey]*window
	pruneAt int
}

// rateLimit returns the headers for a request that may pass, or else the 429.
func (s *Server) rateLimit(r *request) (http.Header, *reply) {
	if !s.opts.RateLimits {
		return nil, nil
	}
	now := time.Now()
	if s.invalid.used >= invalidLimit && now.Before(s.invalid.ends) {
		return nil, new(Failure{Status: http.StatusTooManyRequests, RetryAfter: s.invalid.ends.Sub(now), NotJSON: true}.reply())
	}
	if !r.route.byToken() && !s.global.take(now, globalLimit, time.Second) {
		return nil, new(tooManyRequests(s.global.ends.Sub(now), true))
	}
	if r.channel == 0 || r.route == Callback {
		return nil, nil
	}
	bucket := s.bucket(bucketKey{r.route, r.channel, r.interaction}, now)
	passed := bucket.take(now, s.opts.RouteLimit, s.opts.RouteWindow)
	header := http.Header{}
	header.Set("X-RateLimit-Limit", strconv.Itoa(s.opts.RouteLimit))
	header.Set("X-RateLimit-Remaining", strconv.Itoa(s.opts.RouteLimit-bucket.used))
	header.Set("X-RateLimit-Reset", fmt.Sprintf("%.3f", float64(bucket.ends.UnixMilli()+1)/1000))
	header.Set("X-RateLimit-Reset-After", fmt.Sprintf("%.3f", seconds(bucket.ends.Sub(now))))
	header.Set("X-RateLimit-Bucket", fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(r.route))))
	if passed {
		return header, nil
	}
	limited := tooManyRequests(bucket.ends.Sub(now), false)
	maps.Copy(limited.header, header)
	return nil, &limited
}

func (s *Server) bucket(key bucketKey, now time.Time) *window {
	if len(s.buckets) > s.pruneAt {
		maps.DeleteFunc(s.buckets, func(_ bucketKey, w *window) bool { return now.After(w.ends) })
		s.pruneAt = 2*len(s.buckets) + 100
	}
	if s.buckets[key] == nil {
		s.buckets[key] = &window{}
	}
	return s.buckets[key]
}

// countInvalid counts the responses for which Discord bans an address.
func (s *Server) countInvalid(route Route, status int) {
	if status != http.StatusUnauthorized && status != http.StatusForbidden && status != http.StatusTooManyRequests {
		return
	}
	if s.invalid.take(time.Now(), invalidLimit, invalidPeriod) && s.invalid.used == invalidLimit {
		s.violate(route, 0, "10,000 responses of 401, 403 or 429 in 10 minutes: the address is banned")
	}
}

// seconds rounds up to the millisecond, so that waiting that long is enough.
func seconds(d time.Duration) float64 { return math.Ceil(float64(d)/float64(time.Millisecond)) / 1000 }

func tooManyRequests(wait time.Duration, global bool) reply {
	header := http.Header{}
	header.Set("Retry-After", strconv.Itoa(int(math.Ceil(wait.Seconds()))))
	header.Set("X-RateLimit-Scope", "user")
	if global {
		header.Set("X-RateLimit-Scope", "global")
		header.Set("X-RateLimit-Global", "true")
	}
	return reply{status: http.StatusTooManyRequests, header: header, body: encode(struct {
		Message    string  `json:"message"`
		RetryAfter float64 `json:"retry_after"`
		Global     bool    `json:"global"`
	}{"You are being rate limited.", seconds(wait), global})}
}
