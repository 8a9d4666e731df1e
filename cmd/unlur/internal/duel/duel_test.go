package duel_test

import (
	"testing"

	"unlur/cmd/unlur/internal/clitest"
	"unlur/cmd/unlur/internal/duel"
	"unlur/cmd/unlur/internal/gtp"
)

func TestMain(m *testing.M)    { clitest.Main(m, duel.Command, gtp.Command) }
func TestScripts(t *testing.T) { clitest.Run(t) }
