package cli

import (
	"errors"
	"io"
	"strconv"

	"github.com/spf13/cobra"

	"unlur/game"
	"unlur/solver"
	"unlur/solver/proof"
)

// AddProofFormatFlag gives a command --proof-format.
func AddProofFormatFlag(cmd *cobra.Command, format *solver.ProofFormat) {
	cmd.Flags().Var((*proofFormat)(format), "proof-format", "the newest format `N` of the certificate: 1, or 2 for a smaller one (default: 1 on boards of up to 37 cells)")
}

// CertificateOf lets a new certificate replace an intact one about the same subject and position.
func CertificateOf(subject proof.Subject, start game.Position) Replaceable {
	return func(old io.Reader) error {
		claim, err := proof.ReadClaim(old)
		switch {
		case err != nil:
			return errors.New("it is not an intact certificate")
		case claim.Subject != subject || claim.Start != start:
			return errors.New("it is the certificate of another position or opening")
		}
		return nil
	}
}

type proofFormat solver.ProofFormat

func (f *proofFormat) Type() string { return "N" }

func (f *proofFormat) String() string { return strconv.Itoa(int(*f)) }

func (f *proofFormat) Set(text string) error {
	switch text {
	case "1":
		*f = proofFormat(solver.Format1)
	case "2":
		*f = proofFormat(solver.Format2)
	default:
		return errors.New("use 1 or 2")
	}
	return nil
}
