package estimate

import (
	"math/rand/v2"
	"testing"
	"time"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
)

func TestAGuideRecordsItsRunAfterThePlayers(t *testing.T) {
	player := BuiltIn(game.Hex)
	config := GuideConfig{
		Boards: []*game.Board{gametest.Hex(t, 5, 5)}, Player: player,
		Blocks: 1, Nodes: 50, Rate: 0.002, Time: 50 * time.Millisecond, Command: "a test",
	}
	var last GuideCheckpoint
	keep := func(c GuideCheckpoint) error {
		last = c
		return nil
	}
	if err := TrainGuide(t.Context(), player, config, keep); err != nil {
		t.Fatal(err)
	}
	net, before := last.Model.net, len(player.net.Runs)
	if net.Shape.Blocks != 1 || len(net.Runs) != before+1 || net.Runs[before].Command != config.Command {
		t.Errorf("the guide's header is %+v", net.Header)
	}
	if err := TrainGuide(t.Context(), BuiltIn(game.Unlur), config, keep); err == nil {
		t.Error("a guide for Unlur learns from Hex")
	}
}

func TestASampledGameRunsToAProof(t *testing.T) {
	rng, m := rand.New(rand.NewPCG(1, 2)), BuiltIn(game.Unlur)
	turns, err := m.SampleGame(rng, gametest.Unlur(t, 4, game.Standard), 20, 4)
	if err != nil {
		t.Fatal(err)
	}
	for i, turn := range turns[1:] {
		before := turns[i].Position
		if before.Play(before.Empty().Minus(turn.Position.Empty()).First()) != turn.Position {
			t.Fatalf("%s does not follow %s", turn.Position, before)
		}
	}
	last := turns[len(turns)-1]
	if want := winner(t, newSolver(t, solver.DFPN), last.Position); last.BlackChance != scoreOf(want, game.Black) {
		t.Errorf("%s: Black's chance is %v, and the winner is %s", last.Position, last.BlackChance, want)
	}
	if _, err := m.SampleGame(rng, gametest.Hex(t, 4, 4), 20, 4); err == nil {
		t.Error("a network for Unlur plays Hex")
	}
}
