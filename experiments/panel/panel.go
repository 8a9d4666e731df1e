// Package panel measures a score by the games of several players. A player is a network at one strength, and plays
// both colours. One player follows nearly one line, so its games measure that line, however many they are. The panel
// therefore takes the player as the unit of sampling, and its interval is for the score of a further player.
//
// [Panel.Judge] says whether a contract is fair. docs/fairness.md has the method, and how it was tested.
package panel

import (
	"cmp"
	"context"
	"hash/fnv"
	"iter"
	"strings"

	"unlur/game"
	"unlur/solver/estimate"
)

const (
	// Strengths is the number of strengths at which each network plays. Each has StrengthStep times the playouts of
	// the one before.
	Strengths    = 3
	StrengthStep = 4
	// DefaultPlayouts is the budget for a move at the middle strength.
	DefaultPlayouts = 1000
)

// A Panel is a set of players. The zero value is the built-in one.
type Panel struct {
	// Networks should have been trained independently. Nil means the engine's own Model if it names one, and
	// otherwise [estimate.AllBuiltIn].
	Networks []*estimate.Model
	// Engine has the settings that the players share. Its Playouts are for the middle strength, and zero means
	// [DefaultPlayouts]. Its Games are the most for one position, and zero means [DefaultGames].
	Engine estimate.Config
	// OnGame, if set, is called after each game.
	OnGame func()
}

// DefaultGames returns a number of games that take about half a minute on two cores.
// The moves of a game and the cost of a move both grow with the cells.
func DefaultGames(b *game.Board) int {
	const work, round, fewestRounds, mostRounds = 450_000, 9, 4, 100
	cells := b.Cells().Len()
	return round * min(max(work/(cells*cells), fewestRounds), mostRounds)
}

// Games returns the most games that the panel plays on a position of a board.
func (p Panel) Games(b *game.Board) int { return cmp.Or(p.Engine.Games, DefaultGames(b)) }

// engines returns one for each network, or a single one if random playouts play on b.
func (p Panel) engines(b *game.Board) (engines []estimate.Config) {
	engine, networks := p.Engine, p.Networks
	engine.Playouts = cmp.Or(engine.Playouts, DefaultPlayouts)
	if engine.Engine(b) == estimate.PlayoutEngine || networks == nil && engine.Model != nil {
		return []estimate.Config{engine}
	}
	if networks == nil {
		networks = estimate.AllBuiltIn(b.Kind())
	}
	for _, engine.Model = range networks {
		engines = append(engines, engine)
	}
	return engines
}

// Name returns the names of the networks that play on b, with + between them.
func (p Panel) Name(b *game.Board) string {
	var names []string
	for _, engine := range p.engines(b) {
		names = append(names, engine.Engine(b))
	}
	return strings.Join(names, "+")
}

// Check returns an error if a setting is out of range, or some player cannot play the position.
func (p Panel) Check(position game.Position) error {
	for _, engine := range p.engines(position.Board) {
		if err := engine.Check(position); err != nil {
			return err
		}
	}
	return nil
}

// Playouts returns the budget for a move at each strength, from the one in the middle.
func Playouts(middle int) [Strengths]int {
	return [Strengths]int{max(middle/StrengthStep, 1), middle, min(middle*StrengthStep, estimate.MaxPlayouts)}
}

// playerOf returns who plays a numbered game. The players take turns, in an order that changes both the network and
// the strength from game to game, so that a run which stops early is nearly balanced too.
func playerOf(number, networks int) (network, strength int) {
	network = number % networks
	return network, (number/networks + network) % Strengths
}

// Setup returns that of a numbered game on a position. Different positions get different random choices.
func (p Panel) Setup(position game.Position, number int) estimate.Setup {
	engines, name := p.engines(position.Board), fnv.New64a()
	_, _ = name.Write([]byte(position.String())) // A hash takes any bytes.
	network, strength := playerOf(number, len(engines))
	engine := engines[network]
	engine.Playouts, engine.Seed = Playouts(engine.Playouts)[strength], engine.Seed^name.Sum64()
	return engine.Setup(position, number)
}

// Setups yields those of all the panel's games on a position.
func (p Panel) Setups(position game.Position) iter.Seq[estimate.Setup] {
	return func(yield func(estimate.Setup) bool) {
		for number := 0; number < p.Games(position.Board) && yield(p.Setup(position, number)); number++ {
		}
	}
}

// Play is [estimate.Config.Play], and calls OnGame.
func (p Panel) Play(ctx context.Context, setups iter.Seq[estimate.Setup]) iter.Seq2[estimate.Game, error] {
	return func(yield func(estimate.Game, error) bool) {
		for g, err := range p.Engine.Play(ctx, setups) {
			if err == nil && p.OnGame != nil {
				p.OnGame()
			}
			if !yield(g, err) {
				return
			}
		}
	}
}

// Measure returns Black's score on a position, from all of the panel's games. A position's rotations and reflections
// get the same games. If the timeout passes or ctx ends, it returns the score so far.
func (p Panel) Measure(ctx context.Context, position game.Position) (Score, error) {
	return p.measure(ctx, position, p.Games(position.Board))
}

// firstLook is the number of games after which [Panel.Judge] first looks at the score. It looks again at each doubling.
const firstLook = 45

// Judge is [Panel.Measure], but stops as soon as one colour is clearly the favourite.
func (p Panel) Judge(ctx context.Context, position game.Position) (Score, error) {
	return p.measure(ctx, position, firstLook)
}

func (p Panel) measure(ctx context.Context, position game.Position, look int) (Score, error) {
	if err := p.Check(position); err != nil {
		return Score{}, err
	}
	class, _ := position.Canonical()
	tally := p.NewTally(class.Board)
	for g, err := range p.Play(ctx, p.Setups(class)) {
		if err != nil {
			return Score{}, err
		}
		if tally.Add(g, g.Score(game.Black)); tally.Games() == look {
			if tally.isClear() {
				break
			}
			look *= 2
		}
	}
	return tally.Score(), nil
}
