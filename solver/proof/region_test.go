package proof_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/internal/record"
	"unlur/solver/internal/solvertest"
	"unlur/solver/proof"
)

// Black has b2 on a board of 3x3, and so a bridge to the top row and one to the bottom.
func TestEachRuleOfARegion(t *testing.T) {
	const top = "a1,b1,c1"
	bridge := func(d draft) record.Answer { return connected(d.either("b2", "b1", "c1")) }
	// half is the lemma that Black wins with some further stones, which join b2 to the bottom.
	half := func(stones string) func(draft) record.Answer {
		return func(d draft) record.Answer { return d.lemma(stones, "", "", d.shape("b1"), d.shape("c1")) }
	}
	for _, c := range []struct {
		name, white, region, stone string
		secondSide                 bool
		link                       func(draft) record.Answer
		reason                     string
	}{
		{"a connection", "", top, "b2", false, bridge, ""},
		{"a lemma", "", top, "b2", false, half("b2,b3"), ""},
		{"a stone in the link", "c1", top, "b2", false, bridge, "does not fit the zone"},
		{"a stone in the half", "b1", top, "b2", false, half("b2,b3"), "does not fit the zone"},
		{"a region that leaks", "", top + ",c3", "b2", false, bridge, "comes to the region"},
		{"the wrong side", "", top, "b2", true, bridge, "comes to the region"},
		{"a link outside the region", "", "a1,b1", "b2", false, bridge, "outside its region"},
		{"a link from an empty cell", "", top, "a2", false, bridge, "from no stone"},
		{"a link from the region", "", top, "b1", false, bridge, "from no stone"},
		{"a connection with a further stone", "", top, "b2", false, func(d draft) record.Answer { return connected(d.and("b1,b2")) }, "does not join"},
		{"a connection to no side", "", top, "b2", false, func(d draft) record.Answer { return connected(d.and("b2")) }, "does not join"},
		{"a connection without the stone", "", top, "b2", false, func(d draft) record.Answer {
			return connected(d.Or(record.Semi{Key: d.cell("a1"), Ref: d.and("a1")}, record.Semi{Key: d.cell("c1"), Ref: d.and("c1")}))
		}, "does not join"},
		{"a lemma with a stone on the way", "", top, "b2", false, func(d draft) record.Answer {
			return d.lemma("b1,b2,b3", "", "", connected(d.and("b1,b2,b3")))
		}, "a stone that the winner lacks"},
		{"a shape as a link", "", top, "b2", false, func(d draft) record.Answer { return d.shape("b1") }, "neither a lemma nor a connection"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := must(gametest.Hex(t, 3, 3).ParsePosition("b2", c.white, game.White))
			d := draft{record.NewSection(record.Header{Position: p, Winner: game.Black, Format2: true}), p.Board}
			step := record.FillStep{Cells: d.set(c.region), Link: new(c.link(d)), Stone: d.cell(c.stone), SecondSide: c.secondSide}
			rest := d.lemma("b2,"+c.region, "", "", d.shape("a3"), d.shape("b3"))
			end := cite(record.ByLemma, d.FilledLemma([]record.FillStep{step}, rest.Refs[0], 0))
			expect(t, assemble(proof.Claim{Start: p, Winner: game.BlackWins}, d.End(end, false)), c.reason)
		})
	}
}

func TestStrategyPlaysRegionsAndHalves(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for _, off := range [][]solver.Technique{nil, {"regions"}, {"pairs", "halves"}} {
		s := must(solver.New(solver.Config{Threads: 1, Memory: 16 << 20, Disable: off}))
		for _, b := range []*game.Board{gametest.Hex(t, 7, 6), gametest.Hex(t, 11, 6)} {
			for range 25 {
				var file bytes.Buffer
				p := solvertest.Walled(rng, b, 28+rng.IntN(10))
				winner := must(s.Prove(t.Context(), p, &file)).Winner
				strategy := must(proof.ReadStrategy(t.Context(), &file))
				for _, by := range b.Symmetries() {
					for range 2 {
						playOut(t, strategy, by.Position(p), winner, rng)
					}
				}
			}
		}
		must(0, s.Close())
	}
}

// White's wall leaves one door, from which Black has an edge template to each side.
func TestHalvesShortenTheSearchAndArePlayedOut(t *testing.T) {
	b, rng := gametest.Hex(t, 8, 5), rand.New(rand.NewPCG(6, 6))
	p := must(b.ParsePosition("d3,e3", "a3,b3,c3,f3,g3,h3", game.White))
	prove := func(off ...solver.Technique) (nodes uint64) {
		s := must(solver.New(solver.Config{Threads: 1, Memory: 16 << 20, Disable: append(off, "regions", "connections", "pairs")}))
		var file bytes.Buffer
		nodes = must(s.Solve(t.Context(), p)).Nodes
		must(s.Prove(t.Context(), p, &file))
		must(0, s.Close())
		strategy := must(proof.ReadStrategy(t.Context(), &file))
		for range 40 {
			playOut(t, strategy, p, game.BlackWins, rng)
		}
		return nodes
	}
	if with, without := prove(), prove("halves"); 2*with > without {
		t.Errorf("%d nodes with halves, and %d without", with, without)
	}
}
