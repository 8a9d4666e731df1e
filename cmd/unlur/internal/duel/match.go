package duel

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"unlur/cmd/unlur/internal/peer"
	"unlur/game"
	"unlur/internal/table"
)

// An engine is one side of a match.
type engine struct {
	peer.Program
	name  string
	moves int
	// milliseconds is its processor time for a move, its start included, once it has quit.
	milliseconds table.Value
}

// A match is two engines, and the games that they have finished.
type match struct {
	engines [2]engine
	timeout time.Duration
	// sameRules vouches for the rules of an engine that cannot be told them.
	sameRules bool
	results   results
}

func (m *match) start(ctx context.Context, b *game.Board) error {
	for i := range m.engines {
		e := &m.engines[i]
		if _, err := e.Start(); err != nil {
			return err
		}
		name, err := e.Command(ctx, peer.Patience, "name")
		if err != nil && !errors.Is(err, peer.ErrRefused) {
			return err
		}
		e.name = name
		told, err := e.SetBoard(ctx, b)
		if err != nil {
			return err
		}
		if !told && !m.sameRules && !b.Goals().AreStandard() {
			return fmt.Errorf("the %s %s may play other rules than %s, and lacks the command unlur-board "+
				"that sets them: give --same-rules if it does play them", e.Role, e.Path, b.Rules())
		}
	}
	return nil
}

func (m *match) stop() {
	for i := range m.engines {
		e := &m.engines[i]
		e.milliseconds = table.Null()
		if used, known := e.Quit(); known && e.moves > 0 {
			e.milliseconds = table.Float(1000*used.Seconds()/float64(e.moves), 1)
		}
	}
}

// play plays one game, in which the first engine has the given colour.
func (m *match) play(ctx context.Context, start game.Position, first game.Colour) error {
	var players [2]*engine
	players[first], players[first.Other()] = &m.engines[0], &m.engines[1]
	for _, e := range players {
		if err := e.SetUp(ctx, start); err != nil {
			return err
		}
	}
	p, outcome := start, game.Unknown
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
	m.results = append(m.results, result{start: start, end: p, first: first, outcome: outcome})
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
