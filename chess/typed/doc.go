// Package typed turns what a person typed into a move, a question or a reason.
//
// It is forgiving about spelling, never guesses between readings, and stays
// silent on chat. [Read] works in three stages: it peels off markup and remarks,
// lists everything that the rest could mean, and holds each meaning against the
// position. When none is legal, a [Reason] says why in a beginner's words.
package typed
