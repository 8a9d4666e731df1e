//go:build !amd64

package vector

// Best returns the widest instruction set that the processor has.
func Best() InstructionSet { return Plain }

var (
	addProductFast       = addProductPlain
	addRowProductFast    = addRowProductPlain
	convolveFast         = convolvePlain
	poolFast             = poolPlain
	rectifyFast          = rectifyPlain
	addWherePositiveFast = addWherePositivePlain
	quantiseFast         = quantisePlain
	sweepFast            = sweepPlain
)
