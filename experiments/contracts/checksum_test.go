package contracts_test

import (
	"strings"
	"testing"

	"unlur/experiments/contracts"
)

func TestARowThatLosesItsUnknownMovesIsNotIntact(t *testing.T) {
	read := func(unknown, checksum string) contracts.Row {
		rows, err := contracts.Read(strings.NewReader(
			"size,contract,winner,best_move,winning_moves,unknown_moves,checksum\n" +
				"3,-,white,c3,c3," + unknown + "," + checksum + "\n"))
		if err != nil {
			t.Fatal(err)
		}
		return rows[0]
	}
	with, without := read("b2", "").Checksum(), read("-", "").Checksum()
	if !read("b2", with).Intact || read("-", with).Intact || read("b2", "").Intact {
		t.Error("the checksum does not cover the unknown moves")
	}
	if !read("b2", without).Intact {
		t.Error("a stored row whose checksum leaves them out has lost it")
	}
}
