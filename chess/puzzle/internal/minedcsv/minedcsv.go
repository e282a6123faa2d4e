// Package minedcsv is the file that the miner writes and the starter set embeds: Lichess's
// ten columns, with the deviation and play count of a puzzle that nobody has tried.
package minedcsv

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"pawnpost/chess"
	"pawnpost/chess/puzzle"
)

// Header is the first line of a file.
const Header = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n"

// Row returns the line for a valid puzzle that has a setup move.
func Row(p puzzle.Puzzle) string {
	var moves, themes []string
	line, _ := p.Line()
	for position, move := range line.Steps() {
		moves = append(moves, position.UCI(move))
	}
	for _, theme := range p.Themes {
		themes = append(themes, string(theme))
	}
	return fmt.Sprintf("%s,%s,%s,%d,500,0,0,%s,,\n", p.ID, p.Before.FEN(), strings.Join(moves, " "), p.Rating, strings.Join(themes, " "))
}

// Parse returns the puzzles of a file, all valid, or an error that names the first bad line.
func Parse(text []byte) ([]puzzle.Puzzle, error) {
	rows := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(text, []byte("\ufeff"))))
	if header, err := rows.Read(); err != nil || strings.Join(header, ",")+"\n" != Header {
		return nil, errors.New("it does not start with the header of a file of mined puzzles")
	}
	var puzzles []puzzle.Puzzle
	for {
		row, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return puzzles, nil
		} else if err != nil {
			return nil, err
		}
		p, err := parseRow(row)
		if err != nil {
			line, _ := rows.FieldPos(0)
			return nil, fmt.Errorf("line %d: %w", line, err)
		}
		puzzles = append(puzzles, p)
	}
}

func parseRow(row []string) (p puzzle.Puzzle, err error) {
	id, fen, moves, rating, plays, themes := row[0], row[1], row[2], row[3], row[6], row[7]
	p.ID, p.Estimated = puzzle.ID(id), plays == "0"
	if p.Rating, err = strconv.Atoi(rating); err != nil {
		return p, fmt.Errorf("the rating %q is not a number", rating)
	}
	if p.Before, err = chess.ParseFEN(fen, chess.Standard); err != nil {
		return p, err
	}
	position := p.Before
	for i, text := range strings.Fields(moves) {
		move, err := position.ParseUCI(text)
		if err == nil {
			position, err = position.Play(move)
		}
		if err != nil {
			return p, err
		}
		if i == 0 {
			p.Setup = move
		} else {
			p.Solution = append(p.Solution, move)
		}
	}
	for theme := range strings.FieldsSeq(themes) {
		p.Themes = append(p.Themes, puzzle.Theme(theme))
	}
	return p, p.Validate()
}
