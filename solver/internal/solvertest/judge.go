package solvertest

import (
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/arena"
	"unlur/solver/internal/core"
	"unlur/solver/internal/guide"
	"unlur/solver/internal/know"
	"unlur/solver/internal/search"
	"unlur/solver/internal/wide"
	"unlur/solver/internal/zone"
	"unlur/tt/table"
)

// NewWorker returns a worker with a memory of its own, for the plain search or for the other two.
func NewWorker(t testing.TB, bytes int64, plain bool, disabled core.Techniques) *search.Worker {
	t.Helper()
	return search.NewWorker(NewMemory(t, bytes, plain), disabled, new(atomic.Uint64))
}

// NewMemory returns a memory that lasts as long as the test.
func NewMemory(t testing.TB, bytes int64, plain bool) *search.Memory {
	t.Helper()
	memory, err := search.NewMemory(table.NewBudget(bytes), plain)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := memory.Close(); err != nil {
			t.Error(err)
		}
	})
	return memory
}

// Job returns a job for one worker. Its guide is the seeded playouts, so that no test depends on a network's weights.
func Job(a *arena.Arena, p arena.Position) *search.Job {
	g := &guide.Guide{NoModel: true}
	g.Reset(a)
	return &search.Job{Job: core.Job{Position: a.BoardPosition(p), DrawGoesTo: a.DrawGoesTo}, Arena: a, Guide: g}
}

// NewEngine returns an engine that lasts as long as the test.
func NewEngine(t testing.TB, w wide.Width, method core.Method, disabled core.Techniques) core.Engine {
	t.Helper()
	return NewEngineWith(t, w, core.Config{Method: method, Disabled: disabled})
}

// NewEngineWith is NewEngine for any configuration, to which it adds the memory and the count of nodes.
func NewEngineWith(t testing.TB, w wide.Width, config core.Config) core.Engine {
	t.Helper()
	config.Memory, config.Nodes = table.NewBudget(32<<20), new(atomic.Uint64)
	engine, err := w.New(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := engine.Close(); err != nil {
			t.Error(err)
		}
	})
	return engine
}

// Solve proves p on one worker of an engine. A draw counts for White.
func Solve(w core.Worker, p game.Position) core.Verdict {
	v, _ := w.Search(core.Job{Position: p, DrawGoesTo: game.White})
	return v
}

// A Judge checks claims by the plain search. A draw counts for White.
type Judge struct {
	t      rapid.TB
	rng    *rand.Rand
	plain  *[wide.Widths]func() core.Worker
	arenas map[*game.Board]*arena.Arena
}

// NewJudge returns a judge that reports false claims to t.
func NewJudge(t testing.TB) *Judge {
	t.Helper()
	var plain [wide.Widths]func() core.Worker
	for w := range wide.Widths {
		plain[w] = sync.OnceValue(func() core.Worker { return NewEngine(t, w, core.Plain, core.Model).NewWorker() })
	}
	return &Judge{t, Rand(), &plain, map[*game.Board]*arena.Arena{}}
}

// Place returns p, whose board must fit one word, on its arena.
func (j *Judge) Place(p game.Position) (*arena.Arena, arena.Position) {
	if j.arenas[p.Board] == nil {
		j.arenas[p.Board] = arena.New(p.Board, game.White)
	}
	return j.arenas[p.Board], j.arenas[p.Board].Position(p)
}

// Winner returns the colour that wins the unfinished position p.
func (j *Judge) Winner(a *arena.Arena, p arena.Position) game.Colour {
	return j.WinnerOf(a.BoardPosition(p))
}

// WinnerOf is Winner on a board of any size. The game may be over.
func (j *Judge) WinnerOf(p game.Position) game.Colour {
	switch outcome := p.Ending().Outcome; {
	case outcome == game.BlackWins:
		return game.Black
	case outcome != game.Unknown:
		return game.White
	case Solve(j.plain[wide.Of(p.Board)](), p).MoverWins:
		return p.ToMove
	}
	return p.ToMove.Other()
}

// Draw is [Judge.DrawOn], with the position on its arena.
func (j *Judge) Draw(t *rapid.T, b *game.Board, empties int) (*arena.Arena, arena.Position) {
	return j.Place(j.DrawOn(t, b, empties))
}

// DrawOn draws a position. Black and White win equal shares of them,
// and where there are fouls, a third are positions in which the mover has one.
func (j *Judge) DrawOn(t *rapid.T, b *game.Board, empties int) game.Position {
	kinds := 2
	if b.Goals().HasFouls() {
		kinds++
	}
	kind := j.rng.IntN(kinds)
	return gametest.Shrinkable(t, Select(t, j.rng, b, empties, func(p game.Position) bool {
		if kind < 2 {
			return j.WinnerOf(p) == game.Colour(kind)
		}
		return HasFoul(p)
	}))
}

// DrawWalled draws one of the positions of [Walled] that has no dead or captured cells, and at most 15 empty ones.
func (j *Judge) DrawWalled(b *game.Board) game.Position {
	const least, most = 11, 15
	var fillIn know.FillIn
	var chains [2]arena.Chains
	for {
		a, p := j.Place(Walled(j.rng, b, most+j.rng.IntN(10)))
		if p, _, over := fillIn.Apply(a, p, &chains); !over && a.Empty(p).Len() >= least && a.Empty(p).Len() <= most {
			return a.BoardPosition(p)
		}
	}
}

// Variant returns a random unfinished position that z admits. It is p with other
// stones of the loser outside the zone, and few empty cells there.
func (j *Judge) Variant(a *arena.Arena, p arena.Position, winner game.Colour, z zone.Zone) arena.Position {
	return a.Position(FillOutside(j.rng, a.BoardPosition(p), winner.Other(), verdictOf(a, p, winner, z)))
}

func verdictOf(a *arena.Arena, p arena.Position, winner game.Colour, z zone.Zone) core.Verdict {
	return (&search.Verdict{MoverWins: winner == p.ToMove, Move: arena.NoCell, Zone: z}).OnBoard(a)
}

// FillOutside gives the loser the stones of the zone, and most cells outside it that do not end the game.
func FillOutside(rng *rand.Rand, p game.Position, loser game.Colour, v core.Verdict) game.Position {
	p.Stones[loser] = p.Stones[loser].Intersect(v.Empty).Union(v.Loser)
	free := p.Empty().Minus(v.Empty).Cells()
	rng.Shuffle(len(free), func(i, k int) { free[i], free[k] = free[k], free[i] })
	for _, x := range free[min(rng.IntN(5), len(free)):] {
		stones := p.Stones[loser].With(x)
		if !p.Board.Judge(loser, p.Board.Touched(p.Board.Flood(game.SetOf(x), stones))).Over() {
			p.Stones[loser] = stones
		}
	}
	return p
}

// playPairs gives the winner some harmless cells, and one cell of most pairs. The loser gets the
// other, unless that is a foul.
func (j *Judge) playPairs(p game.Position, winner game.Colour, v core.Verdict) game.Position {
	own, other := &p.Stones[winner], &p.Stones[winner.Other()]
	*other = v.Loser
	for x := range p.Empty().Intersect(v.Harmless).Minus(v.Empty).All() {
		if j.rng.IntN(3) == 0 {
			*own = own.With(x)
		}
	}
	for _, pair := range v.Pairs {
		if first := j.rng.IntN(2); j.rng.IntN(len(v.Pairs)+1) > 0 {
			*own = own.With(pair[first])
			if _, fouls := p.Immediate(winner.Other()); !fouls.Has(pair[1-first]) {
				*other = other.With(pair[1-first])
			}
		}
	}
	return p
}

// CheckZone fails the test unless winner wins p, and variants of it, as z says.
func (j *Judge) CheckZone(a *arena.Arena, p arena.Position, winner game.Colour, z zone.Zone) {
	j.t.Helper()
	j.CheckVariants(a.BoardPosition(p), verdictOf(a, p, winner, z))
}

// CheckVariants is CheckZone on a board of any size. It returns the number of variants with played pairs that
// were small enough to solve.
func (j *Judge) CheckVariants(p game.Position, v core.Verdict) (withPairs int) {
	j.t.Helper()
	b, winner := p.Board, p.ToMove
	if !v.MoverWins {
		winner = winner.Other()
	}
	fail := func(why string, q game.Position) {
		j.t.Helper()
		j.t.Fatalf("%s wins %s with %s empty, the loser on %s, %s harmless and the pairs %v, but %s: %s", winner, p,
			b.FormatCells(v.Empty), b.FormatCells(v.Loser), b.FormatCells(v.Harmless), v.Pairs, why, q)
	}
	loser := winner.Other()
	if !v.Empty.SubsetOf(p.Empty()) || !v.Loser.SubsetOf(p.Stones[loser]) {
		fail("the zone does not admit", p)
	}
	most := p
	most.Stones[loser] = b.Cells().Minus(p.Stones[winner]).Minus(v.Empty)
	for _, pair := range v.Pairs {
		most.Stones[loser] = most.Stones[loser].With(pair[j.rng.IntN(2)])
	}
	for chain := range b.Chains(most.Stones[loser]) {
		if b.Judge(loser, b.Touched(chain)).Outcome == loser.Wins() {
			fail("the loser has its goal in", most)
		}
	}
	mostEmpties := 13 // keeps the plain search short
	if p.Empty().Len() > 15 {
		mostEmpties = 9
	}
	for i := range 6 {
		q := p
		if i%2 == 1 {
			q = j.playPairs(p, winner, v)
		}
		q = FillOutside(j.rng, q, loser, v)
		if q.Empty().Len() > mostEmpties || v.MoverWins && q.Ending().Over() {
			continue
		}
		if j.WinnerOf(q) != winner {
			fail("loses", q)
		}
		if q.Stones[winner].Meets(v.Empty) {
			withPairs++
		}
	}
	return withPairs
}

// CheckVerdict fails the test unless the verdict's winner, move and zone are right.
func (j *Judge) CheckVerdict(a *arena.Arena, p arena.Position, v search.Verdict) {
	j.t.Helper()
	j.CheckOnBoard(a.BoardPosition(p), v.OnBoard(a))
}

// CheckOnBoard is CheckVerdict on a board of any size.
func (j *Judge) CheckOnBoard(p game.Position, v core.Verdict) {
	j.t.Helper()
	winner := j.WinnerOf(p)
	if v.MoverWins != (winner == p.ToMove) {
		j.t.Fatalf("%s wins %s, and the search says otherwise", winner, p)
	}
	if v.MoverWins && v.Move != game.NoCell && (!p.Empty().Has(v.Move) || j.WinnerOf(p.Play(v.Move)) != winner) {
		j.t.Fatalf("%s does not win %s", p.Board.Name(v.Move), p)
	}
	j.CheckVariants(p, v)
}

// Check tests a property as [gametest.CheckCases] does. Each case gets a judge that
// reports to it and draws from it, with this judge's arenas and table.
func (j *Judge) Check(t *testing.T, cases int, property func(*rapid.T, *Judge)) {
	t.Helper()
	gametest.CheckCases(t, cases, func(t *rapid.T) {
		property(t, &Judge{t, gametest.DrawRand(t), j.plain, j.arenas})
	})
}

// Rand returns the judge's source of random numbers.
func (j *Judge) Rand() *rand.Rand { return j.rng }
