package atlas_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"gonum.org/v1/gonum/floats"

	"unlur/experiments/analysis"
	"unlur/experiments/atlas"
	"unlur/experiments/contracts"
	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/internal/placement"
	"unlur/solver"
	"unlur/solver/estimate"
)

// With a solver, side 3 is all endgames, so its atlas is exact.
func ExampleSurvey() {
	s, _ := solver.New(solver.Config{Memory: 16 << 20})
	defer s.Close()
	b, _ := game.NewUnlur(3, game.Standard)
	rows, _ := atlas.Survey(context.Background(), b, contracts.All(), atlas.Config{Engine: estimate.Config{Solver: s}})
	for _, r := range rows[:3] {
		fmt.Println(r.Class, r.BlackWins, r.Basis, r.Chance)
	}
	fmt.Println("start with", b.MoveName(rows[0].Advice))
	// Output:
	// - 0 proved 1
	// b2 0 proved 1
	// c3 0 proved 0
	// start with c3
}

func TestCloseContractsGetTheDeepestSearchOnAnyThreads(t *testing.T) {
	survey := func(threads int) []atlas.Row {
		config := atlas.Config{Engine: estimate.Config{Playouts: 1000, Threads: threads}}
		config.Analyst = &analysis.Analyst{Tables: fstest.MapFS{}}
		rows, err := atlas.Survey(t.Context(), gametest.Unlur(t, 4, game.Standard), contracts.Range{Max: 3}, config)
		if err != nil {
			t.Fatal(err)
		}
		return rows
	}
	rows, deep := survey(1), 0
	for _, r := range rows {
		if r.Playouts == 1000 {
			deep++
		}
		isClose := r.Rating > 0.41 && r.Rating < 0.59
		isLast := r.Stones().Len() == 3
		if isClose && r.Playouts != 1000 || r.Chance < r.BlackWins || !math.IsNaN(r.Low) && !r.Basis.IsExact() ||
			(r.Advice == game.NoMove) != (isLast && r.BlackWins < 0.5) {
			t.Errorf("%+v", r)
		}
	}
	if len(rows) != 127 || deep == 0 || deep == len(rows) {
		t.Errorf("%d of %d rows had the deepest search", deep, len(rows))
	}
	if spell(rows) != spell(survey(3)) {
		t.Error("three threads give other rows")
	}
}

func TestReadPlaysTheContractOutAgain(t *testing.T) {
	// The table has format 1. After the centre, a pass is good for the second seat. After b2 it is
	// not, and the atlas ends there.
	const saved = "\ufeffMy atlas\r\nSize;Contract;Black_Wins;Low;High\r\n" +
		"3;-;0,1;0;0,2\r\n\r\n3;b2;0,3;0,2;0,4\r\n3;c3;0,8;0,7;0,9\r\n"
	rows, err := atlas.Read(strings.NewReader(saved))
	if err != nil || len(rows) != 3 {
		t.Fatal(len(rows), err)
	}
	first, b := rows[0], rows[0].Position.Board
	if first.Advice == game.Pass || first.Advice.Cell() == b.Centre() || !math.IsNaN(first.Chance) ||
		!math.IsNaN(first.Low) {
		t.Errorf("the empty contract: %+v", first)
	}
	if rows[2].Advice != game.Pass || rows[2].Chance != 0.8 {
		t.Errorf("the centre: %+v", rows[2])
	}
	ones := atlas.ByStones(rows)[1]
	if want := (6*0.3 + 0.8) / 7; math.Abs(ones.Mean-want) > 1e-9 || ones.Favourite != 1.0/7 || ones.NearEven != 0 {
		t.Errorf("one stone: %+v", ones)
	}
	if got := atlas.Nearest(rows, 0.5, 1); got[0].BlackWins != 0.3 {
		t.Errorf("the nearest to even: %+v", got)
	}
}

func TestWorthFindsPlantedSlopes(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	classes, err := contracts.Classes(b, contracts.Range{Min: 2, Max: 4})
	if err != nil {
		t.Fatal(err)
	}
	var rows []atlas.Row
	for c := range classes {
		odds := 0.8*float64(c.Stones().Len()) - 0.4*placement.Distance(b, c.Stones()) -
			0.2*placement.Spread(b, c.Stones()) - 1
		rows = append(rows, atlas.Row{Class: c, BlackWins: 1 / (1 + math.Exp(-odds))})
	}
	w, ok := atlas.WorthOf(rows)
	if !ok || !floats.EqualApprox([]float64{w.Stone, w.Centre, w.Spread, w.Explained}, []float64{0.2, 0.1, -0.05, 1},
		1e-6) {
		t.Errorf("got %+v, %t", w, ok)
	}
}

// spell writes every field of the rows, so that two NaNs compare equal.
func spell(rows []atlas.Row) string { return fmt.Sprintf("%#v", rows) }

func TestAStoppedSurveyGoesOnToTheSameRows(t *testing.T) {
	b, stones := gametest.Unlur(t, 5, game.Standard), contracts.Range{Max: 2}
	config := atlas.Config{
		Engine: estimate.Config{Playouts: 200, Threads: 1}, Sample: 5, Beyond: contracts.Range{Min: 3, Max: 4},
	}
	whole, err := atlas.Survey(t.Context(), b, stones, config)
	if err != nil {
		t.Fatal(err)
	}
	stop, searched := errors.New("stop"), 0
	config.OnRow = func(atlas.Row) error {
		if searched++; searched == 30 {
			return stop
		}
		return nil
	}
	if config.Done, err = atlas.Survey(t.Context(), b, stones, config); !errors.Is(err, stop) ||
		len(config.Done) != 29 {
		t.Fatalf("the stopped survey has %d rows, and the error %v", len(config.Done), err)
	}
	resumed, err := atlas.Survey(t.Context(), b, stones, config)
	if err != nil || spell(resumed) != spell(whole) || searched != len(whole)+1 {
		t.Errorf("after %d searches of %d classes, with the error %v, the rows are equal: %t",
			searched, len(whole), err, spell(resumed) == spell(whole))
	}
}

// On side 4 many classes of three stones are symmetric, and stand for fewer contracts.
func TestASampleStandsForAllContracts(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	classes, err := contracts.Classes(b, contracts.Range{Max: 4})
	if err != nil {
		t.Fatal(err)
	}
	table := "contract\twinner\n"
	for class := range classes {
		winner := game.WhiteWins
		if class.Orbit < 12 || class.Stones().Len() > 3 {
			winner = game.BlackWins
		}
		table += fmt.Sprintf("%s\t%s\n", class, winner)
	}
	analyst := &analysis.Analyst{Tables: fstest.MapFS{"contracts-4-standard.tsv": {Data: []byte(table)}}}
	mean := func(size int, seed uint64) atlas.Group {
		config := atlas.Config{Analyst: analyst, Sample: size, Beyond: contracts.Range{Min: 3, Max: 3}}
		config.Engine.Seed = seed
		rows, err := atlas.Survey(t.Context(), b, contracts.Range{}, config)
		if err != nil {
			t.Fatal(err)
		}
		return atlas.ByStones(rows)[1]
	}
	exact := mean(1000, 0)
	if exact.Sampled {
		t.Errorf("a sample of every class is marked as one: %+v", exact)
	}
	const seeds = 100
	for _, size := range []int{9, 80} { // drawn one by one, and from the list
		total := 0.0
		for seed := range uint64(seeds) {
			total += mean(size, seed).Mean
		}
		if math.Abs(total/seeds-exact.Mean) > 0.03 {
			t.Errorf("samples of %d give %.3f on average, and all classes %.3f", size, total/seeds, exact.Mean)
		}
	}
}

func TestTheBuiltInAtlasCallsNothingEvenOnASearchAlone(t *testing.T) {
	b := gametest.Unlur(t, 6, game.Standard)
	rows, err := atlas.BuiltIn(b)
	if err != nil {
		t.Fatal(err)
	}
	if start := rows[0]; !math.IsNaN(start.Chance) || start.ChanceBasis != basis.Unknown {
		t.Errorf("the empty board has %+v", start)
	}
	for _, r := range rows {
		if r.Low >= atlas.EvenLow && r.High <= atlas.EvenHigh || !(r.Low <= r.BlackWins && r.BlackWins <= r.High) {
			t.Fatalf("%+v", r)
		}
	}
}

func TestALaterFormatIsRefused(t *testing.T) {
	if _, err := atlas.Read(strings.NewReader("size,contract,rating,format\n6,f6,0.5,3\n")); err == nil ||
		!strings.Contains(err.Error(), "format") {
		t.Errorf("got the error %v", err)
	}
}
