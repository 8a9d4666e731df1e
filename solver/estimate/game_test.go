package estimate_test

import (
	"reflect"
	"strings"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/estimate"
)

func TestASetupAndItsGameSurviveTheirText(t *testing.T) {
	b := gametest.Unlur(t, 4, game.Standard)
	whole := estimate.Config{Playouts: 40, Model: estimate.AllBuiltIn(game.Unlur)[1]}.Setup(b.Start(), 1)
	whole.OpeningPlayouts = 200
	hashes := map[string]bool{}
	for _, s := range []estimate.Setup{whole, estimate.Config{Playouts: 40, NoModel: true}.Setup(b.Start(), 2)} {
		read, err := estimate.DecodeSetup(s.Encode(), nil)
		if hashes[s.Hash()] = true; err != nil || read != s {
			t.Fatalf("%s gives %+v, %v", s.Encode(), read, err)
		}
		g, err := s.Play(t.Context(), nil)
		again, _ := read.Play(t.Context(), nil)
		decoded, bad := s.DecodeGame(g.Encode())
		if err != nil || bad != nil || len(g.Moves) == 0 || !reflect.DeepEqual([]any{g, g}, []any{again, decoded}) {
			t.Errorf("%s, again %s, and read %s: %v, %v", g.Encode(), again.Encode(), decoded.Encode(), err, bad)
		}
	}
	if len(hashes) != 2 {
		t.Error("two setups share a hash")
	}
}

func TestTextThatCannotBePlayedIsRefused(t *testing.T) {
	s := estimate.Config{}.Setup(gametest.Unlur(t, 4, game.Standard).Start(), 0)
	for old, other := range map[string]string{`"format":1`: `"format":2`, "network-": "network-0", `"4"`: `"40"`} {
		if _, err := estimate.DecodeSetup([]byte(strings.Replace(string(s.Encode()), old, other, 1)), nil); err == nil {
			t.Errorf("a setup with %s is read", other)
		}
	}
	for _, text := range []string{
		``, `{"moves":"a1"}`, `{"moves":"a1 a1","winner":"black"}`, `{"moves":"resign","winner":"black"}`,
	} {
		if _, err := s.DecodeGame([]byte(text)); err == nil {
			t.Errorf("the game %s is read", text)
		}
	}
}
