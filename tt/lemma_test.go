package tt

import (
	"slices"
	"testing"

	"unlur/game"
)

// sampleLemmas gives each sample record two pairs and some harmless cells.
func sampleLemmas(t *testing.T, n int) map[game.Position]Lemma {
	lemmas := map[game.Position]Lemma{}
	for p, r := range sampleRecords(t, n) {
		c := r.Zone.Without(r.Move).Cells()
		lemmas[p] = Lemma{r, [][2]game.Cell{{c[0], c[3]}, {c[1], c[2]}}, game.SetOf(c[:6]...)}
	}
	return lemmas
}

func wantLemma(t *testing.T, got, want Lemma, by game.Symmetry) {
	t.Helper()
	same := func(a, b [2]game.Cell) bool { return a == [2]game.Cell{by.Cell(b[0]), by.Cell(b[1])} }
	if got.Record != want.image(by) || got.Harmless != by.Set(want.Harmless) ||
		!slices.EqualFunc(got.Pairs, want.Pairs, same) {
		t.Fatalf("got %v, want an image of %v", got, want)
	}
}

func TestALemmaOutlivesTheProcess(t *testing.T) {
	dir, lemmas := t.TempDir(), sampleLemmas(t, 30)
	s, boards := mustOpen(t, dir), map[*game.Board]int{}
	for p, l := range lemmas {
		s.PutLemma(p, l)
		boards[p.Board]++
	}
	mustClose(t, s)

	s = mustOpen(t, dir)
	for p, want := range lemmas {
		for _, by := range p.Board.Symmetries() {
			got, _ := s.GetLemma(by.Position(p))
			wantLemma(t, got, want, by)
		}
	}
	for b, want := range boards {
		// Each call takes one lemma, and goes on after the last.
		var last game.Position
		seen := map[game.Position]bool{}
		for range want + 1 {
			s.EachLemma(b, last, func(p game.Position, l Lemma) bool {
				canonical, by := p.Canonical()
				wantLemma(t, lemmas[canonical], l, by)
				last, seen[canonical] = p, true
				return false
			})
		}
		if len(seen) != want {
			t.Errorf("%s: got %d lemmas, want %d", b, len(seen), want)
		}
	}
}
