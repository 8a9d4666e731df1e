package paper

import (
	"fmt"
	"strings"

	"unlur/experiments/claims"
	"unlur/game/basis"
	"unlur/internal/table"
)

const preamble = `\documentclass[11pt,a4paper]{article}
\usepackage[margin=2.4cm]{geometry}
\IfFileExists{lmodern.sty}{\usepackage[T1]{fontenc}\usepackage{lmodern}}{}
\usepackage{array,booktabs,graphicx,longtable,tikz}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\setlength{\emergencystretch}{2em}
\renewcommand{\topfraction}{0.9}
\renewcommand{\bottomfraction}{0.9}
\renewcommand{\textfraction}{0.05}
\renewcommand{\floatpagefraction}{0.85}
\raggedbottom
% \fit{WIDTH}{FILE} shrinks a table or a picture that is too wide.
\newsavebox{\fitbox}
\newcommand{\fit}[2]{\sbox{\fitbox}{\input{#2}}\ifdim\wd\fitbox>#1\resizebox{#1}{!}{\usebox{\fitbox}}\else\usebox{\fitbox}\fi}
`

// tex escapes text, and sets an estimate's tilde and quotation marks as LaTeX has them.
func tex(s string) string {
	return strings.NewReplacer(`\textasciitilde{}`, `$\sim$`, ` "`, " ``", `"`, "''").Replace(table.EscapeLaTeX(s))
}

func styled(s string, b basis.Basis) string {
	if b.Unmarked() == basis.Estimated {
		return `\textit{` + s + `}`
	}
	return s
}

// stacked breaks a heading into lines of about a dozen letters.
func stacked(heading string) string {
	const width = 13
	var lines []string
	for _, word := range strings.Fields(tex(heading)) {
		if n := len(lines) - 1; n >= 0 && len(lines[n])+1+len(word) <= width {
			lines[n] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, `\\`)
}

// latex returns a tabular, or a longtable.
func (v *view) latex() string {
	if v.Findings != nil {
		return claimsLaTeX(v.Findings)
	}
	var align string
	var headings []string
	for _, c := range v.Columns {
		side := "l"
		if c.Number {
			side = "r"
		}
		headings = append(headings, fmt.Sprintf(`\begin{tabular}[b]{@{}%s@{}}%s\end{tabular}`, side, stacked(c.Heading)))
		if c.Prose {
			side = `>{\raggedright\arraybackslash}p{0.54\linewidth}`
		}
		align += side
	}
	kind := "tabular"
	if v.Long {
		kind = "longtable"
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%% %s\n\\begin{%s}{%s}\n\\toprule\n%s \\\\\n\\midrule\n", v.Caption(), kind, align, strings.Join(headings, " & "))
	for _, row := range v.Rows {
		var cells []string
		for _, text := range row.Cells {
			cells = append(cells, styled(tex(text), row.Basis))
		}
		out.WriteString(strings.Join(cells, " & ") + " \\\\\n")
	}
	return out.String() + "\\bottomrule\n\\end{" + kind + "}%\n"
}

func claimsLaTeX(findings []claims.Finding) string {
	var out strings.Builder
	out.WriteString(`% Needs the packages array, booktabs and longtable.
\begin{longtable}{@{}l>{\raggedright}p{0.22\linewidth}>{\raggedright}p{0.13\linewidth}>{\raggedright\arraybackslash}p{0.51\linewidth}@{}}
\toprule
 & Claim & Verdict & Evidence \\
\midrule
\endhead
`)
	for _, f := range findings {
		evidence := strings.ReplaceAll(tex(f.Evidence), ",", `,\allowbreak{}`)
		fmt.Fprintf(&out, "%s & %s & %s & %s \\newline\\texttt{%s} \\\\\\addlinespace\n",
			f.ID, tex(f.Text), styled(verdictOf(f), f.Verdict.Basis()), evidence, tex(f.Command))
	}
	return out.String() + "\\bottomrule\n\\end{longtable}\n"
}

// latex returns a row of figures, or a table, with its captions.
func (p Part) latex() string {
	if v := p.Table; v != nil {
		return fmt.Sprintf("{\\small\\textbf{%s.} %s\\par}\\medskip\n{\\centering\\small\\fit{\\linewidth}{%s}\\par}\n", v.Label, tex(v.Caption()), v.path())
	}
	width := 0.92 / float64(len(p.Figures))
	if !p.Figures[0].Wide {
		width = min(width, 0.44)
	}
	var pictures, captions []string
	for _, f := range p.Figures {
		pictures = append(pictures, fmt.Sprintf("\\parbox[t]{%.2f\\linewidth}{\\vspace{0pt}\\centering\\fit{\\linewidth}{figures/%s.tex}}", width, f.Name))
		captions = append(captions, fmt.Sprintf("\\parbox[t]{%.2f\\linewidth}{\\small\\raggedright\\textbf{%s.} %s}", width, f.Label, tex(f.caption())))
	}
	row := func(boxes []string) string {
		return "\\hbox to\\linewidth{\\hfil" + strings.Join(boxes, "\\hfil\\hfil\n") + "\\hfil}\n"
	}
	return row(pictures) + "\\medskip\n" + row(captions)
}

// latex writes a section. In the main text its figures and tables float, all as one kind, which keeps their order.
func (s *Section) latex(out *strings.Builder, floats bool) {
	fmt.Fprintf(out, "\\section*{%s%s}\n", when(s.Label != "", `%s\quad `, s.Label), tex(s.Title))
	for _, p := range s.Parts {
		switch {
		case p.Text != "":
			out.WriteString("{}" + tex(p.Text) + "\n\n")
		case p.Table != nil && p.Table.Label == "":
			fmt.Fprintf(out, "{\\small\\input{%s}}\n\n", p.Table.path())
		case floats:
			fmt.Fprintf(out, "\\begin{figure}[!htbp]\n%s\\end{figure}\n\n", p.latex())
		default:
			fmt.Fprintf(out, "\\medskip\\begin{minipage}{\\linewidth}\n%s\\end{minipage}\\par\\bigskip\n\n", p.latex())
		}
	}
}

// document returns the paper as LaTeX that inputs its tables and figures.
func (r *Paper) document() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s\\begin{document}\n{\\centering\\LARGE %s\\par}\\bigskip\n\n\\begin{quote}\\small\n%s\n\n", preamble, tex(title), tex(abstract))
	for _, s := range r.Finding {
		out.WriteString(styled(tex(s.Text), s.Basis) + "\n\n")
	}
	out.WriteString("\\end{quote}\n\n")
	for _, s := range r.Sections {
		s.latex(&out, true)
	}
	out.WriteString("\\clearpage\n{\\centering\\LARGE Appendix\\par}\n")
	for _, s := range r.Appendix {
		s.latex(&out, false)
	}
	return out.String() + "\\end{document}\n"
}
