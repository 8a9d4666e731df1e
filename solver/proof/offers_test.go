package proof_test

import (
	"bytes"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/certificate"
	"unlur/solver/internal/record"
	"unlur/solver/proof"
)

// A part is a section with its sources.
type part struct {
	section []byte
	sources []int64
}

func assembleParts(c proof.Claim, sections ...part) []byte {
	var file bytes.Buffer
	w := certificate.NewWriter(&file, c)
	for _, s := range sections {
		w.AddSection(s.section, s.sources...)
	}
	err := w.Close()
	return must(file.Bytes(), err)
}

// On 3x3 Hex, Black on b1 and b2 wins by a3 or b3, whoever starts.
func TestEachRuleOfOffers(t *testing.T) {
	b := gametest.Hex(t, 3, 3)
	won, lost := must(b.ParsePosition("b1,b2", "", game.White)), must(b.ParsePosition("b1,b2", "a3", game.White))
	start := func(p game.Position, noPosition bool) draft {
		return draft{record.NewSection(record.Header{Position: p, Winner: game.Black, NoPosition: noPosition}), b}
	}
	stating := func(d draft, empty string) record.Ref {
		return d.Assume(record.Assumption{Stones: d.set("b1,b2"), Empty: d.set(empty)})
	}
	offering := func(symmetry uint8, moves ...string) part {
		d := start(won, true)
		var answers []record.Answer
		for _, m := range moves {
			answers = append(answers, d.winAt(m))
		}
		d.Offer(d.lemma("b1,b2", "", "", answers...).Refs[0], symmetry)
		return part{section: d.EndPart()}
	}
	passingOn := func(empty string, sources ...int64) part {
		d := start(won, true)
		d.Offer(stating(d, empty), 0)
		return part{d.EndPart(), sources}
	}
	concluding := func(p game.Position, empty string, sources ...int64) part {
		d := start(p, false)
		return part{d.End(cite(record.ByLemma, stating(d, empty)), false), sources}
	}
	sound, turned := offering(0, "a3", "b3"), offering(1, "a3", "b3")
	for _, inMemory := range []int{1, 2, 100} {
		before := proof.KeepDigestsInMemory(inMemory)
		for _, c := range []struct {
			name     string
			position game.Position
			sections []part
			reason   string
		}{
			{"a source", won, []part{sound, concluding(won, "a3,b3", 1)}, ""},
			{"a source past other offers", won,
				[]part{turned, sound, turned, turned, concluding(won, "a3,b3", 3)}, ""},
			{"a lemma that is passed on", won,
				[]part{sound, passingOn("a3,b3", 1), concluding(won, "a3,b3", 1)}, ""},
			{"a smaller zone", lost, []part{sound, concluding(lost, "b3", 1)}, "another lemma"},
			{"a zone that shrinks in between", lost,
				[]part{sound, passingOn("b3", 1), concluding(lost, "b3", 1)},
				"section 2: source 1 leads to another lemma"},
			{"another image", won, []part{turned, concluding(won, "a3,b3", 1)}, "another lemma"},
			{"a position outside the zone", lost,
				[]part{sound, concluding(lost, "a3,b3", 1)}, "does not fit the zone"},
			{"a false offer", lost, []part{offering(0, "b3"), concluding(lost, "b3", 1)}, "section 1: record 1"},
			{"no source", lost, []part{concluding(lost, "b3")}, "has 0 sources"},
			{"a source too many", won, []part{sound, concluding(won, "a3,b3", 1, 1)}, "has 2 sources"},
			{"a section that cites itself", lost,
				[]part{passingOn("b3", 0), concluding(lost, "b3", 1)}, "no earlier offer"},
			{"sections that cite each other", lost,
				[]part{passingOn("b3", 1), passingOn("b3", 1), concluding(lost, "b3", 1)}, "no earlier offer"},
			{"an offer that comes later", won, []part{concluding(won, "a3,b3", 1), sound}, "no earlier offer"},
			{"only lemmas", won, []part{sound}, "no section"},
		} {
			t.Run(c.name, func(t *testing.T) {
				claim := proof.Claim{Start: c.position, Winner: game.BlackWins}
				expect(t, assembleParts(claim, c.sections...), c.reason)
			})
		}
		proof.KeepDigestsInMemory(before)
	}
	t.Run("one offer, again and again", func(t *testing.T) {
		d := start(won, true)
		lemma := d.lemma("b1,b2", "", "", d.winAt("a3"), d.winAt("b3")).Refs[0]
		for range 10_000 {
			d.Offer(lemma, 0)
		}
		claim := proof.Claim{Start: won, Winner: game.BlackWins}
		expect(t, assembleParts(claim, part{section: d.EndPart()}, concluding(won, "a3,b3", 1)), "10000 offers")
	})
	t.Run("an assumption in format 2", func(t *testing.T) {
		claim := proof.Claim{Start: lost, Winner: game.BlackWins}
		expect(t, inFormat(2, claim, concluding(lost, "b3").section), "the kind of record")
	})
}

func TestADigestCoversAllOfALemma(t *testing.T) {
	b := gametest.Unlur(t, 3, game.NoFoul)
	one, cells := game.SetOf(b.Centre()), b.Cells().Cells()
	seen := map[proof.Digest]proof.Lemma{}
	for _, l := range []proof.Lemma{
		{}, {Winner: game.White}, {AllowsDraw: true}, {Stones: one},
		{Zone: proof.Zone{Empty: one}}, {Zone: proof.Zone{Loser: one}}, {Zone: proof.Zone{Harmless: one}},
		{Zone: proof.Zone{Pairs: proof.Pairs{{cells[0], cells[1]}, {cells[2], cells[3]}}}},
		{Zone: proof.Zone{Pairs: proof.Pairs{{cells[0], cells[2]}, {cells[1], cells[3]}}}},
	} {
		if other, isSeen := seen[l.Digest()]; isSeen {
			t.Errorf("%+v has the digest of %+v", l, other)
		}
		seen[l.Digest()] = l
	}
}
