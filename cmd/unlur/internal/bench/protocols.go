package bench

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"unlur/cmd/unlur/internal/peer"
	"unlur/game"
)

// A program is another solver.
type program struct {
	peer.Program
	timeout time.Duration // for a position; zero means no limit
}

// forget ends the process, since nothing else is sure to empty its table.
func (p *program) forget() { p.Stop() }

// A gtpPeer is a Hex engine with Benzene's solving commands.
type gtpPeer struct{ *program }

func (g gtpPeer) forget() { g.Quit() }

// solve times dfpn-solve-state alone, and not the set-up.
func (g gtpPeer) solve(ctx context.Context, p game.Position) (answer, error) {
	if err := g.setUp(ctx, p); err != nil {
		return answer{}, err
	}
	question, began := "dfpn-solve-state "+p.ToMove.String(), time.Now()
	reply, err := g.Command(ctx, g.timeout, question)
	a := answer{elapsed: time.Since(began)}
	switch {
	case errors.Is(err, peer.ErrTimeUp) || strings.EqualFold(reply, "empty") || strings.EqualFold(reply, "unknown"):
		return a, nil
	case err != nil:
		return a, err
	}
	winner, err := game.ParseColour(reply)
	if err != nil {
		return a, g.Failed(question, fmt.Errorf("%.60q is not a winner", reply))
	}
	a.winner = winner.Wins()
	return a, nil
}

func (g gtpPeer) setUp(ctx context.Context, p game.Position) error {
	started, err := g.Start()
	if err != nil {
		return err
	}
	if started {
		// An engine that has no such parameter is taken to use one thread.
		_, err := g.Command(ctx, peer.Patience, "param_dfpn threads 1")
		if err != nil && !errors.Is(err, peer.ErrRefused) {
			return err
		}
		if _, err := g.SetBoard(ctx, p.Board); err != nil {
			return err
		}
	}
	return g.SetUp(ctx, p)
}

// A baseline reads lines of Black's cells, White's cells, and b or w. To each it
// answers with those three fields, the winner, a list of moves, nodes and seconds.
type baseline struct{ *program }

// solve takes the program's own time, which leaves out its start-up.
func (b baseline) solve(ctx context.Context, p game.Position) (answer, error) {
	if _, err := b.Start(); err != nil {
		return answer{}, err
	}
	question := fmt.Sprintf("%s %s %.1s",
		p.Board.FormatCells(p.Stones[game.Black]), p.Board.FormatCells(p.Stones[game.White]), p.ToMove)
	ctx, cancel := peer.Within(ctx, b.timeout)
	defer cancel()
	reply, err := b.Ask(ctx, question)
	if errors.Is(err, peer.ErrTimeUp) {
		return answer{elapsed: b.timeout}, nil
	}
	if err != nil {
		return answer{}, b.Failed(question, err)
	}
	a, ok := parseBaseline(question, strings.Fields(reply))
	if !ok {
		return a, b.Failed(question,
			fmt.Errorf("%.100q is not that position with a winner, moves, nodes and seconds", reply))
	}
	return a, nil
}

func parseBaseline(question string, fields []string) (answer, bool) {
	if len(fields) != 7 || strings.Join(fields[:3], " ") != question {
		return answer{}, false
	}
	winner, winnerErr := game.ParseOutcome(fields[3])
	nodes, nodesErr := strconv.ParseUint(fields[5], 10, 64)
	elapsed, timeErr := time.ParseDuration(fields[6] + "s")
	return answer{winner, nodes, elapsed}, errors.Join(winnerErr, nodesErr, timeErr) == nil && elapsed >= 0
}
