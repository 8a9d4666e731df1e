// Package textfile reads text as editors and spreadsheets save it.
package textfile

import (
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader drops a byte order mark, and turns UTF-16 that has one into UTF-8. Other bytes pass unchanged.
func NewReader(in io.Reader) io.Reader {
	return transform.NewReader(in, unicode.BOMOverride(transform.Nop))
}

// ReadAll returns all that [NewReader] gives, with each line ending in LF. More than limit bytes are an error.
func ReadAll(in io.Reader, limit int) (string, error) {
	data, err := io.ReadAll(io.LimitReader(NewReader(in), int64(limit)+1))
	if err != nil {
		return "", err
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	if len(data) > limit {
		return "", fmt.Errorf("line %d: the file passes the limit of %d bytes", 1+strings.Count(text, "\n"), limit)
	}
	return text, nil
}
