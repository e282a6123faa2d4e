// Package tournament runs round robins, Swiss events, knockouts and team matches: entries,
// pairings, results and standings.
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
// A late entrant to a Swiss scores nothing for the rounds that they missed, and is seeded by
// rating like the rest. A player's first requested bye scores a half, unless it is in the
// last round, and any other nothing. Whoever such byes leave without an opponent gets a point.
// In choosing who has the bye of an odd field, rounds that were missed or taken off count as wins.
//
// # Knockouts
//
// The best seeds meet last, and have any byes. A game that is drawn or void is replayed at
// once with colours swapped. A drawn replay goes to its Black, and a void one is played again. A double
// forfeit puts both players out. A match's last game decides it, until the next round is paired;
// after that no ruling changes who went through. After the finish, a final whose only game is
// ruled a draw is shared, and one whose last game is voided has no winner. Players
// rank by the round in which they went out.
//
// # Team matches
//
// The teams meet board by board in the order of their ratings, and the first has White on
// odd boards. The larger team's surplus are reserves, who take the boards of withdrawn players
// in a return round. The team with more points wins.
//
// # Forfeits
//
// A player who aborts a game, or lets the time for their first move pass, forfeits
// it: the opponent gets the point. A second forfeit withdraws the player.
//
// A player who withdraws keeps their results and their line in the standings, unless
// they leave a round robin before playing half their games. Games of theirs that
// have started still count as they end. After that a Swiss leaves them out,
// and the other formats forfeit their games; between two withdrawn players neither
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
