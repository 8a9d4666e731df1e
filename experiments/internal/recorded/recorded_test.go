package recorded

import (
	"strings"
	"testing"
	"testing/fstest"

	"unlur/experiments/panel"
)

func TestOnlyTheFinalOfARaceIsRecorded(t *testing.T) {
	finalists, err := Finalists(fstest.MapFS{"fairest-6.tsv": {Data: []byte(
		"size,rules,contract,stage,low,high,playouts,engine,players\n" +
			"6,standard,b2,heat-2,0.4,0.6,1000,a,5/10 5/10 5/10\n" +
			"6,standard,f6,final,0.55,0.8,1000,a,6/10 7/10 8/10\n")}})
	if err != nil || len(finalists) != 1 {
		t.Fatal(finalists, err)
	}
	if f := finalists[0]; f.Games != 30 || f.Mean != 0.7 || f.Verdict != panel.Black || f.Orbit != 1 {
		t.Errorf("got %+v", f)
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
