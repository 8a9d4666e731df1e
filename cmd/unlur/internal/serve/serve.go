// Package serve is the command that runs the web explorer. The page lies in static/,
// and docs/explorer.md lists the routes behind it.
//
// The server keeps no games. Each request carries its whole position, as a link does.
package serve

import (
	"cmp"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/solver"
	"unlur/tt"
)

const (
	defaultAddress   = "127.0.0.1:8080"
	defaultTimeLimit = time.Minute
	defaultSearches  = 4
)

// Command returns the serve command.
func Command() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Explore positions, contracts and templates in a browser",
		Long: `Serve the web explorer until Ctrl-C, and print its address.

--game, --size and --rules choose the board that the page opens with. What the
built-in tables, --db and --proof prove is shown as proved, and the engine plays
by it. The server has no accounts: whoever can reach it can use it.`,
		Example: `  unlur serve
  unlur serve --size 6 --listen :0 --db proofs
  unlur serve --proof opening-4-standard.proof`,
		Args: cobra.NoArgs,
	}
	boards, search := cli.AddBoardFlags(cmd), cli.AddSearchFlags(cmd)
	boards.DefaultSize = defaultSize(game.Unlur)
	cmd.Flags().Lookup("timeout").Usage = "the longest `DURATION` that a search may ask for (default: 1m)"
	address := cmd.Flags().String("listen", defaultAddress,
		"listen on `HOST:PORT`; no host means loopback, and port 0 any free port")
	hosts := cmd.Flags().StringSlice("allow-host", nil, "also answer to this host `NAME` or address")
	searches := cmd.Flags().Int("searches", defaultSearches, "run at most `N` searches at once")
	proofFile := cmd.Flags().String("proof", "", "check the certificate in `FILE`, and then answer and play from it")
	model := cli.AddModelFlag(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		board, err := boards.Board()
		if err != nil {
			return err
		}
		config, err := search.Config()
		if err != nil {
			return err
		}
		if *searches < 1 || *searches > maxConnections {
			return cli.Usagef("--searches %d is out of range: use 1 to %d", *searches, maxConnections)
		}
		host, port, err := splitAddress(*address)
		if err != nil {
			return cli.Usage(err)
		}
		listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", net.JoinHostPort(host, port))
		if err != nil {
			return fmt.Errorf("%w (choose another address with --listen)", err)
		}
		defer func() { _ = listener.Close() }()
		chosen := settings{
			board:     board,
			hosts:     append(*hosts, host),
			threads:   config.Threads,
			searches:  *searches,
			timeLimit: cmp.Or(config.Timeout, defaultTimeLimit),
		}
		if err := model.Apply(&chosen.network); err != nil {
			return err
		}
		certificate, err := readCertificate(cmd, *proofFile)
		if err != nil {
			return err
		}
		var store *tt.Store
		return search.WithSolver(func(prover *solver.Solver) error {
			s := newServer(prover, chosen)
			s.analyst.Certificate, s.analyst.Store = certificate, store
			if certificate != nil {
				allowForCertificate()
			}
			announce(cmd, listener.Addr().(*net.TCPAddr))
			return s.serve(cmd.Context(), listener)
		}, func(c *solver.Config) { c.Timeout, store = 0, c.Store })
	}
	return cmd
}

// splitAddress reads HOST:PORT, :PORT or PORT. Without a host it is loopback.
func splitAddress(address string) (host, port string, err error) {
	if host, port, err = net.SplitHostPort(address); err != nil {
		port = address
	}
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", "", fmt.Errorf("--listen %q is not valid: write HOST:PORT, such as %s", address, defaultAddress)
	}
	return cmp.Or(host, "127.0.0.1"), port, nil
}

func announce(cmd *cobra.Command, address *net.TCPAddr) {
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = "localhost"
	}
	if !address.IP.IsLoopback() {
		cmd.PrintErrln("warning: other machines can reach this server, and it asks for no password")
	}
	_, _ = fmt.Fprintf(cmd.OutOrStdout(), "http://%s/\n", net.JoinHostPort(host, strconv.Itoa(address.Port)))
	cmd.PrintErrln("The explorer is at that address. Ctrl-C stops it.")
}
