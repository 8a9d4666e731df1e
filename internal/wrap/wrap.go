// Package wrap breaks prose into lines for a terminal.
package wrap

import (
	"strings"

	"github.com/mitchellh/go-wordwrap"
)

const textWidth = 100

// Text breaks prose into lines, each with an indent and a line end.
func Text(text, indent string) string {
	lines := wordwrap.WrapString(strings.Join(strings.Fields(text), " "), uint(textWidth-len(indent)))
	return indent + strings.ReplaceAll(lines, "\n", "\n"+indent) + "\n"
}
