// Command forecast reads the output of `unlur atlas`, and estimates what it would cost to prove
// the opening by the atlas's strategy. The targets of mk/side5.mk run it.
package main

import (
	"errors"
	"flag"
	"log"
	"math/rand/v2"
	"os"
	"strconv"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/solver/estimate/forecast"
)

var (
	side  = flag.Int("size", 5, "the side of the atlas's board")
	paths = flag.Int("paths", 4000, "the paths to follow")
	known = flag.String("known", "", "a table of `unlur contracts --verify`, whose nodes to print beside the estimate")
	seed  = flag.Uint64("seed", 1, "the seed")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	b, err := game.NewUnlur(*side, game.Standard)
	if err != nil {
		return err
	}
	plan, winner, err := readPlan(b)
	if err != nil {
		return err
	}
	required, err := plan.Required(b, winner)
	if err != nil {
		return err
	}
	prober, err := forecast.NewProber(b, rand.New(rand.NewPCG(*seed, 0)))
	if err != nil {
		return err
	}
	cost := prober.Cost(required, *paths)
	values := table.Values{
		"winner_seat": table.Int(int(winner)), "contracts": table.Int(len(required)),
		"paths": table.Int(*paths), "lost": table.Int(cost.Lost),
		"basis": table.Basis(basis.Estimated), "nodes": table.Float(cost.Nodes, 0),
		"measured": table.Null(), "misjudged": table.Null(),
	}
	if *known != "" {
		if err := addMeasured(values, b, required); err != nil {
			return err
		}
	}
	out := table.NewWriter(os.Stdout, table.FormatTSV,
		"winner_seat", "contracts", "paths", "lost", "basis", "nodes", "measured", "misjudged")
	return errors.Join(out.Write(table.Row{Board: b, Values: values}), out.Close(), prober.Close())
}

// readPlan also returns the seat that the atlas favours.
func readPlan(b *game.Board) (plan forecast.Plan, winner game.Seat, err error) {
	plan, winner = forecast.Plan{}, game.FirstSeat
	columns := table.Columns{Required: []string{"contract", "advice", "chance"}}
	err = table.ReadEach(os.Stdin, columns, func(field table.Fields) error {
		p, err := b.ParsePosition(field("contract"), "", game.White)
		if err != nil {
			return err
		}
		if p == b.Start() {
			chance, err := strconv.ParseFloat(field("chance"), 64)
			if err != nil {
				return errors.New("the advice for the empty board leads out of the atlas: give it more stones")
			}
			if chance < 0.5 {
				winner = winner.Other()
			}
		}
		move, err := b.ParseMove(field("advice"))
		if err != nil { // some stone that leads out of the atlas
			move = game.NoMove
		}
		class, _ := p.Canonical()
		plan[class] = forecast.Step{Contract: p, Move: move}
		return nil
	})
	return plan, winner, err
}

// addMeasured adds the nodes that the required proofs took, each alone, and how many of them the other colour wins.
func addMeasured(values table.Values, b *game.Board, required []forecast.Requirement) error {
	expected := map[game.Position]game.Colour{}
	for _, r := range required {
		class, _ := r.Contract.Canonical()
		expected[class] = r.Winner
	}
	file, err := os.Open(*known)
	if err != nil {
		return err
	}
	defer file.Close()
	var measured, misjudged int
	columns := table.Columns{Required: []string{"contract", "winner", "nodes"}}
	err = table.ReadEach(file, columns, func(field table.Fields) error {
		p, err := b.ParsePosition(field("contract"), "", game.White)
		if err != nil {
			return err
		}
		class, _ := p.Canonical()
		winner, needed := expected[class]
		if !needed || field("winner") == game.Unknown.String() {
			return nil
		}
		delete(expected, class)
		if field("winner") != winner.String() {
			misjudged++
		}
		nodes, err := strconv.Atoi(field("nodes"))
		measured += nodes
		return err
	})
	if err == nil && len(expected) > 0 {
		err = errors.New(*known + " lacks some contracts of the strategy")
	}
	values["measured"], values["misjudged"] = table.Int(measured), table.Int(misjudged)
	return err
}
