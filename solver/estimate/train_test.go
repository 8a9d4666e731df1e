package estimate

import (
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
)

func TestAGuideRecordsItsRunAndCannotPlay(t *testing.T) {
	player, b := BuiltIn(game.Hex), gametest.Hex(t, 5, 5)
	config := TrainConfig{
		Boards: []*game.Board{b}, Guide: true, Until: 50 * time.Millisecond, Threads: 2, Command: "a test",
	}
	var guide *Model
	keep := func(c Checkpoint) error {
		guide = c.Model
		return nil
	}
	if err := Train(t.Context(), player, config, keep); err == nil {
		t.Fatal("a player is turned into a guide in its own file")
	}
	config.From = player.Name()
	if err := Train(t.Context(), player, config, keep); err != nil {
		t.Fatal(err)
	}
	before := len(player.net.Runs)
	if runs := guide.net.Runs; !guide.IsGuide() || len(runs) != before+1 || runs[before].Command != config.Command {
		t.Errorf("the guide's header is %+v", guide.net.Header)
	}
	if err := (Config{Model: guide}).Check(b.Start()); !errors.Is(err, errGuidePlays) {
		t.Errorf("an engine with a guide for its model gives the error %v", err)
	}
	if err := Train(t.Context(), BuiltIn(game.Unlur), config, keep); err == nil {
		t.Error("a guide for Unlur learns from Hex")
	}
}

func TestTheBuiltInGuidesAreMarkedAsGuides(t *testing.T) {
	for _, kind := range []game.Kind{game.Unlur, game.Hex} {
		if !BuiltInGuide(kind).IsGuide() || BuiltIn(kind).IsGuide() {
			t.Errorf("%s: the guide and the player are not told apart", kind)
		}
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
