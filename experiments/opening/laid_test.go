package opening_test

import (
	"bytes"
	"testing"

	"unlur/experiments/opening"
	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver"
	"unlur/solver/certificate"
	"unlur/solver/proof"
	"unlur/solver/split"
)

// forFirstSeat returns 1, 0 or -1, by trying every move that the referee allows.
func forFirstSeat(g game.Game, known map[game.Game]int) int {
	if g.Ending().Over() {
		return [...]int{game.FirstSeat: 1, game.SecondSeat: -1}[g.WinnerSeat()]
	}
	if value, ok := known[g]; ok {
		return value
	}
	sign, best := [...]int{game.FirstSeat: 1, game.SecondSeat: -1}[g.SeatToMove()], -1
	for m := game.SwapSides; m < game.CellLimit && best < 1; m++ {
		if next := g; (m < 0 || g.Position().Empty().Has(m.Cell())) && m != game.NoMove && next.Play(m) == nil {
			best = max(best, sign*forFirstSeat(next, known))
		}
	}
	known[g] = sign * best
	return sign * best
}

func TestEveryRuleSetOfSide2AgreesWithTheRefereeAndIsCertifiedForOneOutcomeOnly(t *testing.T) {
	config := solver.Config{Threads: 1, Memory: 1 << 20}
	config.ForProofs()
	s, err := solver.New(config)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	outcomes := map[game.Seat]int{}
	for rules := range game.Rules(200) {
		b, err := game.NewUnlur(2, rules)
		if err != nil {
			continue
		}
		outcome := forFirstSeat(game.NewGame(b), map[game.Game]int{})
		want := [...]game.Seat{game.SecondSeat, game.NoSeat, game.FirstSeat}[1+outcome]
		outcomes[want]++
		file := certify(t, s, b, want)
		claim, _ := certificate.ReadClaim(bytes.NewReader(file))
		for claim.Seat = range game.SecondSeat + 1 {
			var restated bytes.Buffer
			w := certificate.NewWriter(&restated, claim)
			_, _ = w.AddCertificate(bytes.NewReader(file)), w.Close() // The checker would see a failure.
			if _, err := proof.Verify(t.Context(), &restated); (err == nil) != (claim.Seat == want) {
				t.Errorf("%s is won by seat %s, and the checker says of seat %s: %v", b, want, claim.Seat, err)
			}
		}
	}
	if total := outcomes[0] + outcomes[1] + outcomes[2]; len(outcomes) != 3 || total != 6*len(gametest.EveryGoal()) {
		t.Errorf("the outcomes are %v", outcomes)
	}
}

// certify returns the certificate of a board's opening, which must be won by the given seat.
func certify(t *testing.T, s *solver.Solver, b *game.Board, want game.Seat) []byte {
	t.Helper()
	local, err := split.NewLocal(s, b, t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer local.Close()
	opts := opening.Options{Prover: local, Parallel: 1}
	r, err := opening.Solve(t.Context(), s, b, opts)
	if err != nil || r.Winner != want || r.Draw != (want == game.NoSeat) || r.Strategies[0].String() == "" {
		t.Fatalf("%s: got %+v, %v, want seat %s", b, r, err, want)
	}
	var file bytes.Buffer
	if err := opening.WriteProof(t.Context(), &file, r, opts); err != nil {
		t.Fatalf("%s: %v", b, err)
	}
	return file.Bytes()
}
