package wire

import (
	"bytes"
	"errors"
	"reflect"
	"testing"
	"time"

	"unlur/game"
	"unlur/game/basis"
	"unlur/internal/gametest"
	"unlur/solver/internal/core"
	"unlur/solver/internal/solvertest"
	"unlur/solver/proof"
	"unlur/tt"
)

type message interface{ Encode() []byte }

// samples returns a message of each kind, with every field in use.
func samples(t testing.TB) []message {
	b := gametest.Unlur(t, 3, game.NoFoul)
	p, err := b.Contract(gametest.Cells(t, b, "b2,c3"))
	if err != nil {
		t.Fatal(err)
	}
	zone := gametest.Cells(t, b, "a1,a2,b1")
	move, pairs := zone.First(), [][2]game.Cell{{zone.Cells()[1], zone.Cells()[2]}}
	h, numbers := Header{b, 77, game.White, true}, core.Numbers{Proof: 1.5, Disproof: 300}
	verdict := core.Verdict{MoverWins: true, Move: move, Empty: zone, Loser: p.Stones[game.Black], Pairs: pairs}
	found := core.Findings{
		Lemmas:   []core.Lemma{{Origin: p, Verdict: verdict, Nodes: 9, Certified: true}},
		Attempts: []core.Attempt{{Position: p, Numbers: numbers, Nodes: 8, Visited: zone}},
	}
	offer, root := core.Offer{Loser: zone, Move: move, Nodes: 7}, &Root{p, time.Second, game.Draw, move}
	lemma := proof.Lemma{Winner: game.White, AllowsDraw: true, Zone: proof.Zone{Empty: zone, Pairs: pairs}}
	parts := []core.Part{{Section: []byte("section"), Offers: []core.Offer{offer}}}
	return []message{
		Task{h, 5, p, core.Budget{Least: 1, Most: 2, Notable: 3, Limits: numbers}, time.Hour},
		Answer{h, 5, 6, time.Minute, true, basis.Imported, found, parts, root},
		News{h, found},
		Entry{b, game.White, []byte("section"), []uint64{4, 1 << 40}, []Offer{{lemma, offer}}, root, []byte("file")},
	}
}

func decode(data []byte) (message, error) {
	if len(data) < 2 {
		return DecodeTask(data)
	}
	switch kind(data[1]) {
	case taskKind:
		return DecodeTask(data)
	case answerKind:
		return DecodeAnswer(data)
	case newsKind:
		n, _, err := DecodeNews(data)
		return n, err
	default:
		return DecodeEntry(data)
	}
}

func TestAMessageIsReadOnlyWholeAndInAKnownFormat(t *testing.T) {
	for _, m := range samples(t) {
		data := m.Encode()
		if got, err := decode(data); err != nil || !reflect.DeepEqual(got, m) {
			t.Errorf("got %+v, %v, want %+v", got, err, m)
		}
		for size := range data {
			if _, err := decode(data[:size]); err == nil {
				t.Errorf("%T: the first %d of %d bytes are accepted", m, size, len(data))
			}
		}
		data[0]++
		if _, err := decode(data); !errors.Is(err, tt.ErrNewer) {
			t.Errorf("%T in a newer format: got %v", m, err)
		}
	}
}

// Whatever is decoded can be encoded, and then decodes to the same.
func FuzzDecode(f *testing.F) {
	rng := solvertest.Rand()
	for _, m := range samples(f) {
		for range 300 {
			data := m.Encode()
			for range rng.IntN(3) {
				data[rng.IntN(len(data))] ^= 1 << rng.IntN(8)
			}
			f.Add(data)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := decode(data)
		if err != nil {
			return
		}
		if again, err := decode(m.Encode()); err != nil || !bytes.Equal(again.Encode(), m.Encode()) {
			t.Errorf("%+v comes back as %+v, %v", m, again, err)
		}
	})
}
