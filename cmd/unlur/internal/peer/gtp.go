package peer

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"unlur/game"
)

// ErrRefused marks a response of GTP that starts with a question mark.
var ErrRefused = errors.New("it refused")

// Command sends a command of GTP. It returns the first line of a response, and reads on to the empty line that ends it.
func (p *Program) Command(ctx context.Context, limit time.Duration, question string) (string, error) {
	ctx, cancel := Within(ctx, limit)
	defer cancel()
	first, err := p.Ask(ctx, question)
	if err == nil && first[0] != '=' && first[0] != '?' {
		err = fmt.Errorf("%.60q is not a GTP response", first)
	}
	for line := first; line != "" && err == nil; {
		line, err = p.next(ctx)
	}
	if err == nil && first[0] == '?' {
		err = fmt.Errorf("%w: %.200q", ErrRefused, strings.TrimSpace(first[1:]))
	}
	if err != nil {
		return "", p.Failed(question, err)
	}
	return strings.TrimSpace(first[1:]), nil
}

// SetBoard tells an engine the board's size.
func (p *Program) SetBoard(ctx context.Context, b *game.Board) error {
	_, err := p.Command(ctx, Patience, "boardsize "+strings.ReplaceAll(b.Size(), "x", " "))
	return err
}

// SetUp gives an engine the stones of a position. In Unlur Black's are the contract, which a pass ends.
func (p *Program) SetUp(ctx context.Context, position game.Position) error {
	commands := []string{"clear_board"}
	for c := game.Black; c <= game.White; c++ {
		for _, name := range position.Board.Names(position.Stones[c]) {
			commands = append(commands, fmt.Sprintf("play %s %s", c, name))
		}
		if c == game.Black && position.Board.HasContract() {
			commands = append(commands, "play black pass")
		}
	}
	for _, command := range commands {
		if _, err := p.Command(ctx, Patience, command); err != nil {
			return err
		}
	}
	return nil
}
