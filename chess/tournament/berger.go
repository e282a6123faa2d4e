package tournament

// cycleLength returns how many rounds it takes for everyone to meet once.
func cycleLength(players int) int { return players - 1 + players%2 }

// bergerRound returns the boards of a round robin's round, counted from 0. An odd
// number of players stand in a circle and meet their mirror image across an axis that
// turns. The player on the axis meets the last seat of an even field, or sits out.
func bergerRound(players, round int, double bool) [][2]Seat {
	circle := cycleLength(players)
	returning := round >= circle
	switch {
	case returning:
		round -= circle
	case double && players%2 == 0 && circle > 1 && round >= circle-2:
		// The first cycle's last two rounds change places, or some players would
		// have one colour three times running where the cycles meet.
		round = 2*circle - 3 - round
	}
	var boards [][2]Seat
	add := func(white, black int, swapped bool) {
		if swapped != returning {
			white, black = black, white
		}
		boards = append(boards, [2]Seat{Seat(white), Seat(black)})
	}
	axis := round * (circle + 1) / 2 % circle
	if players%2 == 0 {
		add(axis, circle, round%2 == 1)
	}
	for step := 1; step <= circle/2; step++ {
		add((axis+step)%circle, (axis-step+circle)%circle, false)
	}
	return boards
}
