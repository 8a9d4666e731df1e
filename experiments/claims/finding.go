package claims

import (
	"fmt"
	"strings"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/draw"
)

// A Finding is the outcome of one claim's experiment.
type Finding struct {
	Claim
	Verdict  Verdict
	Evidence string
	// Basis is that of the verdict. It is imported if the verdict or the evidence may rest on an imported result.
	Basis basis.Basis
	// Command repeats the experiment.
	Command string
	// Boards are those that the experiment used, in order.
	Boards []*game.Board
	// Example is a position that the evidence speaks of, or nil.
	Example *Example
	// Engine names the engine behind any estimates.
	Engine string

	// whateverTheEffort is set if no larger sample would make the claim testable.
	whateverTheEffort bool
}

// An Example is a position, with marks on the cells that matter.
type Example struct{ figure draw.Figure }

// Position returns the position.
func (e *Example) Position() game.Position { return e.figure.Position }

// Diagram draws the example in text, with * on the marked empty cells.
func (e *Example) Diagram() string {
	marks := map[game.Cell]rune{}
	for c := range e.figure.Notes {
		if _, stone := e.Position().At(c); !stone {
			marks[c] = '*'
		}
	}
	return e.Position().Diagram(marks)
}

// SVG draws the example, with its caption.
func (e *Example) SVG() string { return e.figure.SVG() }

// TikZ draws the example for LaTeX, with its caption.
func (e *Example) TikZ() string { return e.figure.TikZ() }

// say adds a sentence to the evidence.
func (f *Finding) say(format string, args ...any) {
	f.Evidence = strings.TrimSpace(f.Evidence + " " + fmt.Sprintf(format, args...))
}

// show makes a position the example, with a dot on the given cells.
func (f *Finding) show(p game.Position, marked game.Set, caption string) {
	f.Example = &Example{draw.Figure{Position: p, Caption: caption}}
	f.Example.figure.Annotate(marked, draw.Note{Mark: draw.Dot, Fill: draw.Yellow})
}

// Basis returns how far a verdict can be trusted, if it rests on nothing imported.
func (v Verdict) Basis() basis.Basis {
	switch v {
	case Proved, Refuted:
		return basis.Proved
	case Supported, Contradicted, Partly:
		return basis.Estimated
	}
	return basis.Unknown
}

// restOn sets the basis, given that of the results used. An import is also marked
// in the example, whose picture may be shown by itself.
func (f *Finding) restOn(used basis.Basis) {
	f.Basis = f.Verdict.Basis().Inherit(used)
	if f.Basis.IsImported() && f.Example != nil {
		f.Example.figure.Caption = strings.TrimSpace(f.Example.figure.Caption + " Source: imported.")
	}
}
