package batch

import (
	"context"
	"errors"
	"strings"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/estimate"
)

func selfPlayOn(t *testing.T, opts Options, p game.Position, config estimate.Config) (e estimate.Estimate, err error) {
	err = WithCluster(t.Context(), opts, func(ctx context.Context, c *Cluster) error {
		config.Host = c
		e, err = estimate.SelfPlay(ctx, p, config)
		return err
	})
	return e, err
}

func TestWorkersPlayTheGamesThatOneProcessWould(t *testing.T) {
	t.Parallel()
	address, p := serve(t, "jetstream {}"), gametest.Contract(t, 4, "b2")
	one := inBackground(t, realWorker(t), mustConnect(t, address))
	other := inBackground(t, realWorker(t), mustConnect(t, address))
	config := estimate.Config{Games: 40, Playouts: 20, Endgame: 8, Solver: newSolver(t)}
	got, err := selfPlayOn(t, onServer(address), p, config)
	want, failed := estimate.SelfPlay(t.Context(), p, config)
	must(t, errors.Join(err, failed, one(), other()))
	if got != want || got.Games != 40 {
		t.Errorf("the workers give %+v, and one process %+v", got, want)
	}
}

func TestAWorkerThatLacksTheNetworkSaysSo(t *testing.T) {
	setup := estimate.Config{}.Setup(gametest.Contract(t, 4, "b2"), 0).Encode()
	_, err := realWorker(t).play(t.Context(), []byte(strings.Replace(string(setup), "network-", "network-0", 1)))
	if err == nil || !strings.Contains(err.Error(), "is not built in and was not given") {
		t.Errorf("got %v", err)
	}
}
