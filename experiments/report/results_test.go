package report

import (
	"strings"
	"testing"
)

func TestATablesNumbersAreReadAsNumbers(t *testing.T) {
	const heading = "size;rules;fair_stones;seat_1_wins;games\n"
	var r Results
	if _, err := r.Read(strings.NewReader(heading + "6;standard;3,9;0,5;90,0\n")); err != nil {
		t.Fatal(err)
	}
	values := r.own.Games[0].Rows[0].Values
	if score, games := values["seat_1_wins"].String(), values["games"].String(); score != "0.500" || games != "90" {
		t.Errorf("got %s in %s games", score, games)
	}
	_, err := r.Read(strings.NewReader(heading + "6;standard;3,9;#DIV/0!;90\n"))
	if err == nil || !strings.Contains(err.Error(), "line 2: seat_1_wins") {
		t.Errorf("got %v", err)
	}
}
