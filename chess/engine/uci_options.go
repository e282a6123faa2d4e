package engine

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

type optionName string

const (
	optionThreads  optionName = "Threads"
	optionHash     optionName = "Hash"
	optionLines    optionName = "MultiPV"
	optionChess960 optionName = "UCI_Chess960"
	optionWeaken   optionName = "UCI_LimitStrength"
	optionElo      optionName = "UCI_Elo"
	optionVariant  optionName = "UCI_Variant"
)

type option struct {
	value     string
	low, high int
	choices   []string
}

// options are those that the engine declared, of the ones that we set. Their ranges
// matter because engines ignore a value out of range without a word.
type options map[optionName]*option

// declare reads a line such as "option name Hash type spin default 16 min 1 max 1024".
func (o options) declare(words []string) {
	if len(words) < 5 || words[1] != "name" || words[3] != "type" {
		return
	}
	for _, name := range []optionName{optionThreads, optionHash, optionLines, optionChess960, optionWeaken, optionElo, optionVariant} {
		if !strings.EqualFold(words[2], string(name)) {
			continue
		}
		declared := &option{value: wordAfter(words, "default"), high: math.MaxInt}
		if low, err := strconv.Atoi(wordAfter(words, "min")); err == nil {
			declared.low = low
		}
		if high, err := strconv.Atoi(wordAfter(words, "max")); err == nil {
			declared.high = high
		}
		for i, word := range words[:len(words)-1] {
			if word == "var" {
				declared.choices = append(declared.choices, words[i+1])
			}
		}
		o[name] = declared
	}
}

func (o options) has(name optionName) bool { return o[name] != nil }

// clamp holds n to an option's range. It returns 0 if there is no such option.
func (o options) clamp(name optionName, n int) int {
	if !o.has(name) {
		return 0
	}
	return min(max(n, o[name].low), o[name].high)
}

func (o options) setNumber(commands []string, name optionName, n int) []string {
	return o.set(commands, name, strconv.Itoa(o.clamp(name, n)))
}

func (o options) setFlag(commands []string, name optionName, on bool) []string {
	return o.set(commands, name, strconv.FormatBool(on))
}

// set appends the command that sets an option, if the engine has it and it changes.
func (o options) set(commands []string, name optionName, value string) []string {
	if !o.has(name) || o[name].value == value {
		return commands
	}
	o[name].value = value
	return append(commands, "setoption name "+string(name)+" value "+value)
}

// wordAfter returns the word that follows key, or "".
func wordAfter(words []string, key string) string {
	if i := slices.Index(words, key); i >= 0 && i+1 < len(words) {
		return words[i+1]
	}
	return ""
}
