package template

import (
	"errors"
	"testing"

	"unlur/graph/internal/shannon"
	"unlur/graph/internal/strategycheck"
	"unlur/internal/gametest"
)

// The replay must test the reply that a report shows, although the search knows a better one.
func TestWrongReportedReplyIsCaught(t *testing.T) {
	ziggurat, err := Parse("--X./-.../....")
	if err != nil {
		t.Fatal(err)
	}
	p, err := newProver(ziggurat.Connection(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	intruded := p.without(gametest.Cells(t, ziggurat.board, "c2").First())
	wrong := gametest.Cells(t, ziggurat.board, "d3").First()
	p.reported[turn{intruded, shannon.Owner}] = shannon.Result{
		Winner: shannon.Owner, Move: wrong, Carrier: intruded.Empty,
	}
	if r, err := p.replayVerdict(t.Context(), shannon.Owner); !errors.Is(err, strategycheck.ErrBroken) {
		t.Errorf("got %+v, %v", r, err)
	}
	spare := gametest.Cells(t, ziggurat.board, "d1")
	if r, err := p.replayMinimal(t.Context(), spare); !errors.Is(err, strategycheck.ErrBroken) {
		t.Errorf("a needed cell passes as spare: %+v, %v", r, err)
	}
}
