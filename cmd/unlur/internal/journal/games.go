package journal

import (
	"context"

	"unlur/solver/estimate"
)

// Keeping returns a host that answers from the journal, and otherwise writes down the game that the given host plays.
// A setup always gives the same game, so a run goes on by starting again.
func (j *Journal) Keeping(host estimate.Host) estimate.Host { return keeper{host, j} }

type keeper struct {
	estimate.Host
	journal *Journal
}

func (k keeper) Play(ctx context.Context, s estimate.Setup) (estimate.Game, error) {
	j, key := k.journal, s.Hash()
	j.mu.Lock()
	kept := j.games[key]
	j.mu.Unlock()
	if g, err := s.DecodeGame([]byte(kept)); err == nil {
		return g, nil
	}
	g, err := k.Host.Play(ctx, s)
	if err == nil {
		j.mu.Lock()
		defer j.mu.Unlock()
		j.games[key] = string(g.Encode())
		j.write(sealed(gameKind, key, j.games[key]))
	}
	return g, err
}

// Games returns the number of games in the journal.
func (j *Journal) Games() int {
	j.mu.Lock()
	defer j.mu.Unlock()
	return len(j.games)
}
