package proof_test

import (
	"bytes"
	"slices"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/prooftest"
	"unlur/solver/internal/record"
	"unlur/solver/internal/solvertest"
	"unlur/solver/proof"
	"unlur/solver/proof/strategy"
)

func (d draft) spare(stones string, a record.Answer) record.Answer {
	return cite(record.ByLemma, d.SpareLemma(d.set(stones), a))
}

// mended adds a mended lemma that keeps at most one other pair.
func (d draft) mended(pair, harmless string, cases ...record.Answer) record.Answer {
	var pairs [][2]game.Cell
	if pair != "" {
		pairs = append(pairs, [2]game.Cell(d.set(pair).Cells()))
	}
	return cite(record.ByLemma, d.MendedLemma(pairs, d.set(harmless), [3]record.Answer(cases)))
}

// In each case the loser is to move. One with a reason must be rejected by the check that gives that reason.
func TestEachRuleOfSpareStonesAndMendedPairs(t *testing.T) {
	hex, side3, noFoul := gametest.Hex(t, 3, 3), gametest.Unlur(t, 3, game.Standard), gametest.Unlur(t, 3, game.NoFoul)

	// In Hex, Black on b2 has a bridge to the top, b1 and c1, and one to the bottom, a3 and b3.
	down := func(d draft, key string) record.Answer { return connected(d.and(key, d.or("b2", "b1", "c1"))) }
	topPaired := func(d draft) record.Answer { return d.paired("b2", "", "b1,c1", down(d, "a3"), down(d, "b3")) }
	withTop := func(d draft, top string) record.Answer {
		return d.lemma(top+",b2", "", "", d.winAt("a3"), d.winAt("b3"))
	}
	broken := func(d draft) record.Answer {
		return d.lemma("b2", "", "", down(d, "a3"), down(d, "b3"), withTop(d, "b1"), withTop(d, "c1"))
	}
	mendedTop := func(d draft) record.Answer { return d.mended("", "", broken(d), withTop(d, "b1"), withTop(d, "c1")) }

	// In Unlur, White's line has a bridge to the top, e2 and e3, and one to the bottom, a1 and a2.
	const line = "b2,c3,d3"
	bottom := func(d draft, stones string) record.Ref { return d.or(stones, "a1", "a2") }
	top := func(d draft, key string) record.Answer { return connected(d.and(key, bottom(d, line))) }
	bottomPaired := func(d draft, harmless string) record.Answer {
		return d.paired(line, harmless, "a1,a2", top(d, "e2"), top(d, "e3"))
	}
	on := func(d draft, stone, harmless string) record.Answer {
		return d.paired(line+","+stone, harmless, "a1,a2", connected(bottom(d, line+","+stone)))
	}

	for _, c := range []struct {
		name          string
		board         *game.Board
		winner, loser string
		write         func(draft) record.Answer
		reason        string
	}{
		{"a settled pair", hex, "b1,b2", "c1", func(d draft) record.Answer { return d.spare("b1", topPaired(d)) }, ""},
		{"a pair that another stone leaves open", hex, "a1,b2", "c1", func(d draft) record.Answer {
			return d.spare("a1", topPaired(d))
		}, "does not fit the zone"},
		{"a spare stone on an unpaired cell", hex, "b2,a3", "", func(d draft) record.Answer {
			return d.spare("a3", topPaired(d))
		}, "a cell that its lemma needs"},
		{"a spare stone that is a stone", hex, "b2", "", func(d draft) record.Answer {
			return d.spare("b2", topPaired(d))
		}, "a cell that its lemma needs"},
		{"a spare stone where the loser must have one", hex, "a1,b1,b2", "", func(d draft) record.Answer {
			return d.spare("a1", d.lemma("b1,b2", "", "a1", d.winAt("a3"), d.winAt("b3")))
		}, "a cell that its lemma needs"},
		{"a harmless spare stone", side3, line + ",c2", "", func(d draft) record.Answer {
			return d.spare("c2", bottomPaired(d, "c2"))
		}, ""},
		{"a spare stone that is not listed as harmless", side3, line + ",c2", "", func(d draft) record.Answer {
			return d.spare("c2", bottomPaired(d, ""))
		}, "is not harmless"},
		{"spare stones without fouls", noFoul, line + ",a2", "", func(d draft) record.Answer {
			return d.spare("", d.lemma(line+",a2", "", "", d.winAt("e2"), d.winAt("e3")))
		}, "pairs hold only"},

		{"a broken pair", hex, "b1,b2", "c1", func(d draft) record.Answer {
			return d.spare("b1", broken(d))
		}, "a cell that its lemma needs"},
		{"a mended pair", hex, "b1,b2", "c1", func(d draft) record.Answer { return d.spare("b1", mendedTop(d)) }, ""},
		{"a mended pair needs both cells", hex, "b2", "c1", mendedTop, "does not fit the zone"},
		{"a mended pair needs the cells of its cases", hex, "b2", "a1", func(d draft) record.Answer {
			wide := d.lemma("c1,b2", "a1", "", d.winAt("a3"), d.winAt("b3"))
			return d.mended("", "", broken(d), withTop(d, "b1"), wide)
		}, "does not fit the zone"},
		{"the same cell twice", hex, "b2", "", func(d draft) record.Answer {
			return d.mended("", "", broken(d), withTop(d, "b1"), withTop(d, "b1"))
		}, "do not each have one stone"},
		{"a case with two stones", hex, "b2", "", func(d draft) record.Answer {
			return d.mended("", "", broken(d), withTop(d, "a1,b1"), withTop(d, "c1"))
		}, "do not each have one stone"},
		{"a case that needs the other cell", hex, "b2", "", func(d draft) record.Answer {
			third := d.lemma("c1,b2", "b1", "", d.winAt("a3"), d.winAt("b3"))
			return d.mended("", "", broken(d), withTop(d, "b1"), third)
		}, "needs the other empty"},
		{"a case that needs the intruding stone", hex, "b2", "", func(d draft) record.Answer {
			third := d.lemma("c1,b2", "", "b1", d.winAt("a3"), d.winAt("b3"))
			return d.mended("", "", broken(d), withTop(d, "b1"), third)
		}, "two things of one cell"},
		{"a pair that a case breaks", hex, "b2", "", func(d draft) record.Answer {
			return d.mended("a3,b3", "", broken(d), withTop(d, "b1"), withTop(d, "c1"))
		}, "breaks the pair"},
		{"a pair with a mended cell", hex, "b2", "", func(d draft) record.Answer {
			return d.mended("a1,b1", "", broken(d), withTop(d, "b1"), withTop(d, "c1"))
		}, "is listed"},
		{"a mended pair in Unlur", side3, line + ",e3", "e2", func(d draft) record.Answer {
			return d.spare("e3", d.mended("a1,a2", "", bottomPaired(d, ""), on(d, "e2", "e3"), on(d, "e3", "")))
		}, ""},
		{"a second cell that is not harmless", side3, line, "", func(d draft) record.Answer {
			return d.mended("a1,a2", "", bottomPaired(d, ""), on(d, "e2", ""), on(d, "e3", "e2"))
		}, "is not harmless beside the first"},
		{"a harmless cell that a case lacks", side3, line, "", func(d draft) record.Answer {
			return d.mended("a1,a2", "c2", bottomPaired(d, "c2"), on(d, "e2", "e3,c2"), on(d, "e3", ""))
		}, "not in one that it cites"},
		{"a harmless cell in a pair that is not listed", side3, line, "", func(d draft) record.Answer {
			return d.mended("", "a1", bottomPaired(d, ""), on(d, "e2", "e3"), on(d, "e3", ""))
		}, "is called harmless"},
		{"a mended pair without fouls", noFoul, line + ",a2", "", func(d draft) record.Answer {
			fork := d.lemma(line+",a2", "", "", d.winAt("e2"), d.winAt("e3"))
			return d.mended("", "", fork, fork, fork)
		}, "pairs hold only"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p, winner := must(c.board.ParsePosition(c.loser, c.winner, game.Black)), game.White
			if c.board == hex {
				p, winner = must(c.board.ParsePosition(c.winner, c.loser, game.White)), game.Black
			}
			d := draft{record.NewSection(record.Header{Position: p, Winner: winner}), c.board}
			file := prooftest.Assemble(proof.Claim{Start: p, Winner: winner.Wins()}, d.End(c.write(d), false))
			expect(t, file, c.reason)
			older := slices.Clone(file[:len(file)-32])
			older[len("unlur-proof ")] = '3'
			expect(t, prooftest.WithChecksum(older), "the kind of record")
		})
	}
}

func TestTheStrategyKeepsUpAFillInAroundSpareStonesAndMendedPairs(t *testing.T) {
	for name, c := range map[string]struct {
		white string
		write func(draft) record.Answer
	}{
		"a region that only a case has": {"c3", func(d draft) record.Answer {
			down := func(key string) record.Answer { return connected(d.and(key, d.or("b2", "b1", "c1"))) }
			with := func(top string) record.Answer {
				full := d.lemma(top+",b2,a3,b3", "", "", connected(d.and(top+",b2,a3,b3")))
				link := connected(d.or("b2", "a3", "b3"))
				region := record.FillStep{Cells: d.set("a3,b3"), Link: &link, Stone: d.cell("b2"), SecondSide: true}
				return cite(record.ByLemma, d.FilledLemma([]record.FillStep{region}, full.Refs[0], 0))
			}
			return d.mended("", "", d.paired("b2", "", "b1,c1", down("a3"), down("b3")), with("b1"), with("c1"))
		}},
		"a captured cell that is spare, and lies in a later region": {"a2", func(d draft) record.Answer {
			fork, chain := d.lemma("a1,b1,c1,b2", "", "", d.winAt("a3"), d.winAt("b3")), d.and("c1,b2")
			link := connected(d.Or(d.semi("a1", chain), d.semi("b1", chain)))
			region := record.FillStep{Cells: d.set("a1,b1"), Link: &link, Stone: d.cell("b2")}
			spare := d.spare("b1", cite(record.ByLemma, d.FilledLemma([]record.FillStep{region}, fork.Refs[0], 0)))
			return cite(record.ByLemma, d.FilledLemma(d.filled(spare, "b1,c1").FillIn, spare.Refs[0], 0))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			p := must(gametest.Hex(t, 3, 3).ParsePosition("b2", c.white, game.White))
			d := draft{record.NewSection(record.Header{Position: p, Winner: game.Black}), p.Board}
			file := prooftest.Assemble(proof.Claim{Start: p, Winner: game.BlackWins}, d.End(c.write(d), false))
			s, rng := must(strategy.Read(t.Context(), bytes.NewReader(file))), solvertest.Rand()
			for range 300 {
				prooftest.PlayOut(t, s, p, game.BlackWins, rng)
			}
		})
	}
}
