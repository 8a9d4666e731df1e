package proof_test

import (
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/prooftest"
	"unlur/solver/internal/record"
	"unlur/solver/proof"
)

// Black has b2 on a board of 3x3, and so a bridge to the top row and one to the bottom.
func TestEachRuleOfARegion(t *testing.T) {
	const top = "a1,b1,c1"
	bridge := func(d draft) record.Answer { return connected(d.or("b2", "b1", "c1")) }
	// half is the lemma that Black wins with some further stones, which join b2 to the bottom.
	half := func(stones string) func(draft) record.Answer {
		return func(d draft) record.Answer { return d.lemma(stones, "", "", d.winAt("b1"), d.winAt("c1")) }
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
		{"a connection with a further stone", "", top, "b2", false, func(d draft) record.Answer {
			return connected(d.and("b1,b2"))
		}, "does not join"},
		{"a connection to no side", "", top, "b2", false, func(d draft) record.Answer {
			return connected(d.and("b2"))
		}, "does not join"},
		{"a connection without the stone", "", top, "b2", false, func(d draft) record.Answer {
			return connected(d.Or(d.semi("a1", d.and("a1")), d.semi("c1", d.and("c1"))))
		}, "does not join"},
		{"a lemma with a stone on the way", "", top, "b2", false, func(d draft) record.Answer {
			return d.lemma("b1,b2,b3", "", "", connected(d.and("b1,b2,b3")))
		}, "a stone that the winner lacks"},
		{"a shape as a link", "", top, "b2", false, func(d draft) record.Answer {
			return d.winAt("b1")
		}, "neither a lemma nor a connection"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := must(gametest.Hex(t, 3, 3).ParsePosition("b2", c.white, game.White))
			d := draft{record.NewSection(record.Header{Position: p, Winner: game.Black}), p.Board}
			step := record.FillStep{
				Cells: d.set(c.region), Link: new(c.link(d)), Stone: d.cell(c.stone), SecondSide: c.secondSide,
			}
			rest := d.lemma("b2,"+c.region, "", "", d.winAt("a3"), d.winAt("b3"))
			end := cite(record.ByLemma, d.FilledLemma([]record.FillStep{step}, rest.Refs[0], 0))
			expect(t, prooftest.Assemble(proof.Claim{Start: p, Winner: game.BlackWins}, d.End(end, false)), c.reason)
		})
	}
}
