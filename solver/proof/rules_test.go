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

// A draft is a section written by hand.
type draft struct {
	*record.Section
	board *game.Board
}

func (d draft) set(list string) game.Set   { return must(d.board.ParseCells(list)) }
func (d draft) cell(name string) game.Cell { return d.set(name).First() }

func (d draft) and(stones string, parts ...record.Ref) record.Ref {
	return d.And(d.set(stones), parts...)
}

func (d draft) semi(key string, r record.Ref) record.Semi {
	return record.Semi{Key: d.cell(key), Ref: r}
}

// or connects the stones by one of the keys.
func (d draft) or(stones string, keys ...string) record.Ref {
	var semis []record.Semi
	for _, key := range keys {
		semis = append(semis, d.semi(key, d.and(stones+","+key)))
	}
	return d.Or(semis...)
}

func (d draft) lemma(stones, empty, loser string, answers ...record.Answer) record.Answer {
	l := record.Derivation{Stones: d.set(stones), Empty: d.set(empty), Loser: d.set(loser), Answers: answers}
	return cite(record.ByLemma, d.Lemma(l))
}

func (d draft) winAt(name string) record.Answer {
	return record.Answer{Kind: record.ByWinningMove, Refutes: game.NoCell, Cell: d.cell(name)}
}

func cite(kind record.AnswerKind, refs ...record.Ref) record.Answer {
	a := record.Answer{Kind: kind, Refutes: game.NoCell}
	copy(a.Refs[:], refs)
	return a
}

func connected(r record.Ref) record.Answer { return cite(record.ByConnection, r) }

// Each case with a reason must be rejected by the check that gives that reason.
func TestEachRule(t *testing.T) {
	hex, side3 := gametest.Hex(t, 3, 3), gametest.Unlur(t, 3, game.Standard)
	noFoul, firstShape := gametest.Unlur(t, 3, game.NoFoul), gametest.Unlur(t, 3, game.FirstShape)
	tiny := gametest.Unlur(t, 2, game.FirstShape)
	const black, white = game.Black, game.White
	fork := func(d draft) record.Answer { return d.lemma("b1,b2", "", "", d.winAt("a3"), d.winAt("b3")) }
	control := func(d draft) record.Answer {
		return cite(record.ByControl, d.and("b1,b2,b3,b4"), d.and("d1,d2,d3,d4"))
	}
	for _, c := range []struct {
		name           string
		board          *game.Board
		black, white   string
		toMove, winner game.Colour
		write          func(draft) record.Answer
		reason         string
	}{
		{"two threats", hex, "b1,b2", "", white, black, fork, ""},
		{"a move to two threats", hex, "b1", "", black, black, fork, ""},
		{"two moves at once", hex, "", "", black, black, fork, "no one black move leads"},
		{"a stone taken back", hex, "b1,c1", "", black, black, fork, "no one black move leads"},
		{"a conclusion with other stones", hex, "b1", "", white, black, fork, "other black stones"},
		{"a stone in the zone", hex, "b1,b2", "a3", white, black, fork, "does not fit the zone"},
		{"a finished game", hex, "b1,b2,b3", "", black, black, func(d draft) record.Answer {
			return d.winAt("a3")
		}, "game is over"},
		{"a missing stone of the loser", hex, "b1,b2", "", white, black, func(d draft) record.Answer {
			return d.lemma("b1,b2", "", "a1", d.winAt("a3"), d.winAt("b3"))
		}, "does not fit the zone"},
		{"a missing branch", hex, "b1,b2", "", white, black, func(d draft) record.Answer {
			return d.lemma("b1,b2", "a3", "", d.winAt("b3"))
		}, "white move b3 has no answer"},
		{"an answer on the cell just taken", hex, "b1,b2", "", white, black, func(d draft) record.Answer {
			again := d.winAt("b3")
			again.Refutes = d.cell("b3")
			return d.lemma("b1,b2", "a3", "", d.winAt("b3"), again)
		}, "needs that cell empty"},
		{"a zone that admits nothing", hex, "b1,b2", "", white, black, func(d draft) record.Answer {
			d.lemma("b1,b2", "", "b3", d.winAt("a3"), d.winAt("b3"))
			return fork(d)
		}, "two things of one cell"},
		{"a cycle", hex, "b1,b2", "", white, black, func(d draft) record.Answer {
			return d.lemma("b1,b2", "", "", cite(record.ByLemma, 1))
		}, "cycle"},
		{"a reference before the start", hex, "b1", "", black, black, func(draft) record.Answer {
			return connected(0)
		}, "no earlier record"},
		{"a move that makes no shape", hex, "b1", "", black, black, func(d draft) record.Answer {
			return d.winAt("b2")
		}, "does not win at once"},
		{"a race that the loser wins", firstShape, "a1,b2,c3,d3", "c1,c2", white, black, func(d draft) record.Answer {
			return d.lemma("a1,b2,c3,d3", "", "", d.winAt("e2"), d.winAt("e3"))
		}, "leaves white a win"},
		{"a full race", firstShape, "a1,b2,c3,d3", "a2,b3,c4,d4", white, black, func(d draft) record.Answer {
			return d.lemma("a1,b2,c3,d3", "a3,b1,b4,c1,c2,c5,d1,d2,e1", "a2,b3,c4,d4", d.winAt("e2"), d.winAt("e3"))
		}, "leaves white a win"},
		{"a goal of the loser outside the empty cells", tiny, "", "", white, black, func(d draft) record.Answer {
			return cite(record.ByLemma, d.Lemma(record.Derivation{Loser: d.board.Cells()}))
		}, "leaves white a win"},
		{"a foul by the winner", side3, "a2,b1,b2,c2,c3,c4,d3", "", black, black, func(d draft) record.Answer {
			return d.lemma("a2,b1,b2,c2,c3,c4,d3,e2", "", "", d.winAt("b4"), d.winAt("c5"))
		}, "black move e2 is a foul"},
		{"a full board as a win", noFoul, "", "", black, black, func(draft) record.Answer {
			return cite(record.ByFullBoard)
		}, "no win"},

		{"bridges", hex, "b2", "", black, black, func(d draft) record.Answer {
			return connected(d.and("", d.or("b2", "b1", "c1"), d.or("b2", "a3", "b3")))
		}, ""},
		{"one semi", hex, "b1,b2", "", black, black, func(d draft) record.Answer {
			return connected(d.or("b1,b2", "b3"))
		}, "stops every semi-connection"},
		{"no semi", hex, "", "", black, black, func(d draft) record.Answer {
			return connected(d.Or())
		}, "stops every semi-connection"},
		{"a semi that falls short", hex, "b1,b2", "", black, black, func(d draft) record.Answer {
			return connected(d.or("b1,b2", "b3", "c2"))
		}, "does not reach the sides"},
		{"overlapping carriers", hex, "b1,b2", "", black, black, func(d draft) record.Answer {
			bridge := d.or("b1,b2", "a3", "b3")
			return connected(d.and("", bridge, bridge))
		}, "overlap"},
		{"parts apart", hex, "b1,b3", "", black, black, func(d draft) record.Answer {
			return connected(d.and("", d.and("b1"), d.and("b3")))
		}, "do not touch"},
		{"a part that touches one semi only", hex, "b1,b3", "", black, black, func(d draft) record.Answer {
			return connected(d.and("b3", d.or("b1", "b2", "a1")))
		}, "not all joined"},
		{"stones apart", hex, "b1,b3", "", black, black, func(d draft) record.Answer {
			return connected(d.and("b1,b3"))
		}, "not all joined"},
		{"two keys", hex, "b1", "", black, black, func(d draft) record.Answer {
			return connected(d.and("b1,b2,b3"))
		}, "more than one stone"},
		{"a connection in a race", firstShape, "a1,b2,c3,d3", "", black, black, func(d draft) record.Answer {
			return connected(d.or("a1,b2,c3,d3", "e2", "e3"))
		}, "first-shape"},
		{"a safe carrier", side3, "", "a2,b2,c3,d3", white, white, func(d draft) record.Answer {
			return connected(d.or("a2,b2,c3,d3", "e2", "e3"))
		}, ""},
		{"a carrier with a foul", side3, "", "a2,b2,c2,c3,d1,d3", white, white, func(d draft) record.Answer {
			return connected(d.and("", d.or("a2,b2,c3,d3", "e2", "e3"), d.or("d3", "c4", "d4")))
		}, "white may foul"},
		{"a key that fouls", side3, "", "a2,b2,c2,c3,d1,d3", white, white, func(d draft) record.Answer {
			return connected(d.and("d4", d.or("a2,b2,c3,d3", "e2", "e3")))
		}, "white may foul"},
		{"a carrier with a black line", side3, "a2,b2,c2,c3,c4,d1,d3", "", black, black, func(d draft) record.Answer {
			return connected(d.and("", d.or("a2,b2,c2,c3,c4,d1,d3", "c5", "d4"), d.or("d3", "d2", "e2")))
		}, "black may foul"},

		{"control", side3, "", "b1,b2,b3,b4,d1,d2,d3", white, white, control, ""},
		{"control for Black", side3, "b1,b2,b3,b4,d1,d2,d3", "", black, black, control, "only for a line against a Y"},
		{"control without fouls", noFoul, "", "b1,b2,b3,b4,d1,d2,d3", white, white, control, "only where a foul loses"},
		{"control of one side twice", side3, "", "b1,b2,b3", white, white, func(d draft) record.Answer {
			return cite(record.ByControl, d.and("b1,b2,b3,b4"), d.and("b1,b2,b3,b4"))
		}, "two opposite sides"},
		{"controls that share a carrier", side3, "", "b1,b2,b3,b4,d1,d2,d3", white, white, func(d draft) record.Answer {
			return cite(record.ByControl, d.or("b1,b2,b3,b4", "c3", "a2"), d.or("d1,d2,d3,d4", "c3", "e2"))
		}, "controls overlap"},
		{"a drawn board as a loss", noFoul, "", "", black, white, func(d draft) record.Answer {
			drawn := d.set("a2,b2,c3,d3,e2")
			return cite(record.ByLemma, d.Lemma(record.Derivation{Stones: noFoul.Cells().Minus(drawn), Loser: drawn}))
		}, "which is a draw"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := must(c.board.ParsePosition(c.black, c.white, c.toMove))
			d := draft{record.NewSection(record.Header{Position: p, Winner: c.winner}), c.board}
			claim, section := proof.Claim{Start: p, Winner: c.winner.Wins()}, d.End(c.write(d), c.toMove == c.winner)
			expect(t, prooftest.Assemble(claim, section), c.reason)
			expect(t, inFormat(1, claim, withFormat1Flags(p, section)), c.reason)
		})
	}
}

// expect checks that a file is valid if there is no reason, and is otherwise rejected for it.
func expect(t *testing.T, file []byte, reason string) {
	t.Helper()
	if _, err := verify(file); (err == nil) != (reason == "") || err != nil && !strings.Contains(err.Error(), reason) {
		t.Errorf("got the error %v, want %q", err, reason)
	}
}
