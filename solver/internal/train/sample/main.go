// Command sample prints positions for benchmarks, one from each of some fresh games
// of the built-in engine against itself. The targets of mk/bench.mk run it.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strings"

	"unlur/game"
	"unlur/internal/table"
	"unlur/solver/internal/builtin"
	"unlur/solver/internal/mcts"
	"unlur/solver/internal/selfplay"
)

var (
	kindName = flag.String("game", "unlur", "the game")
	size     = flag.String("size", "5", "the board's size")
	count    = flag.Int("count", 20, "the number of positions")
	seed     = flag.Uint64("seed", 1, "the seed")
	sure     = flag.Float64("sure", 0, "take the position from which the engine rates the winner above this chance")
	least    = flag.Int("least", 0, "without -sure, take a position with at least this many stones")
	most     = flag.Int("most", 0, "and at most this many")
	random   = flag.Bool("random", false, "take a random contract of that many stones, or every other time a shorter one with some random moves")
)

const (
	evaluations = 200
	// This many moves are drawn among the good ones, so that the games differ.
	drawnMoves = 8
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	kind, err := game.ParseKind(*kindName)
	if err != nil {
		return err
	}
	b, err := game.NewBoard(kind, *size, game.Standard)
	if err != nil {
		return err
	}
	if *sure == 0 && (*least < 1 || *most < *least || *most > b.Cells().Len()/2) {
		return errors.New("give -sure, or -least and -most, up to half of the cells")
	}
	fmt.Println("# go run ./solver/internal/train/sample", strings.Join(os.Args[1:], " "))
	out, seen := table.NewWriter(os.Stdout, table.FormatTSV, "black", "white", "to_move"), map[game.Position]bool{}
	for rng := rand.New(rand.NewPCG(*seed, 1<<40)); len(seen) < *count; {
		p, found := draw(rng, b)
		if class, _ := p.Canonical(); found && !seen[class] {
			seen[class] = true
			values := table.Values{"black": table.Cells(b, p.Stones[game.Black]), "white": table.Cells(b, p.Stones[game.White]), "to_move": table.Verbatim(p.ToMove.String())}
			err = cmp.Or(err, out.Write(table.Row{Board: b, Values: values}))
		}
	}
	return cmp.Or(err, out.Close())
}

func draw(rng *rand.Rand, b *game.Board) (game.Position, bool) {
	stones := *least + rng.IntN(*most-*least+1)
	if *random {
		return randomPosition(rng, b, stones)
	}
	turns := play(rng, b)
	if *sure > 0 {
		return turns.firstSure()
	}
	for _, t := range turns {
		if t.position.Stones[game.Black].Len()+t.position.Stones[game.White].Len() == stones {
			return t.position, true
		}
	}
	return game.Position{Board: b}, false
}

func randomPosition(rng *rand.Rand, b *game.Board, stones int) (game.Position, bool) {
	pick := func(cells game.Set) game.Cell { return cells.Cells()[rng.IntN(cells.Len())] }
	p, moves := b.Start(), 0
	if rng.IntN(2) == 0 {
		stones, moves = stones-2, 3+rng.IntN(4)
	}
	for range min(stones, b.ContractCells().Len()) {
		p.Stones[game.Black] = p.Stones[game.Black].With(pick(b.ContractCells().Intersect(p.Empty())))
	}
	for ; moves > 0 && !p.Ending().Over(); moves-- {
		p = p.Play(pick(p.Empty()))
	}
	return p, !p.Ending().Over()
}

// A turn is a position, with Black's chance in the engine's opinion.
type turn struct {
	position  game.Position
	blackWins float64
}

type turns []turn

// play returns a game, up to the position whose winner the search has proved.
func play(rng *rand.Rand, b *game.Board) (all turns) {
	model := builtin.Player(b.Kind())
	p := selfplay.Start(rng, model, b)
	for s := mcts.New(p, mcts.Config{Evaluator: model, Seed: rng.Uint64()}); ; s.SetRoot(p) {
		s.Run(evaluations)
		t, move := turn{p, s.Chance()}, s.Best().Cell
		if p.ToMove == game.White {
			t.blackWins = 1 - t.blackWins
		}
		all = append(all, t)
		if s.Winner() != game.Unknown {
			return all
		}
		if len(all) <= drawnMoves {
			drawn, _ := s.Sample(evaluations)
			move = drawn.Cell
		}
		p = p.Play(move)
	}
}

// firstSure returns the position from which the winner's chance stays above -sure. A game that was never in doubt has none.
func (all turns) firstSure() (game.Position, bool) {
	blackWon := all[len(all)-1].blackWins > 0.5
	isSure := func(t turn) bool { return blackWon && t.blackWins > *sure || !blackWon && t.blackWins < 1-*sure }
	first := len(all) - 1
	for first > 0 && isSure(all[first-1]) {
		first--
	}
	return all[first].position, first > drawnMoves
}
