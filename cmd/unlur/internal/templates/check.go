package templates

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/game"
	"unlur/graph/template"
	"unlur/internal/table"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check FILE",
		Short: "Prove whether a template holds and is minimal",
		Long: `Prove whether a template holds with the opponent to move, and whether it is minimal.
Print the reply to each intrusion, or an intrusion that breaks it.

FILE has one row a line, or rows joined by /. X is a stone, . an empty cell and -
outside. The edge lies below the last row, and (x, y) touches (x-1, y+1) and
(x, y+1). FILE may also be a table with the column shape, or - for standard input.
HexWiki's <hexboard> markup is read too. Cells are named from a1 at the top left.

The stones farthest from the edge must connect, unless the template names others:
write ! for a stone that must, or ~ for stones of which one must, or use the flags.

Each proved strategy is replayed against every intrusion, and Gonum judges the ends.
The field replay says "sampled" where that was too large, and random games stood in.
The exit code is 1 if a template fails.`,
		Example: "  echo '--X./-.../....' | unlur templates check -\n" +
			"  echo '-X-X/..--' | unlur templates check - --target b1",
		Args: cobra.ExactArgs(1),
	}
	c := checker{cmd: cmd}
	addTimeout(cmd, &c.timeout, "a template")
	cmd.Flags().BoolVar(&c.options.AllStones, "all-stones", false,
		"connect every stone, not only those farthest from the edge")
	cmd.Flags().StringVar(&c.each, "target", "", "connect each of the stones `CELLS`, whatever the file marks")
	cmd.Flags().StringVar(&c.either, "either", "", "connect any one of the stones `CELLS`, whatever the file marks")
	addSeed(cmd, &c.options.Seed)
	cmd.RunE = func(_ *cobra.Command, args []string) error { return c.run(args[0]) }
	return cmd
}

type checker struct {
	cmd     *cobra.Command
	timeout time.Duration
	options template.Options
	// The values of --target and --either.
	each, either string
}

func (c *checker) run(path string) error {
	if c.options.AllStones && c.namesTargets() {
		return cli.Usagef("--all-stones makes every stone a target: give it without --target and --either")
	}
	inputs, err := readInputs(c.cmd, path)
	if err != nil {
		return err
	}
	out := cli.Output(c.cmd, slices.Concat(
		[]string{
			"name", "shape", "empty_cells", "result", "valid", "minimal", "spare", "breaks_at", "replies", "nodes",
			"seconds", "error",
		},
		replayColumns(), []string{"minimal_replay", "minimal_replay_games"})...)
	var bad cli.BadRows
	broken := 0
	for _, in := range inputs {
		row, valid, err := c.check(in)
		if err != nil {
			row = table.Row{Values: table.Values{"error": bad.Add(in.line, err)}}
		}
		if in.name != "" {
			row.Values["name"] = table.Text(in.name)
		}
		if valid == template.No {
			broken++
		}
		if out.Write(row) != nil || c.cmd.Context().Err() != nil {
			break
		}
	}
	var failed error
	if len(inputs) == 1 && broken == 1 {
		failed = errors.New("the template does not hold")
	} else if broken > 0 {
		failed = fmt.Errorf("templates that do not hold: %d of %d", broken, len(inputs))
	}
	return errors.Join(out.Close(), c.cmd.Context().Err(), bad.Err(), failed)
}

func (c *checker) check(in input) (table.Row, template.Answer, error) {
	if in.err != nil {
		return table.Row{}, template.Unknown, in.err
	}
	t, err := c.withTargets(in.template)
	if err != nil {
		return table.Row{}, template.Unknown, fmt.Errorf("%s: %w", in.template, err)
	}
	ctx, cancel := cli.WithTimeout(c.cmd.Context(), c.timeout)
	defer cancel()
	defer countNodes(&c.options)()
	start := time.Now()
	report, err := template.Check(ctx, t, c.options)
	if err != nil {
		return table.Row{}, template.Unknown, err
	}
	row := reportRow(t, report, cli.Format(c.cmd))
	row.Values["seconds"] = table.Float(time.Since(start).Seconds(), 3)
	addReplay(row.Values, "replay", report.Replay, c.options.Seed)
	if report.Valid == template.Yes {
		addReplay(row.Values, "minimal_replay", report.MinimalReplay, c.options.Seed)
	}
	return row, report.Valid, nil
}

func (c *checker) namesTargets() bool {
	return c.cmd.Flags().Changed("target") || c.cmd.Flags().Changed("either")
}

// withTargets puts the targets of the flags, if there are any, in place of the template's own.
func (c *checker) withTargets(t template.Template) (template.Template, error) {
	if c.options.AllStones {
		return t.WithTargets(template.Targets{})
	}
	if !c.namesTargets() {
		return t, nil
	}
	each, err := t.Board().ParseCells(c.each)
	if err != nil {
		return t, fmt.Errorf("--target: %w", err)
	}
	either, err := t.Board().ParseCells(c.either)
	if err != nil {
		return t, fmt.Errorf("--either: %w", err)
	}
	if each.IsEmpty() && either.IsEmpty() {
		return t, errors.New("--target and --either name no stone")
	}
	return t.WithTargets(template.Targets{Each: each, Either: either})
}

func reportRow(t template.Template, report template.Report, format table.Format) table.Row {
	b, marks := t.Board(), cli.Marks{}.Add(report.Spare, '*')
	if report.Break != game.NoCell {
		marks[report.Break] = 'O'
	}
	row := templateRow(t, marks)
	v := row.Values
	v["result"] = table.Verbatim([...]string{
		template.Unknown: "unknown", template.Yes: "holds", template.No: "fails",
	}[report.Valid])
	v["valid"], v["minimal"] = answer(report.Valid, format), answer(report.Minimal, format)
	v["nodes"] = table.Int(report.Nodes)
	if report.Valid == template.No {
		v["breaks_at"] = table.Cell(b, report.Break)
	}
	if report.Valid == template.Yes {
		v["spare"] = table.Cells(b, report.Spare)
		if format == table.FormatText {
			row.Diagram += replyLines(b, report.Replies)
		} else {
			var replies []string
			for _, e := range report.Replies {
				replies = append(replies, b.Name(e.Intrusion)+":"+b.Name(e.Reply))
			}
			v["replies"] = table.List(replies)
		}
	}
	return row
}

// answer is true or false. An open question is null in JSON, where a word would pass for true.
func answer(a template.Answer, format table.Format) table.Value {
	switch {
	case a != template.Unknown:
		return table.Bool(a == template.Yes)
	case format == table.FormatJSON:
		return table.Null()
	}
	return table.Verbatim(a.String())
}

// replyLines lists the intrusions that each reply answers.
func replyLines(b *game.Board, exchanges []template.Exchange) string {
	var replies []game.Cell
	intrusions := map[game.Cell]game.Set{}
	for _, e := range exchanges {
		if intrusions[e.Reply].IsEmpty() {
			replies = append(replies, e.Reply)
		}
		intrusions[e.Reply] = intrusions[e.Reply].With(e.Intrusion)
	}
	var out strings.Builder
	for _, reply := range replies {
		fmt.Fprintf(&out, "\n%s answers %s", b.Name(reply), b.FormatCells(intrusions[reply]))
	}
	return out.String()
}
