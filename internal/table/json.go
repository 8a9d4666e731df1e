package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

func isObject(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "{") }

// startJSON takes the fields of the first object for the header, and leaves that object as the first row.
func (r *Reader) startJSON(line string) {
	var object map[string]json.RawMessage
	_ = json.Unmarshal([]byte(line), &object) // The row will have the error.
	titles := slices.Sorted(maps.Keys(object))
	r.isJSON, r.header.titles, r.header.columns = true, titles, r.columns.match(titles)
	r.lines.giveBack(line)
}

// parseObject returns the known fields of one line of JSON, as CSV would spell them.
func (c Columns) parseObject(line string) (map[string]string, error) {
	var object map[string]json.RawMessage
	if err := json.Unmarshal([]byte(line), &object); err != nil {
		return nil, errors.New("not one JSON object")
	}
	names := slices.Collect(maps.Keys(object))
	columns := c.match(names)
	fields := make(map[string]string, len(names))
	for i, column := range columns {
		if _, twice := fields[column]; twice {
			return nil, fmt.Errorf("the object has the field %s twice", column)
		}
		if column != "" {
			fields[column] = spell(object[names[i]])
		}
	}
	if missing := c.lacking(columns); len(missing) > 0 {
		return fields, fmt.Errorf("the field %s is missing", missing[0])
	}
	return fields, nil
}

// spell writes a JSON value as a table does.
func spell(value json.RawMessage) string {
	var word string
	var list []string
	switch {
	case string(value) == "null":
		return ""
	case json.Unmarshal(value, &list) == nil && len(list) == 0:
		return "-"
	case json.Unmarshal(value, &word) == nil:
		return strings.TrimSpace(word)
	case json.Unmarshal(value, &list) == nil:
		return strings.Join(list, ",")
	}
	return string(value)
}
