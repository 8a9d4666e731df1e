package db

import (
	"path/filepath"
	"testing"

	"unlur/cmd/unlur/internal/clitest"
	"unlur/cmd/unlur/internal/contracts"
	"unlur/cmd/unlur/internal/estimate"
	"unlur/cmd/unlur/internal/gtp"
	"unlur/cmd/unlur/internal/opening"
	"unlur/cmd/unlur/internal/review"
	"unlur/cmd/unlur/internal/solve"
)

func TestMain(m *testing.M) {
	clitest.Main(m, Command, contracts.Command, estimate.Command, gtp.Command, opening.Command, review.Command,
		solve.Command)
}

// testdata/format1 and format2 hold directories and their exports. Every release must read them all.
func TestScripts(t *testing.T) {
	testdata, err := filepath.Abs("testdata")
	if err != nil {
		t.Fatal(err)
	}
	clitest.Run(t, "FORMAT1="+filepath.Join(testdata, "format1"), "FORMAT2="+filepath.Join(testdata, "format2"))
}
