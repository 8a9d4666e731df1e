package topology

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
)

func board(t testing.TB, side int) *analyser {
	t.Helper()
	b, err := newAnalyser(gametest.Unlur(t, side, game.Standard))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// plain returns the outcomes of all continuations, with either colour free to move at any time.
func plain(p game.Position, memo map[game.Position]outcomes) outcomes {
	all, known := memo[p]
	if known {
		return all
	}
	if e := p.Ending(); e.Over() {
		return only(e.Outcome)
	}
	for c := range p.Empty().All() {
		for colour := range p.Stones {
			if next := p; all != only(game.BlackWins)|only(game.WhiteWins) {
				next.Stones[colour] = next.Stones[colour].With(c)
				all |= plain(next, memo)
			}
		}
	}
	memo[p] = all
	return all
}

func winnerOf(all outcomes) game.Outcome {
	for _, o := range []game.Outcome{game.BlackWins, game.WhiteWins} {
		if all == only(o) {
			return o
		}
	}
	return game.Unknown
}

// scatter returns an unfinished position with about the given number of empty cells, and any numbers of stones.
func scatter(rng *rand.Rand, b *game.Board, empties int) game.Position {
	p, blackShare := b.Start(), rng.Float64()
	for tries := 0; p.Empty().Len() > empties && tries < 100; tries++ {
		p.ToMove = game.White
		if rng.Float64() < blackShare {
			p.ToMove = game.Black
		}
		wins, fouls := p.Immediate(p.ToMove)
		if quiet := p.Empty().Minus(wins).Minus(fouls); !quiet.IsEmpty() {
			p = p.Play(gametest.Pick(rng, quiet))
		}
	}
	return p
}

func TestPatterns(t *testing.T) {
	b := board(t, 4)
	for _, test := range []struct {
		name, diagram string
		patterns      []Pattern
		decided       game.Outcome
	}{
		{"opposite", `
			   O O O O
			  . . . . .
			 . . . . . .
			. . . . . . .
			 . . . . . .
			  O O O O O
			   . . . .`, []Pattern{Opposite}, game.WhiteWins},
		{"alternating", `
			   X . . X
			  X . . . X
			 X . . . . X
			X . . . . . X
			 . . . . . .
			  . . . . .
			   X X X X`, []Pattern{Alternating}, game.BlackWins},
		{"adjacent", `
			   . . . .
			  X X . X X
			 . . X X . .
			. . . O . . .
			 . . O O . .
			  O O . O O
			   . . . .`, []Pattern{Adjacent}, game.WhiteWins},
		{"a gap that Black can use", `
			   . . . .
			  X X X X X
			 . . . . . .
			. . . . . . .
			 . . . . . .
			  O O O O O
			   . . . .`, nil, game.Unknown},
	} {
		p := gametest.Diagram(t, b.board, game.White, test.diagram)
		var patterns []Pattern
		for _, win := range b.wins(p) {
			patterns = append(patterns, win.Pattern)
			chains := p
			for colour := range chains.Stones {
				chains.Stones[colour] = p.Stones[colour].Intersect(win.Stones)
			}
			if !win.Stones.SubsetOf(b.board.Cells().Minus(p.Empty())) || !slices.Contains(b.wins(chains), win) {
				t.Errorf("%s: %s do not make the pattern", test.name, b.board.FormatCells(win.Stones))
			}
		}
		if decided, _ := Decided(t.Context(), p); !slices.Equal(patterns, test.patterns) || decided != test.decided {
			t.Errorf("%s: got %v and %s, want %v and %s", test.name, patterns, decided, test.patterns, test.decided)
		}
	}
}

func TestDecidedAgreesWithEveryContinuation(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	seen := map[game.Outcome]int{}
	for i := range 600 {
		b := board(t, 3+i%3)
		p := scatter(rng, b.board, 2+rng.IntN(6))
		if p.Empty().Len() > 7 {
			continue
		}
		want := winnerOf(plain(p, map[game.Position]outcomes{}))
		if got, _ := Decided(t.Context(), p); got != want {
			t.Fatalf("got %s, want %s\n%s", got, want, p.Diagram(nil))
		}
		seen[want]++
	}
	if len(seen) != 3 {
		t.Errorf("the cases are too alike: %v", seen)
	}
}

// With more room than plain can search, Black alone tries every set of further stones.
func TestTripodsAgreeWithEverySetOfStones(t *testing.T) {
	var canWin func(p game.Position, seen map[game.Set]bool) bool
	canWin = func(p game.Position, seen map[game.Set]bool) bool {
		wins, fouls := p.Immediate(game.Black)
		seen[p.Stones[game.Black]] = true
		if !wins.IsEmpty() {
			return true
		}
		return slices.ContainsFunc(p.Empty().Minus(fouls).Cells(), func(c game.Cell) bool {
			next := p
			next.Stones[game.Black] = p.Stones[game.Black].With(c)
			return !seen[next.Stones[game.Black]] && canWin(next, seen)
		})
	}
	rng := rand.New(rand.NewPCG(5, 5))
	conflicts := 0
	for i := range 2000 {
		b := board(t, 3+i%2)
		p := scatter(rng, b.board, 5+rng.IntN(6))
		got, _ := b.blackCanWin(t.Context(), p)
		if want := canWin(p, map[game.Set]bool{}); got != want {
			t.Fatalf("got %v, want %v\n%s", got, want, p.Diagram(nil))
		}
		if !got && len(slices.Collect(b.tripods(p))) > 0 {
			conflicts++
		}
	}
	if conflicts == 0 {
		t.Error("no case turns on arms that touch")
	}
}

func TestCensusOfSide2AgreesWithEveryContinuation(t *testing.T) {
	b := board(t, 2)
	c, _ := b.newCensus(t.Context())
	var positions, unexplained, cores int64
	var cases [numPatterns]int64
	memo := map[game.Position]outcomes{}
	for black := range mask(128) {
		for white := range mask(128) {
			p := c.position(black, white)
			if black&white != 0 || p.Ending().Over() {
				continue
			}
			positions++
			winner := winnerOf(plain(p, memo))
			if got, _ := Decided(t.Context(), p); got != winner {
				t.Fatalf("got %s, want %s\n%s", got, winner, p.Diagram(nil))
			}
			for _, win := range b.wins(p) {
				cases[win.Pattern]++
			}
			if winner != game.Unknown && len(b.wins(p)) == 0 {
				unexplained++
				if core, _ := Core(t.Context(), p); core == p {
					cores++
				}
			}
		}
	}
	s, err := Census(t.Context(), b.board, nil)
	if err != nil || s.Examined != positions || s.Unexplained != unexplained || len(s.Groups) == 0 {
		t.Fatalf("got %+v, %v, want %d positions and %d unexplained", s, err, positions, unexplained)
	}
	for _, g := range s.Groups {
		cores -= g.Cores
	}
	if cores != 0 {
		t.Errorf("the census misses %d cores", cores)
	}
	for pattern, check := range s.Checks {
		if check.Cases != cases[pattern] || check.Failures != 0 {
			t.Errorf("%s: got %+v, want %d cases", Pattern(pattern), check, cases[pattern])
		}
	}
}

func TestCensusReportsAPatternThatFails(t *testing.T) {
	c, _ := board(t, 2).newCensus(t.Context())
	for m := range c.sets[game.Black] {
		if f := &c.sets[game.Black][m]; f.ending != 0 {
			f.ending = only(game.BlackWins) // as if a line won for Black too
		}
	}
	var s Survey
	if c.examine(&s, 0, 1); s.Checks[Opposite].Failures == 0 {
		t.Errorf("got %+v", s.Checks)
	}
}

func TestSampleIsRepeatableAndItsExamplesAreCores(t *testing.T) {
	b := board(t, 4)
	s, err := Sample(t.Context(), b.board, 150, 1, nil)
	if again, _ := Sample(t.Context(), b.board, 150, 1, nil); err != nil || !reflect.DeepEqual(s, again) ||
		len(s.Groups) == 0 {
		t.Fatalf("got %+v, %v, then %+v", s, err, again)
	}
	for pattern, check := range s.Checks {
		if check.Cases == 0 || check.Failures != 0 {
			t.Errorf("%s: %+v", Pattern(pattern), check)
		}
	}
	for _, g := range s.Groups {
		winner, _ := Decided(t.Context(), g.Example)
		if core, _ := Core(t.Context(), g.Example); winner != g.Winner || core != g.Example || len(b.wins(core)) > 0 {
			t.Errorf("not an unexplained core\n%s", g.Example.Diagram(nil))
		}
	}
}

func TestOtherGamesAndUndecidedPositionsAreRefused(t *testing.T) {
	for _, p := range []game.Position{gametest.Hex(t, 3, 3).Start(), gametest.Unlur(t, 3, game.NoFoul).Start(), {}} {
		if _, err := Analyse(p); err == nil {
			t.Errorf("Analyse takes %v", p)
		}
		if _, err := Decided(t.Context(), p); err == nil {
			t.Errorf("Decided takes %v", p)
		}
	}
	if _, err := Core(t.Context(), board(t, 3).board.Start()); err == nil {
		t.Error("the empty board has a core")
	}
}

func TestCancelledWorkGivesNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	b := board(t, 3)
	p, _ := b.board.ParsePosition("-", "a1,a2,a3,e1,e2,e3", game.White)
	if winner, err := Decided(ctx, p); err == nil || winner != game.Unknown {
		t.Errorf("got %s, %v", winner, err)
	}
	if _, err := Census(ctx, b.board, nil); err == nil {
		t.Error("the census went on")
	}
	if _, err := Sample(ctx, b.board, 5, 1, nil); err == nil {
		t.Error("the sample went on")
	}
}

// Open boards make the search branch, where few empty cells never do. The plain
// search lays every path without a chord for one arm after another.
func TestSplitAgreesWithEveryPath(t *testing.T) {
	var lay func(b *game.Board, black game.Set, tri tripod, i int, path, next, room game.Set) bool
	start := func(b *game.Board, black game.Set, tri tripod, i int) bool {
		for i < len(tri.arms) && b.Side(int(tri.arms[i].side)).Has(tri.last) {
			i++
		}
		return i == len(tri.arms) || lay(b, black, tri, i, game.Set{}, b.Grow(game.SetOf(tri.last)), tri.arms[i].room)
	}
	lay = func(b *game.Board, black game.Set, tri tripod, i int, path, next, room game.Set) bool {
		return slices.ContainsFunc(next.Intersect(room).Cells(), func(c game.Cell) bool {
			longer, rest := path.With(c), tri
			if !b.Side(int(tri.arms[i].side)).Has(c) {
				return lay(b, black, tri, i, longer, b.Grow(game.SetOf(c)), room.Minus(next))
			}
			for j, other := range tri.arms {
				if other.middle != tri.arms[i].middle {
					rest.arms[j].room = other.room.Minus(b.Grow(b.Flood(longer, longer.Union(black))))
				}
			}
			return start(b, black, rest, i+1)
		})
	}
	rng, b := rand.New(rand.NewPCG(9, 9)), board(t, 4)
	for range 6 {
		p := scatter(rng, b.board, 25+rng.IntN(10))
		for tri := range b.tripods(p) {
			if rng.IntN(8) != 0 {
				continue
			}
			s := tripodSearch{board: b.board, black: p.Stones[game.Black], ctx: t.Context(), steps: 1 << 30}
			if got, want := s.armsKeepApart(tri), start(b.board, s.black, tri, 0); got != want {
				t.Fatalf("got %v, want %v\n%s", got, want, p.Diagram(map[game.Cell]rune{tri.last: '*'}))
			}
		}
	}
}
