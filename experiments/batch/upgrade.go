package batch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/table"
	"unlur/solver/split"
)

// readOldAnswers takes in the answers to whole positions that a queue of formats 1 to 3 holds in a stream of their own.
// That stream stays as it is until the batch ends.
func (c *coordinator) readOldAnswers(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	stream, err := c.openStream(ctx, c.stream(oldAnswersStream))
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return nil
	}
	if err != nil {
		return err
	}
	reader, err := readStream(ctx, stream, 1)
	for err == nil && !reader.caughtUp() {
		select {
		case <-ctx.Done():
			err = ctx.Err()
		case err = <-reader.failed:
		case m := <-reader.messages:
			reader.took(m)
			if r, worker, err := decodeOldAnswer(m.Data()); err != nil {
				logf(c.Log, "ignored an answer: %v", err)
			} else if err := c.list.apply(r, worker); err != nil {
				return runError{err}
			}
		}
	}
	return err
}

func decodeOldAnswer(data []byte) (r split.RootResult, worker string, err error) {
	var m struct {
		Format                                  int
		Game, Size, Rules, Black, White, Winner string
		Worker, Source                          string
		Nodes                                   uint64

		ToMove   string        `json:"to_move"`
		Budget   time.Duration `json:"budget_ns"`
		BestMove string        `json:"best_move"`
	}
	if err := json.Unmarshal(data, &m); err != nil {
		return r, "", err
	}
	if m.Format != 1 && m.Format != 2 { // Format 2 has a source. Format 3 added only tasks.
		return r, "", fmt.Errorf("no answer has format %d", m.Format)
	}
	b, err := table.ParseBoard(m.Game, m.Size, m.Rules)
	if err != nil {
		return r, "", err
	}
	toMove, colourErr := game.ParseColour(m.ToMove)
	p, positionErr := b.ParsePosition(m.Black, m.White, toMove)
	winner, winnerErr := game.ParseOutcome(m.Winner)
	move, moveErr := b.ParseCells(m.BestMove)
	if err := errors.Join(colourErr, positionErr, winnerErr, moveErr); err != nil {
		return r, "", err
	}
	r = split.RootResult{Position: p, Time: m.Budget, Winner: winner, Move: move.First(), Nodes: m.Nodes}
	r.Basis = basis.ProvedIf(winner != game.Unknown).ImportedIf(m.Source != "")
	return r, m.Worker, r.Validate()
}
