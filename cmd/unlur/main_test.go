package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"unlur/cmd/unlur/internal/clitest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"unlur": main}) }

// TestScripts runs what needs the whole program.
func TestScripts(t *testing.T) { clitest.Run(t) }
