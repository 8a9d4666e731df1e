package gtp

import "fmt"

// The failures that the protocol's specification names. Controllers compare their texts exactly.
const (
	unknownCommand   = "unknown command"
	syntaxError      = "syntax error"
	unacceptableSize = "unacceptable size"
	illegalMove      = "illegal move"
	cannotUndo       = "cannot undo"
	cannotLoadFile   = "cannot load file"
	cannotScore      = "cannot score"
)

// A failure is answered with one of the protocol's texts. Its cause, if it has one, goes to standard error.
type failure struct {
	text  string
	cause error
}

func (f failure) Error() string { return f.text }

func syntaxErrorf(format string, args ...any) error {
	return failure{syntaxError, fmt.Errorf(format, args...)}
}
