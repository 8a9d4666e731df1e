package record

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"unlur/game"
)

// settings are what a heading can state. One that it does not state is empty.
type settings struct{ kind, size, rules, toMove string }

// A heading is what the lines around a move list or a diagram state about it.
type heading struct {
	settings
	// mentions set nothing. They catch a title that contradicts a default: see checkMentions.
	mentions []mention
	offset   int // of the line, if the heading is of one line
	err      error
}

// A mention is a title or a comment that seems to speak of a setting.
type mention struct {
	settings
	line      string
	offset    int
	inComment bool
}

// unknown is the value of a setting that is mentioned in words that we do not know.
const unknown = "?"

const (
	sizeForm   = `(?P<size>\d{1,3}(?:x\d{1,3})?)`
	colourForm = `(?P<toMove>black|white|red|blue|[bwxo])`
	otherRules = `open ?border|no ?foul|first ?shape`
	sizeKeys   = `board ?size|size|side`
	rulesKeys  = `rule ?set|rules?|variant`
	turnKeys   = `(?:side )?to (?:move|play)|next player|next|turn`
)

// These patterns match plain words: lower case, with one space in place of any punctuation.
var (
	statementForm = pattern(`^(?:(?:game )?(?P<kind>unlur|hex)(?: ?` + sizeForm + `)?` +
		`|(?:` + sizeKeys + `) ?` + sizeForm + `|(?P<size>\d{1,3}x\d{1,3})` +
		`|(?:(?:` + rulesKeys + `) )?(?P<rules>standard|cross|` + otherRules + `)(?: rules)?` +
		`|(?:with )?` + colourForm + ` (?:to move|to play|s turn)(?: and win)?` +
		`|(?:` + turnKeys + `) ` + colourForm + `)(?: |$)`)
	keyForm     = pattern(`^(?:game|` + sizeKeys + `|` + rulesKeys + `|` + turnKeys + `)$`)
	mentionForm = pattern(`\b(?:(?P<kind>unlur|hex) \d{1,2}\b|\dx\d+ (?P<kind>hex)\b|` +
		`(?P<rules>` + otherRules + `|mis[eè]re|rules$)` +
		`|(?P<toMove>black|white|red|blue) (?:is )?(?:to (?:move|play|go)|moves|plays|s move)\b` +
		`|(?:next|turn) (?P<toMove>black|white|red|blue)\b)`)
	// settingsForm matches the line itself.
	settingsForm = pattern(`\b(?:(?:standard|cross|open-border|no-foul|first-shape) ?, ?)?` +
		`(?:(?:black|white)=(?:line|y|either)\b|(?:fouls|ban|opening)=[\w-]+)(?:[,; ] ?\w+=[\w-]+)*`)
	spacedSize = pattern(`\b(\d{1,2}) *[x×] *(\d{1,2})\b`)
)

// readHeading reads the line at an offset of its record. A clause counts if it holds only statements, such as
// "unlur 4 no-foul", "size: 5x3" or "Black to move", or if it starts with a size and a rule set. Any other is a title.
func readHeading(line []byte, offset int) heading {
	h, hasTitle := heading{offset: offset}, false
	text := strings.ToLower(string(prefix(line, 1024)))
	if strings.ContainsAny(text, "x×") {
		text = spacedSize().ReplaceAllString(text, "${1}x$2")
	}
	// Settings have the punctuation of several clauses, so a name takes their place while those are read.
	var spelt string
	if strings.Contains(text, "=") {
		spelt = settingsForm().FindString(text)
	}
	if spelt != "" {
		text = strings.Replace(text, spelt, game.Standard.String(), 1)
	}
	for _, clause := range clauses(text) {
		stated, rest := readStatements(clause, offset)
		if spelt != "" && stated.rules != "" {
			rules, err := game.ParseRules(spelt)
			if stated.rules, spelt = rules.String(), ""; err != nil {
				h.fail(offset, "%w", err)
			}
		}
		key, _, hasKey := strings.Cut(clause, ":")
		switch {
		case rest == "" || stated.size != "" && stated.rules != "":
			h.add(stated)
			continue
		case hasKey && !isComment(line):
			h.fail(offset, "%s: %s", quote(line), unknownValue(key))
		case stated.size != "" && !isComment(line):
			h.add(stated)
		}
		found := mentioned(clause)
		if h.size != "" || stated.size != "" || hasKey && strings.HasPrefix(key, "rule") {
			found.rules = cmp.Or(found.rules, unknown) // The words after a size stand where the rule set would.
		}
		if found != (settings{}) {
			h.mentions = append(h.mentions, mention{found, quote(line), offset, isComment(line)})
		}
		hasTitle = true
	}
	if spelt != "" {
		h.mentions = append(h.mentions, mention{settings{rules: unknown}, quote(line), offset, isComment(line)})
	}
	if hasTitle && h.kind != "" && h.size == "" { // The program's messages start with "unlur:".
		h.mentions = append(h.mentions, mention{settings{kind: h.kind}, quote(line), offset, isComment(line)})
		h.kind = ""
	}
	return h
}

var sameSeparators = strings.NewReplacer(" - ", ",", "=", ":")

// clauses splits a line at its punctuation, and returns each part as plain words.
// A known key stays with its value, as "key:value".
func clauses(line string) []string {
	var all []string
	isBreak := func(r rune) bool { return strings.ContainsRune(",;.!()[]{}|—", r) }
	for clause := range strings.FieldsFuncSeq(sameSeparators.Replace(line), isBreak) {
		key := ""
		for part := range strings.SplitSeq(clause, ":") {
			switch words := strings.Join(plainWords(part), " "); {
			case key != "" && strings.TrimSpace(part) != "":
				all, key = append(all, key+":"+words), ""
			case part != clause && keyForm().MatchString(words):
				key = words
			case words != "":
				all = append(all, words)
			}
		}
	}
	return all
}

// readStatements reads the statements at the start of a clause, and returns the words after them.
func readStatements(clause string, offset int) (h heading, rest string) {
	h.offset, rest = offset, strings.Replace(clause, ":", " ", 1)
	for rest != "" {
		stated, length := matchSettings(statementForm(), rest)
		if length == 0 {
			break
		}
		h.add(heading{settings: stated, offset: offset})
		rest = rest[length:]
	}
	return h, rest
}

// mentioned returns the settings that stand anywhere in a clause.
func mentioned(clause string) (all settings) {
	for rest := strings.Replace(clause, ":", " ", 1); rest != ""; {
		found, end := matchSettings(mentionForm(), rest)
		if end == 0 {
			break
		}
		all, rest = all.or(found), rest[end:]
	}
	if strings.HasSuffix(clause, " to move") {
		all.toMove = cmp.Or(all.toMove, unknown)
	}
	return all
}

// matchSettings returns the named groups of the first match, and where it ends.
func matchSettings(form *regexp.Regexp, words string) (s settings, end int) {
	match := form.FindStringSubmatchIndex(words)
	if match == nil {
		return s, 0
	}
	for i, name := range form.SubexpNames() {
		if match[2*i] < 0 {
			continue
		}
		switch text := words[match[2*i]:match[2*i+1]]; name {
		case "kind":
			s.kind = text
		case "size":
			s.size = text
		case "rules":
			s.rules = cmp.Or(ruleNames[strings.ReplaceAll(text, " ", "")], unknown)
		case "toMove":
			s.toMove = colourNames[text]
		}
	}
	return s, match[1]
}

var ruleNames = map[string]string{
	"standard": "standard", "openborder": "open-border", "nofoul": "no-foul", "firstshape": "first-shape",
	"cross": "cross",
}

var ruleAdvice = "use " + strings.Join(game.RuleNames(), ", ") + " or settings such as ban=2"

// unknownValue says what a key takes.
func unknownValue(key string) string {
	switch {
	case key == "game":
		return "unknown game: use unlur or hex, or start a comment with #"
	case strings.HasPrefix(key, "rule") || key == "variant":
		return "unknown rule set: " + ruleAdvice
	case strings.HasSuffix(key, "size") || key == "side":
		return "unknown size: write it in digits"
	}
	return "unknown colour to move: use black or white"
}

// isEmpty reports whether the lines are only titles that touch no setting.
func (h *heading) isEmpty() bool {
	return h.settings == settings{} && h.mentions == nil && h.err == nil
}

// fail keeps the first error.
func (h *heading) fail(offset int, format string, args ...any) {
	h.err = cmp.Or(h.err, error(&placedError{offset, fmt.Errorf(format, args...)}))
}

// add takes in another line. It fills the empty settings, and two rule sets or two colours to move are an error.
func (h *heading) add(line heading) {
	h.err = cmp.Or(h.err, line.err)
	if h.rules != "" && line.rules != "" && h.rules != line.rules {
		h.fail(line.offset, "the rule set is given as both %s and %s", h.rules, line.rules)
	}
	if h.toMove != "" && line.toMove != "" && sameInHex(h.toMove) != sameInHex(line.toMove) {
		h.fail(line.offset, "the colour to move is given as both %s and %s", h.toMove, line.toMove)
	}
	h.settings = h.or(line.settings)
	for _, m := range line.mentions {
		same := func(other mention) bool { return other.settings == m.settings && other.inComment == m.inComment }
		if !slices.ContainsFunc(h.mentions, same) {
			h.mentions = append(h.mentions, m)
		}
	}
}

// or fills the empty settings of s from other.
func (s settings) or(other settings) settings {
	return settings{
		cmp.Or(s.kind, other.kind), cmp.Or(s.size, other.size),
		cmp.Or(s.rules, other.rules), cmp.Or(s.toMove, other.toMove),
	}
}

// checkMentions compares the mentions with the defaults that were used in place of unstated settings.
// One that differs is an error, or a note if it stands in a comment. The colour to move may be "" for any.
func (h *heading) checkMentions(b *game.Board, toMove string, n *notes) error {
	for _, m := range h.mentions {
		var advice string
		switch {
		case h.rules == "" && m.rules == unknown:
			advice = "may name a rule set: " + ruleAdvice + ", and put a title on its own line"
		case h.rules == "" && m.rules != "" && m.rules != b.Rules().String():
			advice = fmt.Sprintf(`may name the rule set: if so, write "rules: %s" on its own line`, m.rules)
		case h.kind == "" && m.kind != "" && m.kind != b.Kind().String():
			advice = fmt.Sprintf(`may name the game: if so, write "game: %s" on its own line`, m.kind)
		case h.toMove == "" && m.toMove != "" && toMove != "" && sameInHex(m.toMove) != toMove:
			advice = `may name the colour to move: write "black to move" or "white to move" on its own line`
		default:
			continue
		}
		if !m.inComment {
			return &placedError{m.offset, fmt.Errorf("%s %s", m.line, advice)}
		}
		n.addf("the comment %s is left out, though it %s", m.line, advice)
	}
	return nil
}

// board returns the board that s names. The defaults give what s leaves out, if they are for the same game.
func (s settings) board(defaults Defaults) (*game.Board, error) {
	if s.kind == "" || s.kind == defaults.Kind.String() {
		s = s.or(settings{kind: defaults.Kind.String(), size: defaults.Size, rules: defaults.Rules.String()})
	}
	if s.size == "" {
		return nil, ErrNoSize
	}
	kind, err := game.ParseKind(s.kind)
	if err != nil {
		return nil, err
	}
	rules, err := game.ParseRules(cmp.Or(s.rules, game.Standard.String()))
	if err != nil {
		return nil, err
	}
	return game.NewBoard(kind, s.size, rules)
}
