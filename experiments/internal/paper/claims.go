package paper

import (
	"fmt"
	"slices"
	"strings"

	"unlur/experiments/claims"
	"unlur/experiments/internal/sheets"
	"unlur/game/basis"
	"unlur/internal/table"
)

// claimsTable is the one table that holds prose, and so is laid out apart.
const claimsTable = "claims"

func verdictOf(f claims.Finding) string {
	return strings.ReplaceAll(string(f.Verdict), "-", " ") + when(f.Basis.IsImported(), ", %s", importedLabel)
}

func isAgainst(f claims.Finding) bool {
	return f.Verdict == claims.Refuted || f.Verdict == claims.Contradicted
}

func (w *writer) claims() {
	if len(w.findings) == 0 {
		return
	}
	w.begin("The published claims")
	verdicts := w.table(verdictTable(w.findings))
	var against []string
	for _, f := range w.findings {
		if isAgainst(f) {
			against = append(against, fmt.Sprintf("%s (%s)", f.ID, verdictOf(f)))
		}
	}
	w.say(fmt.Sprintf("We tested %s from the articles on Unlur [1], marked U, and on Hex [2], marked H (%s).", counted(len(w.findings), "claim", "claims"), verdicts.Label),
		"Each test by games has a control, and a threshold that was fixed before it ran. The appendix has every claim, with its evidence.",
		when(against != nil, "The experiments speak against %s:", joined(against, "and")))
	for _, f := range w.findings {
		if isAgainst(f) {
			w.say(fmt.Sprintf("%s. %s.", f.ID, f.Text))
		}
	}
	w.list(verdicts)
}

func verdictTable(findings []claims.Finding) view {
	v := view{Name: "verdicts", Title: "The verdicts on the published claims.", Columns: headings(3, "Verdict", "Rests on", "Claims")}
	v.Columns[2].Prose = true
	for _, kind := range []struct {
		verdict claims.Verdict
		basis   string
	}{
		{claims.Proved, "A proof, for the sizes named"}, {claims.Refuted, "A counterexample"},
		{claims.Supported, "An estimate"}, {claims.Contradicted, "An estimate"}, {claims.NotTestable, "No test that could decide"},
	} {
		var ids []string
		for _, f := range findings {
			if f.Verdict == kind.verdict {
				ids = append(ids, f.ID+when(f.Basis.IsImported(), " (%s)", importedLabel))
				v.Sources = v.Sources.Inherit(f.Basis)
			}
		}
		if ids != nil {
			v.add(kind.verdict.Basis(), capital(verdictOf(claims.Finding{Verdict: kind.verdict})), kind.basis, strings.Join(ids, ", "))
		}
	}
	return v
}

func (w *writer) claimsInFull() {
	if len(w.findings) == 0 {
		return
	}
	w.beginAppendix("The claims in full")
	t := table.Sheet{
		Name: claimsTable, Title: "The published claims", Columns: sheets.FindingColumns(),
		Note: "Proved and refuted are exact, for the sizes named. Supported and contradicted rest on estimates.",
	}
	var examples []Figure
	for _, f := range w.findings {
		t.Rows = append(t.Rows, sheets.FindingRow(f))
		if f.Example != nil {
			examples = append(examples, w.figure(Figure{
				Name: "claim-" + strings.ToLower(f.ID), Caption: fmt.Sprintf("%s, %s: %s.", f.ID, f.Verdict, f.Text),
				Basis: f.Basis, SVG: f.Example.SVG(), TikZ: f.Example.TikZ(),
			}))
		}
	}
	if basis.JoinAll(t.Rows, table.BasisOf).IsImported() {
		t.Note += " " + sheets.ImportedNote
	}
	w.Data = append(w.Data, t)
	w.say(t.Note)
	w.list(&view{Name: claimsTable, Findings: w.findings})
	for row := range slices.Chunk(examples, 2) {
		w.show(row...)
	}
}
