package network

import (
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"unlur/game"
	"unlur/internal/cputime"
	"unlur/internal/gametest"
	"unlur/solver/internal/eval"
	"unlur/solver/internal/eval/network/vector"
)

var small = Shape{Blocks: 2, Trunk: 64, Inner: 32, ChainPools: true}

func newRand() *rand.Rand { return rand.New(rand.NewPCG(5, 6)) }

// randomModel returns a random model whose heads are large enough to tell positions apart.
func randomModel(t testing.TB, kind game.Kind, s Shape) *Model {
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

func evaluate(m *Model, p game.Position, v View) (e eval.Evaluation) {
	newRunner(m, p.Board).evaluate(p, v, eval.AsTrained, &e)
	return e
}

// same reports whether b is a, with its cells mapped.
func same(a, b eval.Evaluation, image func(game.Cell) game.Cell, tolerance float64) bool {
	near := func(x, y float32) bool { return math.Abs(float64(x-y)) <= tolerance }
	for _, m := range a.Moves {
		matches := func(n eval.Move) bool { return n.Cell == image(m.Cell) && near(m.Prior, n.Prior) }
		if !slices.ContainsFunc(b.Moves, matches) {
			return false
		}
	}
	return near(a.Chance, b.Chance) && len(a.Moves) == len(b.Moves)
}

func inPlace(c game.Cell) game.Cell { return c }

func TestTwiceTheTemperatureTakesTheRootOfTheOdds(t *testing.T) {
	m, p := randomModel(t, game.Unlur, small), gametest.Random(newRand(), gametest.Unlur(t, 4, game.Standard), 10)
	sharp := evaluate(m, p, 0)
	var soft eval.Evaluation
	newRunner(m, p.Board).evaluate(p, 0, 2, &soft)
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
		m, p := randomModel(t, b.Kind(), small), gametest.Random(newRand(), b, 22)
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
	m, p := randomModel(t, game.Hex, small), gametest.Random(newRand(), b, 18)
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

func TestABridgeCostsNothingByTheContestedMeasure(t *testing.T) {
	b := gametest.Hex(t, 5, 5)
	l, s := newLayout(geometryOf(b)), newDistanceMap(geometryOf(b))
	l.read(gametest.Diagram(t, b, game.Black, `
		. . . . .
		 . . X . .
		  . . . . .
		   . . . . O
		    . . . . .`))
	o := orientHex(game.Black, false)
	s.measure(&l, &[2][6]int{game.Black: o.side[game.Black]})
	const top, bottom = 0, 3
	for _, c := range []struct {
		cell                    string
		side, direct, contested int
	}{{"c2", top, 1, 0}, {"c3", bottom, 2, 2}, {"a1", top, 0, 0}, {"b4", top, 2, 1}, {"e4", top, far, far}} {
		got := s.at(l.point[gametest.Cells(t, b, c.cell).First()], game.Black)
		to := func(d distances) int { return far - bits.OnesCount64(uint64(d.field(c.side))) }
		if to(got.direct) != c.direct || to(got.contested) != c.contested {
			t.Errorf("%+v: got %d and %d", c, to(got.direct), to(got.contested))
		}
	}
}

func TestBytesAgreeWithFloatsOnEveryInstructionSet(t *testing.T) {
	for _, b := range []*game.Board{
		gametest.Unlur(t, 5, game.Standard), gametest.Unlur(t, game.MaxUnlurSide, game.Standard),
		gametest.Hex(t, 19, 19),
	} {
		m, position := randomModel(t, b.Kind(), small), gametest.Random(newRand(), b, b.Cells().Len()/2)
		p := newPass(geometryOf(b), small)
		p.describe(position, 7)
		p.forward(m.floats)
		want := eval.Evaluation{Chance: sigmoid(p.value.Data[0])}
		want.Moves = appendPriors(nil, p.input, p.outputs, outputMove, eval.AsTrained)
		for s := range vector.Best() + 1 {
			undo := vector.Use(s)
			if got := evaluate(m, position, 7); !same(want, got, inPlace, 0.015) {
				t.Errorf("%s with %s: the chance is %v in floats and %v in bytes, or a prior differs",
					b, s, want.Chance, got.Chance)
			}
			undo()
		}
	}
}

func randomExample(rng *rand.Rand, b *game.Board) *Example {
	p := gametest.Random(rng, b, b.Cells().Len()/2)
	_, fouls := p.Immediate(p.ToMove)
	sensible := p.Empty().Minus(fouls)
	first := gametest.Pick(rng, sensible)
	moves := []eval.Move{{Cell: first, Prior: 0.7}, {Cell: gametest.Pick(rng, sensible.Without(first)), Prior: 0.3}}
	return &Example{
		Position: p, Chance: rng.Float32(), Moves: moves, Reply: gametest.Pick(rng, p.Empty()),
		FinalChain: p.Stones[game.White], Winner: game.White,
	}
}

// Each part of the weights is moved along its own gradient, where the loss must rise by that gradient's length.
func TestGradientsAgreeWithFiniteDifferences(t *testing.T) {
	for s := range vector.Best() + 1 {
		undo := vector.Use(s)
		rng, b := newRand(), gametest.Unlur(t, 3, game.Standard)
		examples := []*Example{randomExample(rng, b), randomExample(rng, b)}
		examples[1].Position.ToMove = examples[0].Position.ToMove.Other()
		g := newGradient(small)
		copy(g.at.all, randomModel(t, game.Unlur, small).floats.all)
		loss := func() float64 {
			g.restart()
			g.add(examples[0], 3)
			g.add(examples[1], 8)
			return g.loss.Total
		}
		weights, grads := parts(g.at), parts(g.grads)
		for i, part := range weights {
			loss()
			grad, start := slices.Clone(grads[i]), slices.Clone(part)
			var length float64
			for _, x := range grad {
				length = math.Hypot(length, float64(x))
			}
			lossAt := func(step float64) float64 {
				defer copy(part, start)
				for j := range part {
					part[j] += float32(step/length) * grad[j]
				}
				return loss()
			}
			const step = 1e-3
			if rise := (lossAt(step) - lossAt(-step)) / (2 * step); !(math.Abs(rise/length-1) < 0.03) {
				t.Errorf("%s, part %d: the gradient is %.4f, and the loss rises by %.4f", s, i, length, rise)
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
	l := NewLearner(randomModel(t, game.Unlur, Shape{Blocks: 1, Trunk: 32, Inner: 32}))
	g := l.NewGradient()
	for range 150 {
		l.begin(g)
		for _, e := range examples {
			g.add(e, 0)
		}
		l.step(g, 0.01)
	}
	for _, e := range examples {
		got := evaluate(l.Model(nil), e.Position, 0)
		got.Moves = slices.DeleteFunc(got.Moves, func(m eval.Move) bool { return m.Prior < 0.1 })
		if !same(eval.Evaluation{Chance: e.Chance, Moves: e.Moves}, got, inPlace, 0.1) {
			t.Errorf("want %v and %v, got %+v", e.Chance, e.Moves, got)
		}
	}
}

func TestAGrownModelKeepsItsOpinions(t *testing.T) {
	m, p := randomModel(t, game.Unlur, small), gametest.Random(newRand(), gametest.Unlur(t, 4, game.Standard), 22)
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

func TestAnEvaluationAllocatesNothing(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	runner, p := newRunner(randomModel(t, game.Unlur, small), b), gametest.Random(newRand(), b, 20)
	var e eval.Evaluation
	if n := testing.AllocsPerRun(3, func() { runner.evaluate(p, 1, eval.AsTrained, &e) }); n > 0 || len(e.Moves) == 0 {
		t.Errorf("%v allocations for %d moves", n, len(e.Moves))
	}
}

// BenchmarkSide6 gives the processor time of one evaluation, and of one example's gradients.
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
		m, g := randomModel(b, game.Unlur, shape), newGradient(shape)
		copy(g.at.all, m.floats.all)
		g.restart()
		runner := newRunner(m, example.Position.Board)
		var e eval.Evaluation
		for s := vector.Best(); s >= vector.AVX2; s-- {
			undo := vector.Use(s)
			timed(fmt.Sprint("evaluate ", shape, s), func() {
				runner.evaluate(example.Position, 0, eval.AsTrained, &e)
			})
			timed(fmt.Sprint("gradients ", shape, s), func() { g.add(example, 0) })
			undo()
		}
	}
}
