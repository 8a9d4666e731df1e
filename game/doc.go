// Package game defines the boards, rules and notation of Unlur and Hex.
//
// A [Board] is a game, a size and a rule set. A [Position] is the stones on it
// and the colour to move. A [Game] referees a sequence of moves, the contract
// and the swap included.
package game
