package ops

import (
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"

	"pawnpost/bot"
)

func newRegistry(b Watched, version string) *prometheus.Registry {
	latency := prometheus.NewHistogram(prometheus.HistogramOpts{
		Name:    "pawnpost_move_latency_seconds",
		Help:    "Time from judging a move until Discord has its board.",
		Buckets: []float64{.01, .025, .05, .1, .25, .5, 1, 2.5, 5, 10, 30, 120},
	})
	b.OnBoard(func(wait time.Duration) { latency.Observe(wait.Seconds()) })
	build := prometheus.NewGauge(prometheus.GaugeOpts{
		Name: "pawnpost_build_info", Help: "Always 1, with the version as a label.", ConstLabels: prometheus.Labels{"version": version},
	})
	build.Set(1)

	registry := prometheus.NewRegistry()
	registry.MustRegister(latency, build, newStatusCollector(b.Status),
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return registry
}

// statusCollector takes all its figures from one look at the bot.
type statusCollector struct {
	status   func() bot.Status
	figures  []figure
	requests *prometheus.Desc
}

type figure struct {
	desc *prometheus.Desc
	kind prometheus.ValueType
	read func(bot.Status) float64
}

func newStatusCollector(status func() bot.Status) statusCollector {
	const gauge, counter = prometheus.GaugeValue, prometheus.CounterValue
	describe := func(name, help string, labels ...string) *prometheus.Desc {
		return prometheus.NewDesc("pawnpost_"+name, help, labels, nil)
	}
	return statusCollector{
		status:   status,
		requests: describe("discord_requests_total", "Requests to Discord, by HTTP status, or none without an answer.", "code"),
		figures: []figure{
			{describe("gateway_up", "1 while events come from Discord."), gauge,
				func(s bot.Status) float64 { return oneIf(s.GatewayDown == nil) }},
			{describe("store_up", "1 while the store saves changes."), gauge,
				func(s bot.Status) float64 { return oneIf(!s.CannotSave) }},
			{describe("shards", "Shards that this process serves."), gauge,
				func(s bot.Status) float64 { return float64(s.Shards) }},
			{describe("moves_total", "Moves played and saved."), counter,
				func(s bot.Status) float64 { return float64(s.Moves) }},
			{describe("outbox_depth", "Games, channels and members with a message waiting to be posted."), gauge,
				func(s bot.Status) float64 { return float64(s.OutboxDepth) }},
			{describe("gateway_reconnects_total", "Gateway connections that worked, after the first."), counter,
				func(s bot.Status) float64 { return float64(s.Reconnects) }},
			{describe("rate_limit_waits_total", "Requests that a rate limit held back."), counter,
				func(s bot.Status) float64 { return float64(s.RateLimitWaits) }},
			{describe("rate_limit_wait_seconds_total", "Time that requests were held back."), counter,
				func(s bot.Status) float64 { return s.RateLimitWaited.Seconds() }},
		},
	}
}

func (c statusCollector) Describe(out chan<- *prometheus.Desc) {
	out <- c.requests
	for _, f := range c.figures {
		out <- f.desc
	}
}

func (c statusCollector) Collect(out chan<- prometheus.Metric) {
	status := c.status()
	for _, f := range c.figures {
		out <- prometheus.MustNewConstMetric(f.desc, f.kind, f.read(status))
	}
	for code, count := range status.Requests {
		label := "none"
		if code != 0 {
			label = strconv.Itoa(code)
		}
		out <- prometheus.MustNewConstMetric(c.requests, prometheus.CounterValue, float64(count), label)
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
