// Package game holds what happens between two players: challenges, moves,
// offers, clocks, vacations and conditional moves.
//
// Every transition is pure. It takes the time as an argument, leaves its receiver
// untouched, and returns the next state with the notices that the players are
// owed. An error is always a [Refusal] or another mistake of the player's, and
// means that nothing changed. The fields are exported for storing and showing;
// change them only through the methods.
package game
