package certify_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/core"
	"unlur/solver/internal/prooftest"
	"unlur/solver/internal/record"
	"unlur/solver/internal/solvertest"
	"unlur/solver/internal/wide"
	"unlur/solver/proof"
)

// A prover searches and certifies with the seeded playouts as its guide, so no test depends on a network's weights.
type prover struct {
	t *testing.T
	core.Engine
	worker core.Worker
}

func newProver(t *testing.T, b *game.Board, disabled core.Techniques) prover {
	engine := solvertest.NewEngine(t, wide.Of(b), core.DFPN, disabled|core.Model)
	return prover{t, engine, engine.NewWorker()}
}

func jobOf(p game.Position) core.Job { return core.Job{Position: p, DrawGoesTo: game.White} }

// draw returns a random position that takes from least to most nodes, and its result.
func (pr prover) draw(rng *rand.Rand, b *game.Board, empties int, least, most uint64) core.Lemma {
	pr.t.Helper()
	for range 20_000 {
		pr.Clear()
		job, began := jobOf(gametest.Random(rng, b, empties)), pr.worker.Nodes()
		job.Stopped = func() bool { return pr.worker.Nodes()-began > most }
		if v, proved := pr.worker.Search(job); proved && pr.worker.Nodes()-began >= least {
			return core.Lemma{Origin: job.Position, Verdict: v}
		}
	}
	pr.t.Fatalf("no position of %s with %d empty cells takes from %d to %d nodes", b, empties, least, most)
	return core.Lemma{}
}

func (pr prover) build(p game.Position, winner game.Colour) ([]byte, error) {
	search := func(q game.Position) (core.Verdict, bool) { return pr.worker.Search(jobOf(q)) }
	return pr.worker.Certify(record.Header{Position: p, Winner: winner}, jobOf(p), search)
}

// certify fails the test unless the checker accepts that winner wins p.
func (pr prover) certify(p game.Position, winner game.Colour) {
	pr.t.Helper()
	section, err := pr.build(p, winner)
	if err == nil {
		file := prooftest.Assemble(proof.Claim{Start: p, Winner: winner.Wins()}, section)
		_, err = proof.Verify(pr.t.Context(), bytes.NewReader(file))
	}
	if err != nil {
		pr.t.Fatalf("%s is said to win %s: %v", winner, p, err)
	}
}

// These positions are far too large for the plain search, so the checker is the oracle.
func TestEveryRuleTogetherCertifiesPositionsOf25To40EmptyCells(t *testing.T) {
	for _, b := range []*game.Board{
		gametest.Unlur(t, 4, game.Standard), gametest.Unlur(t, 5, game.Standard), gametest.Unlur(t, 6, game.Standard),
		gametest.Hex(t, 7, 7), gametest.Hex(t, 9, 9),
	} {
		pr, rng := newProver(t, b, 0), solvertest.Rand()
		var wins [2]int
		for empties := 25; empties <= 40; empties++ {
			l := pr.draw(rng, b, min(empties, b.Cells().Len()-8), 15, 500)
			winner := l.Winner()
			wins[winner]++
			pr.certify(l.Origin, winner)

			// The search's zone claims that the loser may have the cells outside it.
			pr.Clear()
			pr.certify(solvertest.FillOutside(rng, l.Origin, winner.Other(), l.Verdict), winner)
		}
		if min(wins[game.Black], wins[game.White]) == 0 {
			t.Errorf("%s: the wins by colour were %v", b, wins)
		}
	}
}

func TestEachRuleAloneLeavesTablesThatCanBeCertified(t *testing.T) {
	for _, b := range []*game.Board{gametest.Unlur(t, 4, game.Standard), gametest.Hex(t, 6, 6)} {
		for _, rule := range solvertest.Rules {
			t.Run(b.String()+"/"+rule.Name, func(t *testing.T) {
				pr, rng := newProver(t, b, rule.Others()), solvertest.Rand()
				for range 4 {
					l := pr.draw(rng, b, 16, 3, 500)
					pr.certify(l.Origin, l.Winner())
				}
			})
		}
	}
}

func TestTheBuilderRefusesTheWrongWinner(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	pr := newProver(t, b, 0)
	l := pr.draw(solvertest.Rand(), b, 16, 3, 500)
	if _, err := pr.build(l.Origin, l.Winner().Other()); !errors.Is(err, core.ErrContradiction) {
		t.Errorf("a certificate for the loser of %s gave the error %v", l.Origin, err)
	}
}
