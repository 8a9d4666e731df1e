// Command positions prints positions for benchmarks, one from each of some fresh games
// of the built-in engine against itself. The targets of mk/bench.mk run it.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strings"

	"unlur/game"
	"unlur/internal/table"
	"unlur/solver/estimate"
)

var (
	kindName = flag.String("game", "unlur", "the game")
	size     = flag.String("size", "5", "the board's size")
	count    = flag.Int("count", 20, "the number of positions")
	seed     = flag.Uint64("seed", 1, "the seed")
	sure     = flag.Float64("sure", 0, "take the position from which the engine rates the winner above this chance")
	least    = flag.Int("least", 0, "without -sure, take a position with at least this many stones")
	most     = flag.Int("most", 0, "and at most this many")
	random   = flag.Bool("random", false,
		"take a random contract of that many stones, or every other time a shorter one with some random moves")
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
	fmt.Println("# go run ./cmd/tools/positions", strings.Join(os.Args[1:], " "))
	out, seen := table.NewWriter(os.Stdout, table.FormatTSV, "black", "white", "to_move"), map[game.Position]bool{}
	for rng := rand.New(rand.NewPCG(*seed, 1<<40)); len(seen) < *count; {
		p, found, err := draw(rng, b)
		if err != nil {
			return err
		}
		if class, _ := p.Canonical(); found && !seen[class] {
			seen[class] = true
			values := table.Values{
				"black": table.Cells(b, p.Stones[game.Black]), "white": table.Cells(b, p.Stones[game.White]),
				"to_move": table.Verbatim(p.ToMove.String()),
			}
			if err := out.Write(table.Row{Board: b, Values: values}); err != nil {
				return err
			}
		}
	}
	return out.Close()
}

// draw returns a position of the kind that the flags ask for, if this try finds one.
func draw(rng *rand.Rand, b *game.Board) (p game.Position, found bool, err error) {
	stones := *least + rng.IntN(*most-*least+1)
	if *random {
		p, found = randomPosition(rng, b, stones)
		return p, found, nil
	}
	turns, err := estimate.BuiltIn(b.Kind()).SampleGame(rng, b, evaluations, drawnMoves)
	if err != nil {
		return p, false, err
	}
	if *sure > 0 {
		p, found = firstSure(turns)
		return p, found, nil
	}
	for _, t := range turns {
		if b.Cells().Len()-t.Position.Empty().Len() == stones {
			return t.Position, true, nil
		}
	}
	return b.Start(), false, nil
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

// firstSure returns the position from which the winner's chance stays above -sure.
// A game that was never in doubt has none.
func firstSure(turns []estimate.Turn) (game.Position, bool) {
	blackWon := turns[len(turns)-1].BlackChance > 0.5
	isSure := func(t estimate.Turn) bool {
		return blackWon && t.BlackChance > *sure || !blackWon && t.BlackChance < 1-*sure
	}
	first := len(turns) - 1
	for first > 0 && isSure(turns[first-1]) {
		first--
	}
	return turns[first].Position, first > drawnMoves
}
