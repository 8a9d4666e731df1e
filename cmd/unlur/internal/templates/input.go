package templates

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"unlur/cmd/unlur/internal/cli"
	"unlur/graph/template"
	"unlur/internal/table"
)

// An input is a template of a file, or a row of a table that has none.
type input struct {
	template template.Template
	name     string
	line     int
	err      error
}

// readInputs reads a table with the column shape, or else a template file.
func readInputs(cmd *cobra.Command, path string) ([]input, error) {
	return cli.ReadFile(cmd, path, func(file io.Reader) ([]input, error) { return parseInputs(cmd, path, file) })
}

func parseInputs(cmd *cobra.Command, path string, file io.Reader) ([]input, error) {
	data, err := io.ReadAll(io.LimitReader(file, template.MaxFileBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > template.MaxFileBytes {
		return nil, fmt.Errorf("the file is longer than the limit of %d bytes", template.MaxFileBytes)
	}
	var inputs []input
	rows, err := table.NewReader(cli.Noting(cmd, path, bytes.NewReader(data)),
		table.Columns{Required: []string{"shape"}, Optional: []string{"name"}})
	if err == nil {
		for row := range rows.All() {
			in := input{name: row.Get("name"), line: row.Line, err: row.Err}
			if in.err == nil {
				in.template, in.err = parseShape(row.Get("shape"))
			}
			inputs = append(inputs, in)
		}
		if len(inputs) > 0 || rows.Err() != nil {
			return inputs, rows.Err()
		}
	}
	templates, err := template.Read(bytes.NewReader(data))
	for _, t := range templates {
		inputs = append(inputs, input{template: t, line: 1})
	}
	return inputs, err
}

// parseShape reads a field of a table, whose own line an error should name.
func parseShape(field string) (template.Template, error) {
	// A spreadsheet needs an apostrophe before a leading dash.
	t, err := template.Parse(strings.TrimPrefix(field, "'"))
	if err != nil {
		return t, errors.New(strings.TrimPrefix(err.Error(), "line 1: "))
	}
	return t, nil
}
