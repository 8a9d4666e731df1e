package claims_test

import (
	"context"
	"fmt"

	"unlur/experiments/claims"
	"unlur/experiments/fairness"
	"unlur/solver"
)

func ExampleTest() {
	s, _ := solver.New(solver.Config{Memory: 16 << 20})
	defer s.Close()
	config := claims.DefaultConfig()
	config.Library = &fairness.Library{Solver: s}
	chosen, _ := claims.Select("U2", "U15")
	for f, err := range claims.Test(context.Background(), chosen, config) {
		fmt.Println(f.ID, f.Verdict, err)
	}
	// Output:
	// U2 proved <nil>
	// U15 proved <nil>
}
