package render

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"
)

func emptyBracket(rounds int) (b Bracket) {
	for round := range rounds {
		b.Rounds = append(b.Rounds, make([][2]Contender, 1<<(rounds-1-round)))
	}
	return b
}

func bracketPicture(t *testing.T, b Bracket) *image.Paletted {
	t.Helper()
	data, err := b.PNG()
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture.(*image.Paletted)
}

func TestABracketsTextStaysInItsOwnPlace(t *testing.T) {
	long := strings.Repeat("W", 100)
	blank := bracketPicture(t, emptyBracket(MaxBracketRounds))
	var places []image.Rectangle
	for round, matches := range emptyBracket(MaxBracketRounds).Rounds {
		for i := range matches {
			b, place := emptyBracket(MaxBracketRounds), matchBounds(round, i)
			for _, other := range places {
				if place.Overlaps(other) {
					t.Errorf("match %d of round %d covers another", i, round)
				}
			}
			if places = append(places, place); i > 0 {
				continue
			}
			b.Rounds[round][i] = [2]Contender{{long, long, long, true}, {"256", "王\n", "½ ½", false}}
			var changed image.Rectangle
			for at, shade := range bracketPicture(t, b).Pix {
				if x, y := at%blank.Stride, at/blank.Stride; shade != blank.Pix[at] {
					changed = changed.Union(image.Rect(x, y, x+1, y+1))
				}
			}
			if changed.Empty() || !changed.In(place) {
				t.Errorf("round %d drew in %v for the place %v", round, changed, place)
			}
		}
	}
}

func TestALoneMatchHasRoomForLongNames(t *testing.T) {
	named := func(year string) []uint8 {
		return bracketPicture(t, Bracket{Rounds: [][][2]Contender{{{{Name: "xX_DarkKnight_Slayer_" + year}}}}}).Pix
	}
	if bytes.Equal(named("2009"), named("2010")) {
		t.Error("the end of the name is cut off")
	}
}

func TestABracketThatCannotBeDrawn(t *testing.T) {
	uneven := emptyBracket(2)
	uneven.Rounds[0] = uneven.Rounds[1]
	for want, b := range map[string]Bracket{"has 0 rounds": {}, "has 5 rounds": emptyBracket(5), "round 1 has 1 matches": uneven} {
		if _, err := b.PNG(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
