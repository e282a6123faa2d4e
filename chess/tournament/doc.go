// Package tournament runs round robins and Swiss events: entries, pairings,
// results and standings.
//
// Every transition is pure. It takes the time as an argument, leaves its receiver
// untouched, and returns the next state with the pairings whose games must now be
// started. An error is a [game.Refusal], and means that nothing changed. The fields
// are exported for storing and showing; change them only through the methods. Who
// may start, cancel or overrule is for the caller to check.
//
// # Pairing
//
// Players are seeded by rating, then in the order in which they joined. A round robin
// follows the Berger tables; in an odd field each player sits out one round of each
// cycle, for no points.
//
// A Swiss round is a maximum-weight matching, and is not FIDE-certified. No two players
// are paired twice and nobody has a second bye; where that leaves no pairing, the
// event ends early. Then, in falling order of importance: nobody has a colour three
// times running or three times more than the other; the bye goes to the lowest score;
// opponents' scores are close; colours alternate; and the top half of a score group
// meets the bottom half. A pairing and its colours count even if the game was
// forfeited or voided.
//
// # Forfeits
//
// A player who aborts a game, or lets the time for their first move pass, forfeits
// it: the opponent gets the point. A second forfeit withdraws the player.
//
// A player who withdraws keeps their results and their line in the standings, unless
// they leave a round robin before playing half their games. Games of theirs that
// have started still count as they end. After that a Swiss leaves them out,
// and a round robin forfeits their games; between two withdrawn players neither
// scores. With fewer than two players left, the event finishes at once.
//
// # Standings
//
// A win, a win by forfeit and a Swiss bye score 1, and a draw a half. A void game
// counts for nothing. Buchholz is the sum of the opponents' points. Sonneborn-Berger
// weighs each opponent's points by what the player scored against them. In both:
//   - in a round robin, a forfeit counts as a game against that opponent;
//   - a Swiss round that the player did not play, won or lost, counts as a game against
//     an opponent with the player's own points;
//   - a Swiss round that an opponent missed by withdrawing counts as their draw.
//
// A Swiss ranks by points, Buchholz, Sonneborn-Berger and wins at the board. A round
// robin leaves out Buchholz. Players who are level on all of them share a rank.
// An event that is over keeps the [Scoring] that it closed with.
package tournament
