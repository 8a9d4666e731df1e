package opening

import (
	"bytes"
	"strings"
	"testing"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/split"
	"unlur/tt"
)

// A record that was imported before there was a mark looks like a proved one.
func TestAFalseRecordWithoutAMarkGivesNoCertificate(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	store, err := tt.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	centre, _ := b.Contract(game.SetOf(b.Centre()))
	store.Put(centre, tt.Record{Winner: game.BlackWins, Move: game.NoCell, Zone: b.Cells(), Basis: basis.Proved})
	s, err := solver.New(solver.Config{Store: store, Memory: 4 << 20})
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	prover, err := split.NewLocal(s, b, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer prover.Close()
	opts := Options{Contract: centre.Stones[game.Black], Store: store, ProvedOnly: true, Prover: prover}
	r, err := Solve(t.Context(), s, b, opts)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	err = WriteProof(t.Context(), &file, r, opts)
	if err == nil || !strings.Contains(err.Error(), "false record of "+centre.String()) || file.Len() > 0 {
		t.Errorf("got %v, and %d bytes", err, file.Len())
	}
}
