package duel

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"unlur/cmd/unlur/internal/peer"
	"unlur/game"
)

// An engine is one side of a match.
type engine struct {
	peer.Program
	name  string
	moves int
}

// millisecondsAMove is the engine's processor time, its start included, once it has stopped.
func (e *engine) millisecondsAMove() float64 {
	return float64(e.CPUTime) / float64(time.Millisecond) / float64(e.moves)
}

// A match counts the first engine's results.
type match struct {
	engines      [2]engine
	timeout      time.Duration
	games, draws int
	wins         [2]int // by the colour that it held
	endings      map[game.Position]bool
}

func (m *match) start(ctx context.Context, b *game.Board) error {
	m.endings = map[game.Position]bool{}
	for i := range m.engines {
		e := &m.engines[i]
		if _, err := e.Start(ctx); err != nil {
			return err
		}
		name, err := e.Command(ctx, peer.Patience, "name")
		if err != nil && !errors.Is(err, peer.ErrRefused) {
			return err
		}
		e.name = name
		if err := e.SetBoard(ctx, b); err != nil {
			return err
		}
	}
	return nil
}

func (m *match) stop() {
	for i := range m.engines {
		m.engines[i].Stop()
	}
}

// play plays one game, in which the first engine has the given colour.
func (m *match) play(ctx context.Context, p game.Position, first game.Colour) error {
	var players [2]*engine
	players[first], players[first.Other()] = &m.engines[0], &m.engines[1]
	for _, e := range players {
		if err := e.SetUp(ctx, p); err != nil {
			return err
		}
	}
	outcome := game.Unknown
	for outcome == game.Unknown {
		c, err := m.move(ctx, players[p.ToMove], players[p.ToMove.Other()], p)
		if err != nil {
			return err
		}
		if c == game.NoCell {
			outcome = p.ToMove.Other().Wins()
			break
		}
		p = p.Play(c)
		outcome = p.Ending().Outcome
	}
	m.games++
	m.endings[p] = true
	switch outcome {
	case first.Wins():
		m.wins[first]++
	case game.Draw:
		m.draws++
	default:
	}
	return nil
}

// move asks the mover for its move and tells the other engine. It returns [game.NoCell] for a resignation.
func (m *match) move(ctx context.Context, mover, other *engine, p game.Position) (game.Cell, error) {
	question := "genmove " + p.ToMove.String()
	answer, err := mover.Command(ctx, m.timeout, question)
	mover.moves++
	if err != nil || strings.EqualFold(answer, "resign") {
		return game.NoCell, err
	}
	c, err := p.Board.ParseCell(answer)
	if err != nil || !p.Empty().Has(c) {
		return game.NoCell, mover.Failed(question, fmt.Errorf("%.40q is not an empty cell", answer))
	}
	_, err = other.Command(ctx, peer.Patience, fmt.Sprintf("play %s %s", p.ToMove, p.Board.Name(c)))
	return c, err
}
