package recorded

import (
	"math"
	"strings"
	"testing"
	"testing/fstest"
)

func TestARankingMayLackTheAtlasFields(t *testing.T) {
	lists, err := Rankings(fstest.MapFS{
		"a.tsv": {
			Data: []byte(
				"size,rules,contract,black_wins,low,high,games,playouts,other\n6,standard,b2,0.5,0.4,0.6,100,500,-\n"),
		},
	})
	if err != nil || len(lists) != 1 {
		t.Fatal(lists, err)
	}
	if c := lists[0][0]; c.Games != 100 || c.High != 0.6 || !math.IsNaN(c.Rating) || !math.IsNaN(c.Other) {
		t.Errorf("got %+v", c)
	}
}

func TestTheMostEvenContractIsChosenByItsGames(t *testing.T) {
	list := make([]Contract, 3)
	list[0].BlackWins, list[1].BlackWins, list[2].BlackWins = 0.8, 0.45, 0.3
	list[0].Rating = 0.5
	if got := MostEven(list); got != 1 {
		t.Errorf("got place %d, want 1", got)
	}
}

func TestABadFieldIsNamed(t *testing.T) {
	_, err := Matches(fstest.MapFS{
		"strength.tsv": {
			Data: []byte(
				"game,size,rules,second,games,share,low,high,first_ms,second_ms\nhex,11,standard,x,many,1,1,1,1,1\n"),
		},
	})
	if err == nil || !strings.Contains(err.Error(), "strength.tsv: line 2: games") {
		t.Errorf("got %v", err)
	}
}

func TestACheckIsFoundAmongOtherLines(t *testing.T) {
	checks, err := Checks(fstest.MapFS{
		"opening-4-standard-verified.txt": {
			Data: []byte("# verify\n{\"size\":\"4\",\"valid\":true,\"lemmas\":7}\nabc  file\n"),
		},
	})
	if err != nil || len(checks) != 1 || checks[0] != (Check{Size: "4", Valid: true, Lemmas: 7}) {
		t.Errorf("got %v, %v", checks, err)
	}
}
