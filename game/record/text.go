package record

import (
	"bytes"
	"iter"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// lines yields each line with its offset. A line ends with LF, CRLF or CR.
func lines(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for at := 0; at < len(text); {
			line := firstLine(text[at:])
			if !yield(at, line) {
				return
			}
			at += len(line)
			if bytes.HasPrefix(text[at:], []byte("\r\n")) {
				at++
			}
			at++
		}
	}
}

func firstLine(text []byte) []byte {
	for i, c := range text {
		if c == '\n' || c == '\r' {
			return text[:i]
		}
	}
	return text
}

// countLines returns the number of line ends in the first n bytes.
func countLines(text []byte, n int) int {
	return bytes.Count(text[:n], []byte("\n")) + bytes.Count(text[:n], []byte("\r")) -
		bytes.Count(text[:min(n+1, len(text))], []byte("\r\n"))
}

// prefix returns at most the first n bytes.
func prefix(text []byte, n int) []byte { return text[:min(len(text), n)] }

func isBlank(line []byte) bool { return len(bytes.TrimSpace(line)) == 0 }

func isComment(line []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(line), []byte("#")) }

// cleanName makes a player's name one line of UTF-8. Old files are in Windows-1252.
func cleanName(name string) string {
	if !utf8.ValidString(name) {
		name, _ = charmap.Windows1252.NewDecoder().String(name)
	}
	return strings.Join(strings.FieldsFunc(name,
		func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// plainWords returns the runs of letters and digits, in lower case.
func plainWords(text string) []string {
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(strings.ToLower(text), isBreak)
}

// pattern compiles an expression on its first use.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// A vocabulary is a set of words.
type vocabulary map[string]bool

func newVocabulary(words string) vocabulary {
	v := vocabulary{}
	for word := range strings.FieldsSeq(words) {
		v[word] = true
	}
	return v
}

func (v vocabulary) has(word string) bool { return v[word] }

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

func skipSpace(text []byte, at int) int {
	for at < len(text) && isSpace(text[at]) {
		at++
	}
	return at
}
