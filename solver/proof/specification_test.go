package proof_test

import (
	"slices"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/prooftest"
	"unlur/solver/internal/record"
	"unlur/solver/proof"
)

// These tests pin the points of docs/certificate-format.md on which a second checker could differ, and still be sound.

// Each case writes some records, which must hold although the section then concludes without them.
func TestTheFinePointsOfHex(t *testing.T) {
	filled := func(d draft, lemma record.Answer, steps ...record.FillStep) { d.FilledLemma(steps, lemma.Refs[0], 0) }
	region := func(d draft, cells string) record.FillStep {
		return record.FillStep{Cells: d.set(cells), Link: new(connected(d.or("b2", "b1", "c1"))), Stone: d.cell("b2")}
	}
	for _, c := range []struct {
		name   string
		write  func(draft)
		reason string
	}{
		{"a cell whose chain joins both sides is dead if they are joined, whatever lies next to it", func(d draft) {
			won := d.lemma("a1,a2,a3,b2", "b1,c1,c2,b3,c3", "", connected(d.and("a1,a2,a3")))
			filled(d, won, record.FillStep{Cells: d.set("b2")})
		}, ""},
		{"an AND of nothing", func(d draft) { d.and("") }, ""},
		{"an AND of nothing joins no stones", func(d draft) { d.and("b2", d.and("")) }, "not all joined"},
		{"an OR of one semi-connection", func(d draft) { d.or("b2", "b1") }, "stops every semi-connection"},
		{"an OR of two semi-connections", func(d draft) { d.or("b2", "b1", "c1") }, ""},
		{"a refuted cell needs no test, though White would join its sides with a3 and row 1", func(d draft) {
			top := d.or("b2", "b1", "c1")
			d.paired("b2", "", "b1,c1", connected(d.and("a3", top)), connected(d.and("b3", top)))
		}, ""},
		{"a pair is the same in either order", func(d draft) {
			top := d.or("b2", "c1", "b1")
			d.paired("b2", "", "b1,c1", connected(d.and("a3", top)), connected(d.and("b3", top)))
		}, ""},
		{"a kill by the cell that it answers", func(d draft) {
			d.lemma("b1,b2", "", "", d.winAt("a3"), d.kill("a3", "a3"))
		}, "needs that cell empty"},
		{"a fill-in of no steps", func(d draft) {
			filled(d, d.lemma("b1,b2", "", "", d.winAt("a3"), d.winAt("b3")))
		}, ""},
		{"more steps than cells", func(d draft) {
			steps := slices.Repeat([]record.FillStep{{Cells: d.set("b1")}}, 10)
			filled(d, d.lemma("b1,b2", "", "", d.winAt("a3"), d.winAt("b3")), steps...)
		}, "the number of steps is 10, and cannot be over 9"},
		{"more pairs than half the cells", func(d draft) {
			d.paired("", "", "a1,b1 a2,b2 a3,b3 c1,c2 c2,c3")
		}, "the number of pairs is 5, and cannot be over 4"},
		{"a region", func(d draft) {
			filled(d, d.lemma("b1,c1,b2,a3", "", "", connected(d.and("b1,b2,a3"))), region(d, "b1,c1"))
		}, ""},
		{"a region with the end of a path", func(d draft) {
			filled(d, d.lemma("b1,c1,b2,a3", "", "", connected(d.and("b1,b2,a3"))), region(d, "b1,c1,a3"))
		}, "comes to the region"},
		{"a region with its own stone b", func(d draft) {
			filled(d, d.lemma("b1,c1,b2,a3", "", "", connected(d.and("b1,b2,a3"))), region(d, "b1,c1,b2"))
		}, "from no stone"},
		{"an empty region", func(d draft) {
			empty := record.FillStep{Link: new(connected(d.and("b1,b2"))), Stone: d.cell("b2")}
			filled(d, d.lemma("b1,b2", "", "", d.winAt("a3"), d.winAt("b3")), empty)
		}, "has no cells"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := must(gametest.Hex(t, 3, 3).ParsePosition("b1,b2", "", game.Black))
			d := draft{record.NewSection(record.Header{Position: p, Winner: game.Black}), p.Board}
			c.write(d)
			end := d.End(d.winAt("b3"), true)
			expect(t, prooftest.Assemble(proof.Claim{Start: p, Winner: game.BlackWins}, end), c.reason)
		})
	}
}

func TestAControlHasThePairsOfBothItsConnections(t *testing.T) {
	const stones = "b1,b2,b3,d1,d2,d3"
	p := must(gametest.Unlur(t, 3, game.Standard).ParsePosition("", stones, game.Black))
	for pairs, reason := range map[string]string{"a3,b4 d4,e3": "", "a3,d4 b4,e3": "breaks the pair"} {
		d := draft{record.NewSection(record.Header{Position: p, Winner: game.White}), p.Board}
		control := cite(record.ByControl, d.or("b1,b2,b3", "a3", "b4"), d.or("d1,d2,d3", "d4", "e3"))
		end := d.End(d.paired(stones, "", pairs, control), false)
		expect(t, prooftest.Assemble(proof.Claim{Start: p, Winner: game.WhiteWins}, end), reason)
	}
}

func TestAnySectionMayAllowADrawAndThenProvesNoWin(t *testing.T) {
	for move, p := range map[string]game.Position{
		"b3": must(gametest.Hex(t, 3, 3).ParsePosition("b1,b2", "", game.Black)),
		"e2": must(gametest.Unlur(t, 3, game.Standard).ParsePosition("", "a2,b2,c3,d3", game.White)),
	} {
		section := func(allowsDraw bool) []byte {
			d := draft{record.NewSection(record.Header{Position: p, Winner: p.ToMove, AllowsDraw: allowsDraw}), p.Board}
			return d.End(d.winAt(move), true)
		}
		claim := proof.Claim{Start: p, Winner: p.ToMove.Wins()}
		expect(t, prooftest.Assemble(claim, section(true), section(false)), "")
		expect(t, prooftest.Assemble(claim, section(true)), "no section proves")
	}
}

func TestAssumedLemmasAreNotCounted(t *testing.T) {
	p := must(gametest.Hex(t, 3, 3).ParsePosition("b1,b2", "", game.White))
	header := record.Header{Position: p, Winner: game.Black}
	assuming := draft{record.NewSection(header), p.Board}
	assumed := assuming.Assume(record.Assumption{Stones: p.Stones[game.Black], Empty: assuming.set("a3,b3")})
	header.NoPosition = true
	d := draft{record.NewSection(header), p.Board}
	d.Offer(d.lemma("b1,b2", "", "", d.winAt("a3"), d.winAt("b3")).Refs[0], 0)
	report, err := verify(assembleParts(proof.Claim{Start: p, Winner: game.BlackWins},
		part{section: d.EndPart()}, part{assuming.End(cite(record.ByLemma, assumed), false), []int64{1}}))
	if err != nil || report.Lemmas != 1 {
		t.Errorf("got %d lemmas, %v, want the one that is proved", report.Lemmas, err)
	}
}
