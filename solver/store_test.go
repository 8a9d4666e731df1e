package solver_test

import (
	"errors"
	"io"
	"strings"
	"testing"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/tt"
)

func TestASearchThatUsesAnImportedRecordTaintsItsSolver(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	p := must(b.Contract(gametest.Cells(t, b, "c2,c3,d2")))
	config := solver.Config{Threads: 1, Memory: 4 << 20}
	fresh := must(newSolver(t, config).Solve(t.Context(), p))

	config.Store = openStore(t)
	inner := p.Play(fresh.BestMove)
	config.Store.Put(inner, tt.Record{Winner: fresh.Winner, Move: game.NoCell, Zone: b.Cells(), Basis: basis.Imported})
	s := newSolver(t, config)
	imported := func(p game.Position) bool { return must(s.Solve(t.Context(), p)).Basis.IsImported() }
	other := func(cells string) game.Position { return must(b.Contract(gametest.Cells(t, b, cells))) }

	if !imported(inner) || imported(other("c3")) {
		t.Error("an answer straight from the store must be marked, and must taint no other")
	}
	if !imported(p) || !imported(other("b2")) {
		t.Error("the search that used the record, or a later one, is not marked")
	}
	if imported(other("c3")) {
		t.Error("a result that was proved before is marked")
	}
	s.Clear()
	if !imported(p) || imported(other("b2,b3")) {
		t.Error("after Clear, the stored result must keep its mark, and a new search must have none")
	}
	if must(s.Prove(t.Context(), p, io.Discard)).Basis.IsImported() || imported(p) {
		t.Error("a certificate does not lift the mark")
	}
}

func TestProveNamesAFalseRecordAndReplacesIt(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	p := must(b.Contract(gametest.Cells(t, b, "c3")))
	for marked, name := range map[bool]string{true: "false imported record: ", false: "false record: "} {
		store := must(tt.Open(t.TempDir()))
		store.Put(p, tt.Record{Winner: game.BlackWins, Move: game.NoCell, Zone: b.Cells(),
			Basis: basis.Proved.ImportedIf(marked)})
		s := newSolver(t, solver.Config{Store: store, Memory: 4 << 20})
		for _, r := range []solver.Result{must(s.Prove(t.Context(), p, io.Discard)), must(s.Solve(t.Context(), p))} {
			if r.Winner != game.WhiteWins || r.Basis.IsImported() {
				t.Errorf("got %+v", r)
			}
		}
		if err := store.Close(); !errors.Is(err, tt.ErrConflict) || !strings.Contains(err.Error(), name+p.String()) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAStoredWinWithoutAMoveIsSolvedAgain(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	p := must(b.Contract(gametest.Cells(t, b, "c3")))
	store := openStore(t)
	store.Put(p, tt.Record{Winner: game.WhiteWins, Move: game.NoCell, Zone: b.Cells(), Basis: basis.Proved})
	r := must(newSolver(t, solver.Config{Store: store, Memory: 4 << 20}).SolveMoves(t.Context(), p))
	if !r.WinningMoves.Has(r.BestMove) {
		t.Errorf("got %+v", r)
	}
}
