package proof_test

import (
	"strings"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/prooftest"
	"unlur/solver/internal/record"
	"unlur/solver/proof"
)

// paired adds a lemma with pairs, each written as two cells with a comma.
func (d draft) paired(stones, harmless, pairs string, answers ...record.Answer) record.Answer {
	l := record.Derivation{Stones: d.set(stones), Harmless: d.set(harmless), Answers: answers}
	for pair := range strings.FieldsSeq(pairs) {
		l.Pairs = append(l.Pairs, [2]game.Cell(d.set(pair).Cells()))
	}
	return cite(record.ByLemma, d.Lemma(l))
}

func (d draft) filled(a record.Answer, steps ...string) record.Answer {
	for _, step := range steps {
		a.FillIn = append(a.FillIn, record.FillStep{Cells: d.set(step)})
	}
	return a
}

func (d draft) kill(move, reply string) record.Answer {
	return record.Answer{Kind: record.ByKill, Refutes: d.cell(move), Cell: d.cell(reply)}
}

// Each case with a reason must be rejected by the check that gives that reason.
func TestEachRuleOfPairsAndFillIn(t *testing.T) {
	hex, side3, noFoul := gametest.Hex(t, 3, 3), gametest.Unlur(t, 3, game.Standard), gametest.Unlur(t, 3, game.NoFoul)
	const black, white = game.Black, game.White
	// Black on b2 has a bridge to the top, and one move to the bottom.
	down := func(d draft, key string) record.Answer { return connected(d.and(key, d.or("b2", "b1", "c1"))) }
	const line = "a2,b2,c3,d3" // White's, with a bridge to the top
	up := func(d draft, stones string) record.Answer { return connected(d.or(stones, "e2", "e3")) }
	for _, c := range []struct {
		name           string
		board          *game.Board
		black, white   string
		toMove, winner game.Colour
		write          func(draft) record.Answer
		reason         string
	}{
		{"a pair", hex, "b2", "", white, black, func(d draft) record.Answer {
			return d.paired("b2", "", "b1,c1", down(d, "a3"), down(d, "b3"))
		}, ""},
		{"no pair", hex, "b2", "", white, black, func(d draft) record.Answer {
			return d.lemma("b2", "", "", down(d, "a3"), down(d, "b3"))
		}, "white move b1 has no answer"},
		{"a pair of other cells", hex, "b2", "", white, black, func(d draft) record.Answer {
			return d.paired("b2", "", "b1,c1 a3,c3", down(d, "a3"))
		}, "breaks the pair"},
		{"a pair with a key", hex, "b2", "", white, black, func(d draft) record.Answer {
			return d.paired("b2", "", "b1,c1 a3,b3", connected(d.and("a3,b1", d.or("b2", "a3", "b3"))))
		}, "more than one stone"},
		{"a pair whose cell is played", hex, "b1,b2", "", white, black, func(d draft) record.Answer {
			return d.paired("b1,b2", "", "a3,b3", connected(d.and("a3", d.or("b1,b2", "a3", "b3"))))
		}, "breaks the pair"},
		{"a cell in two pairs", hex, "b2", "", white, black, func(d draft) record.Answer {
			return d.paired("b2", "", "b1,c1 a1,b1", down(d, "a3"), down(d, "b3"))
		}, "in a pair twice"},
		{"a pair out of three semis", hex, "b1,b2", "", white, black, func(d draft) record.Answer {
			semis := []record.Semi{d.semi("a3", d.and("b1,b2,a3")), d.semi("b3", d.and("b1,b2,b3"))}
			return d.paired("b1,b2", "", "a3,b3", connected(d.Or(append(semis, semis[0])...)))
		}, "breaks the pair"},
		{"a pair that another semi breaks", hex, "b2", "", white, black, func(d draft) record.Answer {
			other := d.or3(d.and("b2,b1", d.or("b2", "a3", "b3")))
			return d.paired("b2", "", "a3,b3", connected(other))
		}, "breaks the pair"},
		{"a pair in Unlur", side3, "", line, black, white, func(d draft) record.Answer {
			return d.paired(line, "", "e2,e3", up(d, line))
		}, ""},
		{"a pair without fouls", noFoul, "", line, black, white, func(d draft) record.Answer {
			return d.paired(line, "", "e2,e3", up(d, line))
		}, "pairs hold only"},
		{"harmless cells that foul", side3, "", line, black, white, func(d draft) record.Answer {
			return d.paired(line, "c2,d1,d4", "e2,e3", up(d, line))
		}, "white may foul"},
		{"harmless cells that foul before a win in one", side3, "", line, black, white, func(d draft) record.Answer {
			return d.paired(line, "c2,d1,d4", "", d.winAt("e2"), d.winAt("e3"))
		}, "may foul on the harmless cells"},
		{"a harmless cell that is needed", side3, "", line, black, white, func(d draft) record.Answer {
			return d.paired(line, "e2", "", d.winAt("e2"), d.winAt("e3"))
		}, "is called harmless"},
		{"harmless cells that a cited lemma lacks", side3, "", "a2,b2,c3", black, white, func(d draft) record.Answer {
			return d.paired("a2,b2,c3", "b3", "", d.paired(line, "", "e2,e3", up(d, line)))
		}, "not in one that it cites"},

		{"captured cells", hex, "b2", "", black, black, func(d draft) record.Answer {
			return d.filled(connected(d.and("b1,b2,b3")), "b1,c1", "a3,b3")
		}, ""},
		{"a filled lemma", hex, "b2", "", white, black, func(d draft) record.Answer {
			won := d.lemma("b1,c1,b2,a3,b3", "", "", connected(d.and("b1,b2,b3")))
			return cite(record.ByLemma, d.FilledLemma(d.filled(won, "b1,c1", "a3,b3").FillIn, won.Refs[0], 0))
		}, ""},
		{"a live cell as dead", hex, "b1,b2", "", black, black, func(d draft) record.Answer {
			return d.filled(connected(d.and("b1,b2,b3")), "b3")
		}, "b3 is not dead"},
		{"a pair that is not captured", hex, "b2", "", black, black, func(d draft) record.Answer {
			return d.filled(connected(d.and("b1,b2,b3")), "b1,b3")
		}, "is not dead"},
		{"a fill-in in Unlur", side3, "", line, white, white, func(d draft) record.Answer {
			return d.filled(d.winAt("e2"), "c1")
		}, "only in Hex"},
		{"kills", hex, "b1,b2", "", white, black, func(d draft) record.Answer {
			return d.lemma("b1,b2", "", "", d.winAt("a3"), d.kill("a3", "b3"))
		}, ""},
		{"a false kill", hex, "b1,b2", "", white, black, func(d draft) record.Answer {
			return d.lemma("b1,b2", "", "", d.winAt("a3"), d.kill("a3", "a1"))
		}, "a1 does not kill a3"},
		{"only kills", gametest.Hex(t, 2, 1), "", "", white, black, func(d draft) record.Answer {
			return d.lemma("", "", "", d.kill("a1", "b1"), d.kill("b1", "a1"))
		}, "a general answer"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := must(c.board.ParsePosition(c.black, c.white, c.toMove))
			claim := proof.Claim{Start: p, Winner: c.winner.Wins()}
			d := draft{record.NewSection(record.Header{Position: p, Winner: c.winner}), c.board}
			section := d.End(c.write(d), c.toMove == c.winner)
			expect(t, prooftest.Assemble(claim, section), c.reason)
			expect(t, inFormat(2, claim, section), c.reason)
			expect(t, inFormat(1, claim, section), "the section's flags")
			if c.reason == "" {
				expect(t, prooftest.Assemble(claim, withFormat1Flags(p, section)), "the kind of")
			}
		})
	}
}

// With a full board as its one answer, a paired lemma would hold against a loser that has its goal, and a fill-in
// would then drop the loser's stones.
func TestPairsAndFillInForgeNoDraw(t *testing.T) {
	p := must(gametest.Hex(t, 3, 3).ParsePosition("b1,b2", "", game.Black))
	for reason, write := range map[string]func(draft) record.Answer{
		"has no paired lemmas": func(d draft) record.Answer {
			return d.paired("", "", "a1,c1", cite(record.ByFullBoard))
		},
		"allows no draw": func(d draft) record.Answer {
			full := d.lemma("a2,b2,c2", "", "", cite(record.ByFullBoard))
			return cite(record.ByLemma, d.FilledLemma(nil, full.Refs[0], 0))
		},
	} {
		d := draft{record.NewSection(record.Header{Position: p, Winner: game.White, AllowsDraw: true}), p.Board}
		expect(t, prooftest.Assemble(proof.Claim{Start: p, Winner: game.Draw}, d.End(write(d), false)), reason)
	}
}

// or3 joins a semi by b1 to two that use a3 and b3 as keys.
func (d draft) or3(byB1 record.Ref) record.Ref {
	top := d.or("b2", "b1", "c1")
	return d.Or(d.semi("b1", byB1), d.semi("a3", d.and("a3", top)), d.semi("b3", d.and("b3", top)),
		d.semi("c1", d.and("b2,c1", d.or("b2", "a3", "b3"))))
}
