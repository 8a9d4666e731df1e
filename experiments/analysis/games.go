package analysis

import (
	"context"
	"fmt"
	"sync"

	"unlur/experiments/internal/recorded"
	"unlur/experiments/panel"
	"unlur/game"
	"unlur/game/basis"
	"unlur/results"
	"unlur/solver/estimate"
)

// Judge returns Black's score on a contract: by the existing proofs, or else in the
// panel's recorded games, or else in new ones until the verdict is clear.
func (a *Analyst) Judge(ctx context.Context, contract game.Position, players panel.Panel) (panel.Score, error) {
	if err := players.Check(contract); err != nil {
		return panel.Score{}, err
	}
	if v := a.LookUp(contract); v.IsKnown() {
		return panel.Exact(estimate.Exact(v.Winner).BlackWins, v.Basis), nil
	}
	if games := a.recordedGames(contract, players); games.Recorded {
		return games, nil
	}
	return players.Judge(ctx, contract)
}

// A Value is how a position stands: its winner, or else Black's score in games.
type Value struct {
	estimate.Estimate
	// ByPanel is set if the interval is a [panel.Score]'s, and Recorded if its games come with the program.
	ByPanel, Recorded bool
}

func valueOf(s panel.Score) Value {
	black := int(s.Players.Total().Points) - s.Draws/2
	return Value{ByPanel: true, Recorded: s.Recorded, Estimate: estimate.Estimate{
		BlackWins: s.Mean, Low: s.Low, High: s.High, Playouts: s.Playouts, Engine: s.Engine, Basis: s.Basis,
		Games: s.Games, Black: black, White: s.Games - black - s.Draws, Draws: s.Draws,
	}}
}

// SelfPlay returns the winner of a position, if the rules, the existing proofs or the engine's endgame solver give one.
// Otherwise it returns the recorded games on the position, or else those of one engine against itself.
func (a *Analyst) SelfPlay(ctx context.Context, p game.Position, engine estimate.Config) (Value, error) {
	if err := p.Validate(); err != nil {
		return Value{}, err
	}
	if v := a.LookUp(p); v.IsKnown() {
		return Value{Estimate: engine.Exact(p, v.Winner, v.Basis)}, nil
	}
	if games := a.recordedGames(p, panel.Panel{Engine: engine}); games.Recorded {
		return valueOf(games), nil
	}
	games, err := estimate.SelfPlay(ctx, p, engine)
	return Value{Estimate: games}, err
}

// Value is [Analyst.SelfPlay], except that the engine's panel judges a contract.
func (a *Analyst) Value(ctx context.Context, p game.Position, engine estimate.Config) (Value, error) {
	if p.Validate() != nil || !isContract(p) || a.LookUp(p).IsKnown() {
		return a.SelfPlay(ctx, p, engine)
	}
	score, err := a.Judge(ctx, p, panel.Panel{Engine: engine})
	return valueOf(score), err
}

func (a *Analyst) recordedGames(p game.Position, players panel.Panel) panel.Score {
	if !a.FreshGames {
		if games := Played(p); games.Recorded && games.Engine == players.Name(p.Board) {
			return games
		}
	}
	return panel.Score{}
}

// Played returns the built-in panel's games on a contract, if they come with the program.
func Played(p game.Position) panel.Score {
	if !p.Board.HasContract() || !p.Stones[game.White].IsEmpty() {
		return panel.Score{}
	}
	return PlayedOn(p.Board)[classOf(p)]
}

// PlayedOn returns all the games of [Played] on a board, by canonical contract. Callers must not change the map.
func PlayedOn(b *game.Board) map[game.Position]panel.Score { return builtInGames()[b] }

var builtInGames = sync.OnceValue(func() map[*game.Board]map[game.Position]panel.Score {
	finalists, err := recorded.Finalists(results.Fairest())
	if err != nil {
		panic(fmt.Sprintf("the built-in games are broken: %v", err))
	}
	played := map[*game.Board]map[game.Position]panel.Score{}
	for _, f := range finalists {
		b := f.Position.Board
		if played[b] == nil {
			played[b] = map[game.Position]panel.Score{}
		}
		played[b][f.Position] = f.Score
	}
	return played
})

// optionOf returns Black's score in some games as the value of a pass.
func optionOf(games panel.Score) estimate.Option {
	if games.Games == 0 {
		return estimate.Option{}
	}
	return estimate.Option{Chance: games.Mean, Low: games.Low, High: games.High, Games: games.Games, Basis: games.Basis}
}

// predicted returns the score that the built-in atlas has for a contract, if that engine made it.
func predicted(p game.Position, engine estimate.Config) estimate.Option {
	b := p.Board
	fit, found := estimate.FitOf(b, engine.Engine(b))
	if !found {
		return estimate.Option{}
	}
	read := func() map[game.Set]recorded.Rating { return ratingsOf(b) }
	load, _ := builtInRatings.LoadOrStore(b, sync.OnceValue(read))
	rating := load.(func() map[game.Set]recorded.Rating)()[classOf(p).Stones[game.Black]]
	if rating.Engine != engine.Engine(b) {
		return estimate.Option{}
	}
	score := fit.Predict(rating.Chance)
	return estimate.Option{Chance: score.Score, Low: score.Low, High: score.High, Basis: basis.Estimated}
}

var builtInRatings sync.Map // a func() map[game.Set]recorded.Rating for each *game.Board

func ratingsOf(b *game.Board) map[game.Set]recorded.Rating {
	list, err := recorded.Ratings(results.Estimates(), b)
	if err != nil {
		panic(fmt.Sprintf("the built-in atlas is broken: %v", err))
	}
	ratings := make(map[game.Set]recorded.Rating, len(list))
	for _, r := range list {
		ratings[r.Stones] = r
	}
	return ratings
}
