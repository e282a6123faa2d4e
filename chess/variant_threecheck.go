package chess

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pawnpost/chess/internal/cause"
)

// ChecksToWin is how many checks win a game of Three-check.
const ChecksToWin = 3

var threeCheck = rules{
	name: "threecheck", title: "Three-check", aliases: []string{"3check", "threechecks", "3checks"},
	canWin: hasMoreThanKing,
	played: func(before Position, _ Move, after Position) Position {
		if after.checkers() != 0 {
			after.checks[before.turn&1]++
		}
		return after
	},
	won: func(p Position) Result {
		if mover := p.turn.Other(); p.checks[mover&1] >= ChecksToWin {
			return WinFor(mover)
		}
		return Undecided
	},
	validate: func(p Position) error {
		if p.checks[p.turn&1] >= ChecksToWin {
			return alreadyWon(p.turn)
		}
		if err := p.validatePieces(); err != nil || p.won() == Undecided || p.InCheck() {
			return err
		}
		return cause.New("fen.no-third-check Side Other", "%s has just given a third check, but %s is not in check", p.turn.Other(), p.turn)
	},
}

// ChecksGiven returns how many checks a side has given in Three-check. In other variants it is zero.
func (p Position) ChecksGiven(c Color) int { return int(p.checks[c&1]) }

// checksField has the checks that White and Black still need, as in "3+2".
func (p Position) checksField() string {
	return fmt.Sprintf("%d+%d", ChecksToWin-p.checks[White], ChecksToWin-p.checks[Black])
}

// takeChecks reads a FEN's count of checks, and returns its other fields. "+0+1" counts those given.
func (p *Position) takeChecks(fields []string) ([]string, error) {
	i := slices.IndexFunc(fields, func(field string) bool { return strings.Contains(field, "+") })
	if i < 0 {
		return fields, nil
	}
	text, given := strings.CutPrefix(fields[i], "+")
	if len(text) != len("3+3") || text[1] != '+' || text[0]-'0' > ChecksToWin || text[2]-'0' > ChecksToWin {
		return nil, cause.New("fen.bad-checks Text", "the count of checks is %s, not two numbers from 0 to 3 such as 3+2", strconv.Quote(fields[i]))
	}
	if p.checks = [2]uint8{text[0] - '0', text[2] - '0'}; !given {
		p.checks = [2]uint8{ChecksToWin - p.checks[White], ChecksToWin - p.checks[Black]}
	}
	return slices.Delete(fields, i, i+1), nil
}
