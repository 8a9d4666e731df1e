package tt_test

import (
	"os"
	"path/filepath"
	"testing"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/tt"
)

func TestRuleSetsThatDifferOnlyInTheOpeningShareTheirRecords(t *testing.T) {
	at := func(rules string) game.Position {
		return game.Position{Board: gametest.Unlur(t, 3, gametest.Rules(t, rules)), ToMove: game.White}
	}
	for _, c := range []struct{ written, shares, other, listed, format string }{
		{"open-border", "ban=2", "no-foul", "open-border", "unlur-db 1\n"},
		{"opening=pie-2", "open-border", "cross", "standard", "unlur-db 1\n"},
		{"white=y,ban=0", "cross", "white=y,fouls=ignore", "cross", "unlur-db 3\n"},
	} {
		dir := t.TempDir()
		s, err := tt.Open(dir)
		if err != nil {
			t.Fatal(err)
		}
		s.Put(at(c.written), tt.Record{Winner: game.BlackWins, Move: game.NoCell, Basis: basis.Proved})
		_, shared := s.Get(at(c.shares))
		_, leaked := s.Get(at(c.other))
		var listed string
		_ = s.Each(func(p game.Position, _ tt.Record) error { // Close returns the error.
			listed += p.Board.Rules().String()
			return nil
		})
		if err := s.Close(); err != nil || !shared || leaked || listed != c.listed || s.MayHoldImported() {
			t.Errorf("%+v: shared %t, leaked %t, listed under %q: %v", c, shared, leaked, listed, err)
		}
		if format, _ := os.ReadFile(filepath.Join(dir, "FORMAT")); string(format) != c.format {
			t.Errorf("%+v: the format is %q", c, format)
		}
	}
}
