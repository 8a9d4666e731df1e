package cli

import (
	"errors"
	"io"

	"unlur/game"
	"unlur/solver/certificate"
	"unlur/solver/proof"
)

// CertificateOf lets a new certificate replace an intact one about the same subject and position.
func CertificateOf(subject proof.Subject, start game.Position) Replaceable {
	return func(old io.Reader) error {
		claim, err := certificate.ReadClaim(old)
		switch {
		case err != nil:
			return errors.New("it is not an intact certificate")
		case claim.Subject != subject || claim.Start != start:
			return errors.New("it is the certificate of another position or opening")
		}
		return nil
	}
}
