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

// Quit ends an engine. It returns the processor time of the engine's process and its children,
// which is not known if they had to be killed.
func (p *Program) Quit() (cpuTime time.Duration, known bool) {
	if p.process != nil && p.process.busy {
		// The comment stops a search in the engines that know it, and others skip it.
		return p.end("# interrupt\nquit")
	}
	return p.end("quit")
}

// withoutPie returns a board with the same goals on which an engine takes any stones as a position of the game proper.
func withoutPie(b *game.Board) *game.Board {
	if start := game.NewGame(b); start.StonesToLay() > 0 {
		b, _ = game.NewBoard(game.Unlur, b.Size(), b.Rules().WithContract(1)) // Every side has room for that.
	}
	return b
}

// SetBoard tells an engine the board's size, and the game and the rules too if it knows
// the command unlur-board. It reports whether it does.
func (p *Program) SetBoard(ctx context.Context, b *game.Board) (toldRules bool, err error) {
	b = withoutPie(b)
	known, err := p.Command(ctx, Patience, "known_command unlur-board")
	if err != nil && !errors.Is(err, ErrRefused) {
		return false, err
	}
	command := "boardsize " + strings.ReplaceAll(b.Size(), "x", " ")
	if known == "true" {
		command = fmt.Sprintf("unlur-board %s %s %s", b.Kind(), b.Size(), b.Rules())
	}
	_, err = p.Command(ctx, Patience, command)
	return known == "true", err
}

// SetUp gives an engine the stones of a position. In Unlur, Black's stones off the border
// come first as the contract, and the others after the pass that ends it.
func (p *Program) SetUp(ctx context.Context, position game.Position) error {
	b, black := withoutPie(position.Board), position.Stones[game.Black]
	commands := []string{"clear_board"}
	play := func(c game.Colour, stones game.Set) {
		for _, name := range b.Names(stones) {
			commands = append(commands, fmt.Sprintf("play %s %s", c, name))
		}
	}
	if b.HasContract() {
		contract := black.Intersect(b.Interior()).Intersect(b.ContractCells())
		play(game.Black, contract)
		commands, black = append(commands, "play black pass"), black.Minus(contract)
	}
	play(game.Black, black)
	play(game.White, position.Stones[game.White])
	for _, command := range commands {
		if _, err := p.Command(ctx, Patience, command); err != nil {
			return err
		}
	}
	return nil
}
