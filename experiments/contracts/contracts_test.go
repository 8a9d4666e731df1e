package contracts

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
)

func newSolver(t *testing.T) *solver.Solver {
	t.Helper()
	s, err := solver.New(solver.Config{Memory: 32 << 20})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// everyContract counts the legal sets of each class by trying them all.
func everyContract(b *game.Board, r Range) map[game.Position]int {
	orbits := map[game.Position]int{}
	var choose func(stones game.Set, rest []game.Cell, missing int)
	choose = func(stones game.Set, rest []game.Cell, missing int) {
		if missing == 0 {
			if p, err := b.Contract(stones); err == nil {
				p, _ = p.Canonical()
				orbits[p]++
			}
			return
		}
		for i := 0; i+missing <= len(rest); i++ {
			choose(stones.With(rest[i]), rest[i+1:], missing-1)
		}
	}
	for stones := r.Min; stones <= min(r.Max, b.Cells().Len()); stones++ {
		choose(game.Set{}, b.ContractCells().Cells(), stones)
	}
	return orbits
}

func TestClassesCoverEveryContractOnce(t *testing.T) {
	for _, c := range []struct {
		side   int
		rules  game.Rules
		stones Range
	}{
		{2, game.Standard, All()}, {2, game.OpenBorder, All()}, {3, game.NoFoul, All()},
		{3, game.OpenBorder, Range{4, 5}}, {3, game.OpenBorder, Range{15, 19}},
		{4, game.Standard, Range{16, 99}}, {6, game.Standard, Range{0, 2}}, {11, game.Standard, Range{1, 1}},
	} {
		b := gametest.Unlur(t, c.side, c.rules)
		classes, err := Classes(b, c.stones)
		if err != nil {
			t.Fatal(err)
		}
		list, want := slices.Collect(classes), everyContract(b, c.stones)
		if count, _ := Count(b, c.stones); count != len(want) || len(list) != len(want) {
			t.Errorf("%s %v: counted %d and listed %d classes, want %d", b, c.stones, count, len(list), len(want))
		}
		for i, class := range list {
			if again, _ := ClassOf(b, b.Symmetries()[7].Set(class.Stones())); class.Orbit != want[class.Position] ||
				again != class {
				t.Fatalf("%s: %s has orbit %d and its image is in %s; want orbit %d",
					b, class, class.Orbit, again, want[class.Position])
			}
			if last := list[max(i-1, 0)].Stones(); i > 0 && last.Len() >= class.Stones().Len() &&
				last.Compare(class.Stones()) >= 0 {
				t.Fatalf("%s: %s comes after %s", b, class, list[i-1])
			}
		}
	}
}

func TestParseRange(t *testing.T) {
	for text, want := range map[string]Range{"3": {3, 3}, " 2 - 5 ": {2, 5}, "0–1": {0, 1}, "10-": {10, All().Max},
		"ALL": All()} {
		if got, err := ParseRange(text); err != nil || got != want {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "-", "-3", "5-2", "a", "1-2-3", "1--2", "1.5", "99999999999999999999"} {
		if got, err := ParseRange(text); err == nil {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestEveryOrderGivesTheSameWinners(t *testing.T) {
	b, s := gametest.Unlur(t, 2, game.OpenBorder), newSolver(t)
	classes, _ := Classes(b, All())
	want := slices.Collect(classes)
	for _, order := range []Order{ByStones, FairFirst, EasyFirst} {
		var got []Class
		for row, err := range Solve(t.Context(), s, b, All(), Options{Parallel: 4, Order: order}) {
			if alone, _ := s.Solve(t.Context(), row.Position); err != nil || row.Winner != alone.Winner {
				t.Fatalf("%s: %s is won by %s (%v), want %s", order, row.Class, row.Winner, err, alone.Winner)
			}
			got = append(got, row.Class)
		}
		if order != ByStones {
			slices.SortFunc(got, func(x, y Class) int { return slices.Index(want, x) - slices.Index(want, y) })
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", order, got, want)
		}
	}
}

func TestCancellingEndsTheRowsWithAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var errs []error
	for _, err := range Solve(ctx, newSolver(t), gametest.Unlur(t, 4, game.Standard), All(), Options{}) {
		errs = append(errs, err)
	}
	if len(errs) != 1 || !errors.Is(errs[0], context.Canceled) {
		t.Errorf("got %v", errs)
	}
}

func TestSideThreeAgreesWithTruth(t *testing.T) {
	gametest.SkipIfShort(t)
	truth, b := gametest.Truth(t, "unlur-contracts-3.tsv"), gametest.Unlur(t, 3, game.Standard)
	solved := map[game.Position]Row{}
	for row, err := range Solve(t.Context(), newSolver(t), b, All(), Options{AllMoves: true}) {
		if err != nil {
			t.Fatal(err)
		}
		solved[row.Position] = row
	}
	for _, want := range truth {
		p, _ := b.Contract(gametest.Cells(t, b, want["contract"]))
		class, toClass := p.Canonical()
		if row := solved[class]; row.Winner.String() != want["winner"] ||
			row.WinningMoves != toClass.Set(gametest.Cells(t, b, want["winning_moves"])) {
			t.Errorf("%s: %s wins by %s, want %v", class, row.Winner, b.FormatCells(row.WinningMoves), want)
		}
	}
}

func TestReadMapsARowToItsClass(t *testing.T) {
	for _, text := range []string{
		"\ufeffMy table\r\nSize;Contract;Winner;Best move;Winning moves;Nodes\r\n3;d3;White;e3;e3,c3;12\r\n",
		`{"game":"unlur","size":"3","contract":["d3"],"winner":"white","best_move":"e3",` +
			`"winning_moves":["c3","e3"],"nodes":12}`,
	} {
		rows, err := Read(strings.NewReader(text))
		if err != nil || len(rows) != 1 {
			t.Fatalf("%q: got %v, %v", text, rows, err)
		}
		r, b := rows[0], rows[0].Position.Board
		if r.String() != "b2" || r.Orbit != 6 || b.Name(r.BestMove) != "a1" ||
			b.FormatCells(r.WinningMoves) != "a1,c3" || r.Nodes != 12 || !r.AllMoves {
			t.Errorf("%q: got %+v", text, r)
		}
	}
}

func TestReadNamesTheLineAndCause(t *testing.T) {
	for row, want := range map[string]string{
		"3\ta1\twhite\t-\t1":  "line 2: cell a1 is on the border",
		"3\tc3\tgreen\t-\t1":  "line 2: unknown winner",
		"3\tc3\twhite\tc3\t1": "line 2: the move c3 is on a stone",
		"3\tc3\twhite\t-\t2":  `line 2: the table has format "2"`,
	} {
		if _, err := Read(strings.NewReader("size\tcontract\twinner\tbest_move\tformat\n" + row)); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", row, err, want)
		}
	}
}
