package fairness

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/tt"
)

func library(t *testing.T) *Library {
	t.Helper()
	s, err := solver.New(solver.Config{Threads: 1, Memory: 8 << 20})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	return &Library{Solver: s}
}

// invented returns the measures of a board whose results come from a function of the class's number.
func invented(t *testing.T, b *game.Board, result func(i int) solver.Result) *Measures {
	t.Helper()
	book, err := contracts.NewBook(b, contracts.All())
	if err != nil {
		t.Fatal(err)
	}
	for i, row := range book.Rows() {
		row.Result = result(i)
		row.BestMove = game.NoCell
		if err := book.Add(row); err != nil {
			t.Fatal(err)
		}
	}
	return measure(book)
}

func withWinners(t *testing.T, b *game.Board, winners []game.Outcome) *Measures {
	return invented(t, b, func(i int) solver.Result { return solver.Result{Winner: winners[i], Basis: basis.Proved} })
}

func randomWinners(rng *rand.Rand) []game.Outcome {
	winners := make([]game.Outcome, 26) // the classes of side 3
	for i := range winners {
		winners[i] = game.BlackWins + game.Outcome(rng.IntN(3))
	}
	return winners
}

func subsets(cells game.Set) []game.Set {
	all := []game.Set{{}}
	for c := range cells.All() {
		for _, s := range all {
			all = append(all, s.With(c))
		}
	}
	return all
}

// Random winners have many stones that hurt, and many draws. Here they are measured contract by
// contract, without classes.
func TestMeasuresMatchTheirDefinitions(t *testing.T) {
	b, rng := gametest.Unlur(t, 3, game.NoFoul), rand.New(rand.NewPCG(1, 1))
	all := subsets(b.Interior())
	score := map[game.Outcome]int{game.BlackWins: 1, game.Draw: 0, game.WhiteWins: -1}
	valued := map[int]Value{1: Win, 0: Draw, -1: Loss}
	for range 20 {
		m := withWinners(t, b, randomWinners(rng))
		ofClass, winner := map[contracts.Class]game.Outcome{}, map[game.Set]game.Outcome{}
		for c := range m.Classes(contracts.All()) {
			ofClass[c.Class] = c.Winner
		}
		for _, s := range all {
			class, _ := contracts.ClassOf(b, s)
			winner[s] = ofClass[class]
		}
		phase := map[game.Set]int{}
		var want Tally
		for _, s := range slices.Backward(all) { // supersets come later in the list
			want.Contracts[winner[s]]++
			next, some := false, false
			for _, o := range all {
				toward := winner[s] == game.BlackWins && o.SubsetOf(s) || winner[s] == game.WhiteWins && s.SubsetOf(o)
				if d := o.Len() - s.Len(); toward && o != s && winner[o] == winner[s] {
					next, some = next || d*d == 1, true
				}
			}
			phase[s] = score[winner[s]]
			options := []Option{{Move: game.Pass, Value: valued[phase[s]], Basis: basis.Proved}}
			var hurts game.Set
			for c := range b.Interior().Minus(s).All() {
				phase[s] = max(phase[s], -phase[s.With(c)])
				options = append(options, Option{
					Move: game.Place(c), Value: valued[-phase[s.With(c)]], Basis: basis.Proved,
				})
				if winner[s.With(c)] != winner[s] {
					want.Flips.Hits++
				}
				if score[winner[s.With(c)]] < score[winner[s]] {
					hurts = hurts.With(c)
				}
			}
			want.Hurts.Hits += hurts.Len()
			c, onFrontier := m.Find(s), !next && winner[s] != game.Draw
			if c.NextSeat != valued[phase[s]] || (c.Frontier != Inside) != onFrontier ||
				onFrontier && (c.Strict == Yes) == some {
				t.Fatalf("%s: %s, frontier %s, strict %d; want %d, %t, %t",
					b.FormatCells(s), c.NextSeat, c.Frontier, c.Strict, phase[s], onFrontier, !some)
			}
			if got, _ := c.Hurts(); got != hurts || !slices.Equal(m.Options(s), options) {
				t.Fatalf("%s: hurts %s and the options %v; want %s and %v",
					b.FormatCells(s), b.FormatCells(got), m.Options(s), b.FormatCells(hurts), options)
			}
		}
		got := m.Tally(contracts.All())
		if got.Contracts != want.Contracts || got.Flips != (Rate{want.Flips.Hits, 0, 448}) ||
			got.Hurts != (Rate{want.Hurts.Hits, 0, 448}) {
			t.Fatalf("got %+v, want %+v", got, want)
		}
	}
}

func TestUnknownRowsNeverChangeWhatIsCalledProved(t *testing.T) {
	b, rng := gametest.Unlur(t, 3, game.NoFoul), rand.New(rand.NewPCG(2, 2))
	for range 200 {
		winners := randomWinners(rng)
		whole := withWinners(t, b, winners)
		for i := range winners {
			if rng.IntN(4) == 0 {
				winners[i] = game.Unknown
			}
		}
		part := withWinners(t, b, winners)
		for c := range part.Classes(contracts.All()) {
			truth := whole.Find(c.Stones())
			if c.Frontier != Undecided &&
				(c.Frontier != truth.Frontier || c.Frontier != Inside && c.Strict == -truth.Strict) {
				t.Fatalf("%s: frontier %s, strict %d, but in truth %s, %d",
					c.Class, c.Frontier, c.Strict, truth.Frontier, truth.Strict)
			}
			if c.NextSeat != Unknown && c.NextSeat != truth.NextSeat {
				t.Fatalf("%s: %s, but in truth %s", c.Class, c.NextSeat, truth.NextSeat)
			}
			for i, o := range part.Options(c.Stones()) {
				if want := whole.Options(c.Stones())[i]; o.Value != Unknown && o != want {
					t.Fatalf("%s: %+v, but in truth %+v", c.Class, o, want)
				}
			}
			for _, measure := range []func(*Class) (game.Set, game.Set){(*Class).Flips, (*Class).Hurts} {
				known, unknown := measure(c)
				if cells, _ := measure(truth); !known.SubsetOf(cells) || !cells.SubsetOf(known.Union(unknown)) {
					t.Fatalf("%s: known %s and unknown %s, but in truth %s",
						c.Class, b.FormatCells(known), b.FormatCells(unknown), b.FormatCells(cells))
				}
			}
		}
	}
}

// Here the imported rows are false. Whatever does not bear the mark must still be true.
func TestWhatIsNotMarkedNeedsNoImportedRow(t *testing.T) {
	b, rng := gametest.Unlur(t, 3, game.NoFoul), rand.New(rand.NewPCG(3, 3))
	unmarked := 0
	for range 200 {
		winners, typed := randomWinners(rng), randomWinners(rng)
		truth := withWinners(t, b, winners)
		m := invented(t, b, func(i int) solver.Result {
			if rng.IntN(8) == 0 {
				return solver.Result{Winner: typed[i], Basis: basis.Imported}
			}
			return solver.Result{Winner: winners[i], Basis: basis.Proved}
		})
		for c := range m.Classes(contracts.All()) {
			s := c.Stones()
			for i, o := range m.Options(s) {
				if want := truth.Options(s)[i]; !o.Basis.IsImported() && o != want {
					t.Fatalf("%s: %+v, but in truth %+v", c.Class, o, want)
				}
			}
			if j, want := m.judge(s), truth.judge(s); !j.Basis.IsImported() && !slices.Equal(j.Good, want.Good) {
				t.Fatalf("%s: the good moves are %v, but in truth %v", c.Class, j.Good, want.Good)
			}
			if c.Basis.IsImported() {
				continue
			}
			unmarked++
			if want := truth.Find(s); *c != *want {
				t.Fatalf("%s: %+v, but in truth %+v", c.Class, c, want)
			}
		}
	}
	if unmarked < 1000 {
		t.Errorf("only %d classes were unmarked", unmarked)
	}
}

func TestHardnessComesOnlyFromCertificates(t *testing.T) {
	b := gametest.Unlur(t, 3, game.Standard)
	// The classes 1 and 2 have one stone: 6 contracts next to the centre, and the centre itself.
	for _, c := range []struct {
		next, centre solver.Result
		low, high    float64
	}{
		{
			solver.Result{Winner: game.WhiteWins, Lemmas: 5, Nodes: 50, Basis: basis.Proved},
			solver.Result{Winner: game.WhiteWins, Lemmas: 9, Nodes: 90, Basis: basis.Proved}, 5, 5,
		},
		{solver.Result{Winner: game.WhiteWins, Lemmas: 5, Nodes: 50, Basis: basis.Proved}, solver.Result{}, 5, 5},
		{
			solver.Result{}, solver.Result{Winner: game.WhiteWins, Lemmas: 9, Nodes: 90, Basis: basis.Proved}, 0,
			math.Inf(1),
		},
		{
			solver.Result{Winner: game.WhiteWins, Nodes: 1, Basis: basis.Proved},
			solver.Result{Winner: game.WhiteWins, Nodes: 1, Basis: basis.Proved}, 0, math.Inf(1),
		},
	} {
		m := invented(t, b, func(i int) solver.Result { return map[int]solver.Result{1: c.next, 2: c.centre}[i] })
		tally := m.Tally(contracts.Range{Min: 1, Max: 1})
		low, high := tally.MedianLemmas()
		lowNodes, highNodes := tally.MedianNodes()
		if low != c.low || high != c.high || lowNodes != 10*c.low || highNodes != 10*c.high {
			t.Errorf("%+v: lemmas %g to %g, and nodes %g to %g", c, low, high, lowNodes, highNodes)
		}
	}
	var tally Tally
	for _, lemmas := range []int64{3, 0, 7, 8, 0, 9, 20} {
		c := Class{Row: contracts.Row{Class: contracts.Class{Orbit: 1}, Result: solver.Result{Lemmas: lemmas}}}
		tally.Add(&c)
	}
	if low, high := tally.MedianLemmas(); low != 7 || high != 9 {
		t.Errorf("with two of seven unmeasured the median is %g to %g, want 7 to 9", low, high)
	}
}

func TestTinyBoardsAreVerifiedOnTheSpot(t *testing.T) {
	b, withTable, without := gametest.Unlur(t, 3, game.Standard), library(t), library(t)
	without.tables = fstest.MapFS{}
	want, errWant := withTable.Measure(t.Context(), b, contracts.All())
	got, errGot := without.Measure(t.Context(), b, contracts.All())
	if errWant != nil || errGot != nil {
		t.Fatal(errWant, errGot)
	}
	for c := range got.Classes(contracts.All()) {
		// The sizes may differ, as the solver may have changed since the table was made.
		if w := want.Find(c.Stones()); c.Lemmas == 0 || w.Lemmas == 0 || c.Winner != w.Winner ||
			c.WinningMoves != w.WinningMoves {
			t.Errorf("%s: got %+v, and the table has %+v", c.Class, c.Result, w.Result)
		}
	}
}

func TestAdviceIsInTheCellsOfTheGivenContract(t *testing.T) {
	b, l := gametest.Unlur(t, 3, game.Standard), library(t)
	m, err := l.Measure(t.Context(), b, contracts.All())
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range subsets(b.Interior()) {
		p, _ := b.Contract(s)
		j, err := l.Judge(t.Context(), p, JudgeOptions{})
		if err != nil || j.AdviceBasis != basis.Proved || j.Score.Basis != basis.Proved || j.Basis.IsImported() {
			t.Fatalf("%s: %+v, %v", p, j, err)
		}
		stone := j.Advice.Cell()
		switch {
		case s.Has(stone) || s.Meets(j.WinningMoves) || s.Meets(j.Free()):
			t.Errorf("%s: a move lies on a stone", p)
		case j.NextSeat != Win:
		case j.Advice == game.Pass && j.Winner != game.BlackWins, j.Advice != game.Pass &&
			m.Find(s.With(stone)).NextSeat != Loss:
			t.Errorf("%s: %s does not win", p, b.MoveName(j.Advice))
		}
	}
}

func TestTablesMustAgree(t *testing.T) {
	for table, want := range map[string]string{
		"2\tb2\tblack\n": "disagree on the contract b2",
		"2\tb2\tdraw\n":  "given as a draw",
	} {
		l := library(t)
		l.tables = fstest.MapFS{"contracts-2.tsv": {Data: []byte("size\tcontract\twinner\n" + table)}}
		if _, err := l.Measure(t.Context(), gametest.Unlur(t, 2, game.Standard), contracts.All()); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", table, err, want)
		}
	}
}

func TestImportedRecordsOfTheDatabaseAreMarked(t *testing.T) {
	b, l := gametest.Unlur(t, 6, game.Standard), library(t)
	var err error
	l.Store, err = tt.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Store.Close() })
	for cell, imported := range map[string]bool{"e5": true, "b2": false} {
		p, _ := b.Contract(gametest.Cells(t, b, cell))
		l.Store.Put(p, tt.Record{
			Winner: game.BlackWins, Move: game.NoCell, Zone: b.Cells(), Basis: basis.Proved.ImportedIf(imported),
		})
		j, err := l.Judge(t.Context(), p, JudgeOptions{})
		if err != nil || j.Winner != game.BlackWins || j.Advice != game.Pass || j.Basis.IsImported() != imported {
			t.Errorf("%s: %+v, %v", cell, j.Result, err)
		}
	}
	one := contracts.Range{Min: 1, Max: 1}
	if m, err := l.Measure(t.Context(), b, one); err != nil || !m.Basis.IsImported() ||
		!m.Tally(one).Basis.IsImported() {
		t.Errorf("the measures are not marked, or failed: %v", err)
	}
}

func TestAJudgementFromAnIndexIsThatOfTheWholeTable(t *testing.T) {
	for _, b := range []*game.Board{gametest.Unlur(t, 4, game.Standard), gametest.Unlur(t, 3, game.OpenBorder)} {
		whole, err := library(t).Measure(t.Context(), b, contracts.All())
		if err != nil {
			t.Fatal(err)
		}
		rng, compared := rand.New(rand.NewPCG(4, 4)), 0
		for c := range whole.Classes(contracts.Range{Max: 5}) {
			if c.Stones().Len() > 1 && rng.IntN(40) > 0 {
				continue
			}
			stones := b.Symmetries()[rng.IntN(12)].Set(c.Stones())
			book, err := contracts.BuiltIn(b).BookAround(stones)
			if err != nil {
				t.Fatal(err)
			}
			got, want := measure(book).judge(stones), whole.judge(stones)
			got.Strict = want.Strict
			if got.Class != want.Class || got.Advice != want.Advice || !slices.Equal(got.Good, want.Good) {
				t.Fatalf("%s: got %+v, want %+v", c.Class, got, want)
			}
			compared++
		}
		if compared < 20 {
			t.Errorf("%s: only %d contracts were compared", b, compared)
		}
	}
}

func TestAStoppedRunGivesTheMeasuresSoFar(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	l := library(t)
	l.Solve, l.Parallel, l.Progress = true, 1, func(int, int) { stop() }
	m, err := l.Measure(ctx, gametest.Unlur(t, 5, game.Standard), contracts.Range{Min: 36, Max: 37})
	if !errors.Is(err, context.Canceled) || m == nil {
		t.Fatalf("got %v and the error %v", m, err)
	}
	if tally := m.Tally(contracts.All()); tally.UnknownClasses == 0 || tally.UnknownClasses == tally.Classes {
		t.Errorf("%d of %d classes are unknown", tally.UnknownClasses, tally.Classes)
	}
}
