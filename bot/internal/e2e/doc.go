// Package e2e has only tests and benchmarks. They build the binary and run it against the
// stand-in for Discord, on real time.
package e2e
