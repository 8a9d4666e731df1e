package estimate

import (
	"cmp"
	"context"

	"unlur/game"
	"unlur/game/basis"
)

// An Estimate is Black's score when the engine plays both colours. It is a measurement of that engine
// at that strength: a stronger or different player may fare otherwise.
type Estimate struct {
	// BlackWins is Black's share of the games, with a draw as half, and Low and High
	// are its 95% Wilson interval. Without games or a proof they are 0.5, 0 and 1.
	BlackWins, Low, High float64
	// Games is the number of games finished. Black, White and Draws add up to it.
	Games, Black, White, Draws int
	// Proved is the winner if the position itself is over, or an endgame that the
	// solver decided. Then no games are played, and the three shares are all Black's score.
	Proved game.Outcome
	// Playouts for each move, and the empty cells at which the solver took over
	// (0 for never), are the strength that was used.
	Playouts, Endgame int
	// Distinct is the number of different games. Each has its own seed, so a repeated one still counts.
	Distinct int
	// Engine is as [Config.Engine] names it. It is blank if the winner is proved.
	Engine string
	// Basis is exact if the winner is proved, and unknown without a proof or a game.
	// It is imported if the solver has used an imported result.
	Basis basis.Basis
}

func (e *Estimate) count(g Game) {
	switch g.Winner {
	case game.BlackWins:
		e.Black++
	case game.WhiteWins:
		e.White++
	default:
		e.Draws++
	}
	e.Games++
	e.Basis = g.Basis.Inherit(e.Basis)
	points := float64(e.Black) + float64(e.Draws)/2
	e.BlackWins = points / float64(e.Games)
	e.Low, e.High = Wilson(points, e.Games)
}

// Exact returns the estimate of a position whose winner is proved. For [game.Unknown] it claims nothing.
func Exact(winner game.Outcome) Estimate {
	if winner == game.Unknown {
		return Estimate{}
	}
	score := scoreOf(winner, game.Black)
	return Estimate{BlackWins: score, Low: score, High: score, Proved: winner, Basis: basis.Proved}
}

// Exact returns what [SelfPlay] would, with this strength, for a position whose winner is known.
func (c Config) Exact(p game.Position, winner game.Outcome, b basis.Basis) Estimate {
	e := Exact(winner)
	e.Playouts, e.Endgame, e.Basis = cmp.Or(c.Playouts, DefaultGamePlayouts), c.endgame(p.Board), e.Basis.Join(b)
	return e
}

// SelfPlay estimates Black's chance from games of the engine against itself. When the timeout
// passes or ctx ends it returns, without an error, what a run of fewer games would have.
func SelfPlay(ctx context.Context, p game.Position, config Config) (Estimate, error) {
	if err := config.Check(p); err != nil {
		return Estimate{}, err
	}
	ctx, cancel := config.withTimeout(ctx)
	defer cancel()
	config.Playouts = cmp.Or(config.Playouts, DefaultGamePlayouts)
	if end := p.Ending(); end.Over() {
		return config.Exact(p, end.Outcome, basis.Proved), nil
	}
	winner, err := config.solveEndgame(ctx, p)
	if err != nil {
		return Estimate{}, err
	}
	if winner != game.Unknown {
		return config.Exact(p, winner, config.basisOf(winner, false)), nil
	}

	e := Estimate{BlackWins: 0.5, High: 1, Playouts: config.Playouts, Endgame: config.endgame(p.Board)}
	e.Engine, e.Basis = config.Engine(p.Board), config.basisOf(game.Unknown, false)
	setups := func(yield func(Setup) bool) {
		for i := 0; i < cmp.Or(config.Games, DefaultGames) && yield(config.Setup(p, i)); i++ {
		}
	}
	seen := map[game.Position]bool{}
	for g, err := range config.Play(ctx, setups) {
		if err != nil {
			return e, err
		}
		if len(seen) < maxRemembered {
			seen[g.Last()] = true
			e.Distinct = len(seen)
		}
		e.count(g)
		if config.OnGame != nil {
			config.OnGame(e)
		}
	}
	return e, nil
}

// maxRemembered bounds the memory for telling games apart, and so [Estimate.Distinct].
const maxRemembered = 100_000
