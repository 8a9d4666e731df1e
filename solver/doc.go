// Package solver proves who wins a position of Unlur or Hex. [Solver.Solve] gives
// the winner, and [Solver.Prove] also a certificate that package proof checks.
//
// # Reading order
//
// This package manages threads, memory and the store. The prover is under internal/, and reads in this order:
//
//   - game/goals.go: what a chain does to the game, and what follows from that
//   - arena: the board as bit sets, with chains and immediate wins
//   - zone: what a win depends on, and which moves it refutes
//   - search: df-pn, from worker.go
//   - know: which rules are sound where; fouls, blocked goals and Hex's fill-in
//   - connect: H-search, and the safety of a carrier
//   - solver/proof: the checker
//
// A checked result rests only on the checker and package game. The packages order, guide
// and eval only choose what to work on. docs/reading-the-solver.md is a guided tour.
package solver
