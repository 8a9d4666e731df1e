package strategy_test

import (
	"bytes"
	"math/rand/v2"
	"runtime/debug"
	"strings"
	"testing"

	"unlur/game"
	"unlur/internal/gametest"
	"unlur/solver/internal/prooftest"
	"unlur/solver/internal/record"
	"unlur/solver/proof"
	"unlur/solver/proof/strategy"
)

// playAnyFile fails unless the strategy accepts just the files that the checker does, and then wins whatever it claims
// to. It returns the number of games that it played.
func playAnyFile(t *testing.T, truth prooftest.BruteForce, file []byte) (games int) {
	report, invalid := proof.Verify(t.Context(), bytes.NewReader(file))
	s, err := strategy.Read(t.Context(), bytes.NewReader(file))
	if (err == nil) != (invalid == nil) || err == nil && s.Report() != report {
		t.Fatalf("the strategy's error is %v, and the checker's %v", err, invalid)
	}
	if err != nil {
		return 0
	}
	truth.CheckClaim(t, report.Claim)
	rng, start := rand.New(rand.NewPCG(12, 12)), report.Start
	if _, decisive := report.Winner.Winner(); decisive {
		for ; games < 8; games++ {
			prooftest.PlayOut(t, s, start, report.Winner, rng)
		}
		return games
	}
	s.ContractMove(start.Stones[game.Black])
	for m := range start.Empty().All() {
		p := start.Play(m)
		if start.Board.HasContract() {
			p = start
			p.Stones[game.Black] = p.Stones[game.Black].With(m)
		}
		if winner, _ := s.Answer([]game.Position{p}); winner != game.Unknown {
			prooftest.PlayOut(t, s, p, winner, rng)
			games++
		}
	}
	return games
}

// FuzzRead changes certificates below their compression.
func FuzzRead(f *testing.F) {
	for _, file := range prooftest.Seeds(f) {
		f.Add(prooftest.Flatten(file))
	}
	truth := prooftest.BruteForce{}
	f.Fuzz(func(t *testing.T, flat []byte) { playAnyFile(t, truth, prooftest.Unflatten(flat)) })
}

func TestMutantsThatAreAcceptedWin(t *testing.T) {
	const mutantsPerSeed = 150
	rng, truth, seeds, games := rand.New(rand.NewPCG(13, 13)), prooftest.BruteForce{}, prooftest.Seeds(t), 0
	for _, file := range seeds {
		flat := prooftest.Flatten(file)
		for range mutantsPerSeed {
			games += playAnyFile(t, truth, prooftest.Unflatten(prooftest.Mutate(rng, flat)))
		}
	}
	if games < len(seeds) {
		t.Errorf("the mutants played only %d games", games)
	}
}

// nested returns valid certificates for Black's b2 on 3x3 Hex, whose bridge to the top is wrapped that many times.
func nested(t *testing.T, depth int) (p game.Position, files map[string][]byte) {
	b := gametest.Hex(t, 3, 3)
	p = must(b.ParsePosition("b2", "", game.White))
	set := func(list string) game.Set { return gametest.Cells(t, b, list) }
	cite := func(kind record.AnswerKind, r record.Ref) record.Answer {
		return record.Answer{Kind: kind, Refutes: game.NoCell, Refs: [2]record.Ref{r}}
	}
	bridge := func(s *record.Section, keys ...string) record.Ref {
		var semis []record.Semi
		for _, key := range keys {
			semis = append(semis, record.Semi{Key: set(key).First(), Ref: s.And(set("b2," + key))})
		}
		return s.Or(semis...)
	}
	// won is the lemma for b2 and the given stones, which join it to the top.
	won := func(s *record.Section, stones string) record.Ref {
		down := func(key string) record.Answer { return cite(record.ByConnection, s.And(set("b1,b2,"+key))) }
		return s.Lemma(record.Derivation{Stones: set("b2," + stones), Answers: []record.Answer{down("a3"), down("b3")}})
	}
	region := func(cells string, link record.Answer) record.FillStep {
		return record.FillStep{Cells: set(cells), Link: &link, Stone: set("b2").First()}
	}
	files = map[string][]byte{}
	for name, write := range map[string]func(s *record.Section) record.Ref{
		"ANDs": func(s *record.Section) record.Ref {
			top := bridge(s, "b1", "c1")
			for range depth {
				top = s.And(game.Set{}, top)
			}
			return s.FilledLemma([]record.FillStep{region("b1,c1", cite(record.ByConnection, top))}, won(s, "b1,c1"), 0)
		},
		"regions": func(s *record.Section) record.Ref {
			// Here Black has b3, so the lemmas need only the top row.
			full := s.Lemma(record.Derivation{
				Stones: set("b1,c1,b2,b3"), Answers: []record.Answer{cite(record.ByConnection, s.And(set("b1,b2,b3")))},
			})
			link := cite(record.ByConnection, bridge(s, "b1", "c1"))
			for range depth {
				link = cite(record.ByLemma, s.FilledLemma([]record.FillStep{region("b1,c1", link)}, full, 0))
			}
			return s.FilledLemma([]record.FillStep{region("b1,c1", link)}, won(s, "b1,c1"), 0)
		},
		"regions with two complete links each": func(s *record.Section) record.Ref {
			link := cite(record.ByConnection, s.And(set("b1,b2,b3")))
			full := s.Lemma(record.Derivation{Stones: set("a1,b1,c1,b2,b3"), Answers: []record.Answer{link}})
			for range depth {
				both := []record.FillStep{region("a1", link), region("c1", link)}
				link = cite(record.ByLemma, s.FilledLemma(both, full, 0))
			}
			top := region("b1,c1", cite(record.ByConnection, bridge(s, "b1", "c1")))
			return s.FilledLemma([]record.FillStep{top, region("a1", link)}, won(s, "a1,b1,c1"), 0)
		},
	} {
		s := record.NewSection(record.Header{Position: p, Winner: game.Black})
		section := s.End(cite(record.ByLemma, write(s)), false)
		files[name] = prooftest.Assemble(proof.Claim{Start: p, Winner: game.BlackWins}, section)
	}
	return p, files
}

// A small file can nest its records to any depth. That must neither overflow the stack nor take exponential time.
func TestDeeplyNestedRecords(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(8 << 20))
	for _, depth := range []int{100, 30_000} {
		p, files := nested(t, depth)
		for name, file := range files {
			s, err := strategy.Read(t.Context(), bytes.NewReader(file))
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			want := "black c1"
			if name == "regions" && depth > game.CellLimit {
				want = "unknown " + p.Board.Name(game.NoCell)
			}
			winner, move := s.Answer([]game.Position{p, p.Play(gametest.Cells(t, p.Board, "b1").First())})
			if got := winner.String() + " " + p.Board.Name(move); got != want {
				t.Errorf("%d %s: the answer to b1 is %s, want %s", depth, name, got, want)
			}
		}
	}
}

func TestAStrategyIsLimited(t *testing.T) {
	_, files := nested(t, 10_000)
	for memory, fits := range map[int64]bool{0: false, 1 << 10: false, 400 << 10: false, 1 << 20: true} {
		_, err := strategy.ReadWithin(t.Context(), bytes.NewReader(files["ANDs"]), memory)
		if (err == nil) != fits || err != nil && !strings.Contains(err.Error(), "over the limit") {
			t.Errorf("within %d bytes the error is %v", memory, err)
		}
	}
}
