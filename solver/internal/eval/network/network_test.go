package network

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"unlur/game"
	"unlur/internal/cputime"
	"unlur/internal/gametest"
	"unlur/solver/internal/eval/network/vector"
)

var small = Shape{Blocks: 2, Trunk: 64, Inner: 32, ChainPools: true}

func newRand() *rand.Rand { return rand.New(rand.NewPCG(5, 6)) }

// lively returns a random model whose heads are large enough to tell positions apart.
func lively(t testing.TB, kind game.Kind, s Shape) *Model {
	t.Helper()
	m, err := New(kind, s, newRand())
	if err != nil {
		t.Fatal(err)
	}
	for _, h := range m.floats.heads {
		setScaled(h.cells.weights.Data, h.cells.weights.Data, 10)
		setScaled(h.value.weights.Data, h.value.weights.Data, 3)
	}
	return newModel(m.Header, m.floats)
}

func evaluate(m *Model, p game.Position, v View) (e Evaluation) {
	newRunner(m, p.Board).Evaluate(p, v, AsTrained, &e)
	return e
}

// same reports whether b is a, with its cells mapped.
func same(a, b Evaluation, image func(game.Cell) game.Cell, tolerance float64) bool {
	near := func(x, y float32) bool { return math.Abs(float64(x-y)) <= tolerance }
	for _, m := range a.Moves {
		if !slices.ContainsFunc(b.Moves, func(n Move) bool { return n.Cell == image(m.Cell) && near(m.Prior, n.Prior) }) {
			return false
		}
	}
	return near(a.Chance, b.Chance) && len(a.Moves) == len(b.Moves)
}

func inPlace(c game.Cell) game.Cell { return c }

func TestTwiceTheTemperatureTakesTheRootOfTheOdds(t *testing.T) {
	m, p := lively(t, game.Unlur, small), gametest.Random(newRand(), gametest.Unlur(t, 4, game.Standard), 10)
	sharp := evaluate(m, p, 0)
	var soft Evaluation
	newRunner(m, p.Board).Evaluate(p, 0, 2, &soft)
	if len(sharp.Moves) < 2 {
		t.Fatalf("%d moves have no odds", len(sharp.Moves))
	}
	for i, move := range sharp.Moves {
		want := math.Sqrt(float64(move.Prior / sharp.Moves[0].Prior))
		if got := float64(soft.Moves[i].Prior / soft.Moves[0].Prior); math.Abs(got/want-1) > 1e-4 {
			t.Errorf("move %d has odds of %g against the first, want %g", i, got, want)
		}
	}
}

func TestEachViewIsOneSymmetryOfTheBoard(t *testing.T) {
	for _, b := range []*game.Board{gametest.Unlur(t, 4, game.Standard), gametest.Hex(t, 6, 5)} {
		m, p := lively(t, b.Kind(), small), gametest.Random(newRand(), b, 22)
		matched := map[int]bool{}
		for v := range View(len(b.Symmetries())) {
			i := slices.IndexFunc(b.Symmetries(), func(s game.Symmetry) bool {
				return same(evaluate(m, p, v), evaluate(m, s.Position(p), 0), s.Cell, 2e-3)
			})
			if i < 0 || matched[i] {
				t.Errorf("%s: view %d is symmetry %d", b, v, i)
			}
			matched[i] = true
		}
	}
}

func TestHexLooksTheSameToBothColours(t *testing.T) {
	b, turned := gametest.Hex(t, 6, 5), gametest.Hex(t, 5, 6)
	transpose := func(c game.Cell) game.Cell {
		x, y := b.XY(c)
		return turned.At(y, x)
	}
	m, p := lively(t, game.Hex, small), gametest.Random(newRand(), b, 18)
	q := game.Position{Board: turned, ToMove: p.ToMove.Other()}
	for c := game.Black; c <= game.White; c++ {
		for stone := range p.Stones[c].All() {
			q.Stones[c.Other()] = q.Stones[c.Other()].With(transpose(stone))
		}
	}
	for v := range View(2) {
		if !same(evaluate(m, p, v), evaluate(m, q, v), transpose, 2e-3) {
			t.Errorf("view %d tells %s from %s", v, p, q)
		}
	}
}

func TestOnlyMovesThatLoseAtOnceAreLeftOut(t *testing.T) {
	rng, seen := newRand(), map[string]int{}
	for _, b := range []*game.Board{gametest.Unlur(t, 2, game.Standard), gametest.Unlur(t, 3, game.Standard), gametest.Hex(t, 4, 3), gametest.Hex(t, 1, 1)} {
		runner := newRunner(lively(t, b.Kind(), Shape{Blocks: 1, Trunk: 32, Inner: 32}), b)
		for range 60 {
			for p := b.Start(); !p.Ending().Over(); p = p.Play(gametest.Pick(rng, p.Empty())) {
				want, sensible := lookOneMoveAhead(p)
				var e Evaluation
				var listed game.Set
				runner.Evaluate(p, 0, AsTrained, &e)
				for _, m := range e.Moves {
					listed = listed.With(m.Cell)
				}
				if e.Winner != want || listed != sensible {
					t.Fatalf("%s: the winner is %s and the moves %s", p, e.Winner, b.FormatCells(listed))
				}
				seen[fmt.Sprint(want == game.Unknown, want == p.ToMove.Wins(), sensible == p.Empty())]++
			}
		}
	}
	if len(seen) < 4 {
		t.Errorf("the kinds of position were %v", seen)
	}
}

func lookOneMoveAhead(p game.Position) (winner game.Outcome, sensible game.Set) {
	wins, fouls := p.Immediate(p.ToMove)
	if !wins.IsEmpty() {
		return p.ToMove.Wins(), sensible
	}
	for m := range p.Empty().Minus(fouls).All() {
		if threats, _ := p.Play(m).Immediate(p.ToMove.Other()); threats.IsEmpty() {
			sensible = sensible.With(m)
		}
	}
	if sensible.IsEmpty() {
		return p.ToMove.Other().Wins(), sensible
	}
	return game.Unknown, sensible
}

func TestABridgeCostsNothingByTheContestedMeasure(t *testing.T) {
	b := gametest.Hex(t, 5, 5)
	l, s := newLayout(geometryOf(b)), newSurvey(geometryOf(b))
	l.read(gametest.Diagram(t, b, game.Black, `
		. . . . .
		 . . X . .
		  . . . . .
		   . . . . O
		    . . . . .`))
	o := orientHex(game.Black, false)
	s.measure(&l, game.Black, &o.side[game.Black])
	const top, bottom = 0, 3
	for _, c := range []struct {
		cell                    string
		side, direct, contested int
	}{{"c2", top, 1, 0}, {"c3", bottom, 2, 2}, {"a1", top, 0, 0}, {"b4", top, 2, 1}, {"e4", top, far, far}} {
		got := s.ofPoints[l.point[gametest.Cells(t, b, c.cell).First()]]
		if got.direct.to(c.side) != c.direct || got.contested.to(c.side) != c.contested {
			t.Errorf("%+v: got %d and %d", c, got.direct.to(c.side), got.contested.to(c.side))
		}
	}
}

func TestBytesAgreeWithFloatsOnEveryInstructionSet(t *testing.T) {
	for _, b := range []*game.Board{gametest.Unlur(t, 5, game.Standard), gametest.Unlur(t, game.MaxUnlurSide, game.Standard), gametest.Hex(t, 19, 19)} {
		m, position := lively(t, b.Kind(), small), gametest.Random(newRand(), b, b.Cells().Len()/2)
		p := newPass(geometryOf(b), small)
		p.describe(position, 7)
		p.forward(m.floats)
		want := Evaluation{Chance: sigmoid(p.value.Data[0]), Moves: appendPriors(nil, p.input, p.outputs, outputMove, AsTrained)}
		for s := range vector.Best() + 1 {
			undo := vector.Use(s)
			if got := evaluate(m, position, 7); !same(want, got, inPlace, 0.015) {
				t.Errorf("%s with %s: the chance is %v in floats and %v in bytes, or a prior differs", b, s, want.Chance, got.Chance)
			}
			undo()
		}
	}
}

func randomExample(rng *rand.Rand, b *game.Board) *Example {
	p := gametest.Random(rng, b, b.Cells().Len()/2)
	_, sensible := lookOneMoveAhead(p)
	first := gametest.Pick(rng, sensible)
	moves := []Move{{first, 0.7}, {gametest.Pick(rng, sensible.Without(first)), 0.3}}
	return &Example{Position: p, Chance: rng.Float32(), Moves: moves, Reply: gametest.Pick(rng, p.Empty()), FinalChain: p.Stones[game.White], Winner: game.White}
}

// Each part of the weights is moved along its own slope, where the loss must rise by that slope's length.
func TestSlopesAgreeWithFiniteDifferences(t *testing.T) {
	for s := range vector.Best() + 1 {
		undo := vector.Use(s)
		rng, b := newRand(), gametest.Unlur(t, 3, game.Standard)
		examples := []*Example{randomExample(rng, b), randomExample(rng, b)}
		examples[1].Position.ToMove = examples[0].Position.ToMove.Other()
		g := newGradient(small)
		copy(g.at.all, lively(t, game.Unlur, small).floats.all)
		loss := func() float64 {
			g.restart()
			g.Add(examples[0], 3)
			g.Add(examples[1], 8)
			return g.loss.Total
		}
		weights, slopes := parts(g.at), parts(g.slopes)
		for i, part := range weights {
			loss()
			slope, start := slices.Clone(slopes[i]), slices.Clone(part)
			var length float64
			for _, x := range slope {
				length = math.Hypot(length, float64(x))
			}
			lossAt := func(step float64) float64 {
				defer copy(part, start)
				for j := range part {
					part[j] += float32(step/length) * slope[j]
				}
				return loss()
			}
			const step = 1e-3
			if rise := (lossAt(step) - lossAt(-step)) / (2 * step); !(math.Abs(rise/length-1) < 0.03) {
				t.Errorf("%s, part %d: the slope is %.4f, and the loss rises by %.4f", s, i, length, rise)
			}
		}
		undo()
	}
}

// parts returns each tap of each layer, and each bias.
func parts(w *weights) (all [][]float32) {
	for _, l := range w.layers {
		for tap := range l.taps {
			all = append(all, l.tap(tap).Data)
		}
	}
	for _, b := range w.blocks {
		all = append(all, b.board.bias)
	}
	for _, h := range w.heads {
		all = append(all, h.hidden.bias, h.value.bias)
	}
	return all
}

func TestALearnerFitsAFewExamples(t *testing.T) {
	rng, b := newRand(), gametest.Unlur(t, 3, game.Standard)
	examples := []*Example{randomExample(rng, b), randomExample(rng, b), randomExample(rng, b)}
	l := NewLearner(lively(t, game.Unlur, Shape{Blocks: 1, Trunk: 32, Inner: 32}))
	g := l.NewGradient()
	for range 150 {
		l.Begin(g)
		for _, e := range examples {
			g.Add(e, 0)
		}
		l.Step(g, 0.01)
	}
	for _, e := range examples {
		got := evaluate(l.Model(nil), e.Position, 0)
		if !same(Evaluation{Chance: e.Chance, Moves: e.Moves}, Evaluation{Chance: got.Chance, Moves: slices.DeleteFunc(got.Moves, func(m Move) bool { return m.Prior < 0.1 })}, inPlace, 0.1) {
			t.Errorf("want %v and %v, got %+v", e.Chance, e.Moves, got)
		}
	}
}

func TestAGrownModelKeepsItsOpinions(t *testing.T) {
	m, p := lively(t, game.Unlur, small), gametest.Random(newRand(), gametest.Unlur(t, 4, game.Standard), 22)
	grown, err := m.Grown(Shape{Blocks: 3, Trunk: 96, Inner: 64, ChainPools: true}, rand.New(rand.NewPCG(7, 8)))
	if err != nil {
		t.Fatal(err)
	}
	if before, after := evaluate(m, p, 0), evaluate(grown, p, 0); !same(before, after, inPlace, 0.02) {
		t.Errorf("the opinion changed from %v to %v", before, after)
	}
	if _, err := grown.Grown(small, newRand()); err == nil {
		t.Error("a model grew to a smaller shape")
	}
}

func TestAFileKeepsAModelAndShowsDamage(t *testing.T) {
	m := lively(t, game.Hex, small)
	m.Runs = []Run{{Command: "unlur train\n", CPUSeconds: 1.5, Games: 2, Positions: 3}}
	file := m.Encode()
	back, err := Read(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	p := gametest.Random(newRand(), gametest.Hex(t, 5, 5), 15)
	if back.Game != game.Hex || !slices.Equal(back.Runs, m.Runs) || !same(evaluate(m, p, 0), evaluate(back, p, 0), inPlace, 0.01) {
		t.Errorf("the model comes back as %+v", back.Header)
	}
	flipped := slices.Clone(file)
	flipped[len(file)/2] ^= 1
	for want, data := range map[string][]byte{
		"not a network": nil,
		"damaged":       flipped,
		"cut off":       file[:len(file)-9],
		`format "2"`:    bytes.Replace(file, []byte("network 1"), []byte("network 2"), 1),
	} {
		if _, err := Read(bytes.NewReader(data)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
}

func TestAnEvaluationAllocatesNothing(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	runner, p := newRunner(lively(t, game.Unlur, small), b), gametest.Random(newRand(), b, 20)
	var e Evaluation
	if n := testing.AllocsPerRun(3, func() { runner.Evaluate(p, 1, AsTrained, &e) }); n > 0 || len(e.Moves) == 0 {
		t.Errorf("%v allocations for %d moves", n, len(e.Moves))
	}
}

// BenchmarkSide6 gives the processor time of one evaluation, and of one example's slopes.
func BenchmarkSide6(b *testing.B) {
	example := randomExample(newRand(), gametest.Unlur(b, 6, game.Standard))
	timed := func(name string, work func()) {
		b.Run(name, func(b *testing.B) {
			start := cputime.Used()
			for b.Loop() {
				work()
			}
			b.ReportMetric(float64((cputime.Used()-start).Microseconds())/float64(b.N), "cpu-µs/op")
		})
	}
	in := newInput(geometryOf(example.Position.Board))
	timed("input", func() { in.describe(example.Position, 0) })
	for _, shape := range []Shape{{6, 32, 32, true}, {10, 64, 32, true}, {6, 64, 64, true}} {
		m, g := lively(b, game.Unlur, shape), newGradient(shape)
		copy(g.at.all, m.floats.all)
		g.restart()
		runner := newRunner(m, example.Position.Board)
		var e Evaluation
		for s := vector.Best(); s >= vector.AVX2; s-- {
			undo := vector.Use(s)
			timed(fmt.Sprint("evaluate ", shape, s), func() { runner.Evaluate(example.Position, 0, AsTrained, &e) })
			timed(fmt.Sprint("slopes ", shape, s), func() { g.Add(example, 0) })
			undo()
		}
	}
}
