package serve

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/solver/proof/strategy"
)

// readCertificate checks the file of --proof. Without one it returns nil.
func readCertificate(cmd *cobra.Command, path string) (*strategy.Strategy, error) {
	if path == "" {
		return nil, nil
	}
	file, err := cli.Open(cmd, path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	cmd.PrintErrf("Checking %s…\n", path)
	strategy, err := strategy.Read(cmd.Context(), file)
	if cmd.Context().Err() != nil {
		return nil, cmd.Context().Err()
	}
	if err != nil {
		return nil, fmt.Errorf("%s cannot be used: %w", path, err)
	}
	cmd.PrintErrf("It is valid, and serves the board %s.\n", strategy.Report().Start.Board)
	return strategy, nil
}

// allowForCertificate raises the program's limit on the heap by what it holds now,
// so that a large certificate does not keep the garbage collector running.
func allowForCertificate() {
	if os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	debug.SetMemoryLimit(debug.SetMemoryLimit(-1) + int64(memory.HeapInuse))
}
