package basis

import "testing"

func TestJoinIsTheWeakerAndKeepsTheMark(t *testing.T) {
	for _, c := range []struct {
		a, b Basis
		want string
	}{
		{Proved, Proved, "proved"},
		{Proved, Imported, "imported"},
		{Proved, Estimated, "estimated"},
		{Bounded, Estimated, "estimated"},
		{Proved, Unknown, "unknown"},
		{Imported, Bounded, "bounded, imported"},
		{Imported, Estimated, "estimated, imported"},
		{Imported, Unknown, "unknown, imported"},
		{Imported.Join(Estimated), Unknown, "unknown, imported"},
	} {
		if got := c.a.Join(c.b); got.String() != c.want {
			t.Errorf("%s with %s is %s, want %s", c.a, c.b, got, c.want)
		}
	}
	for a := range names {
		for b := range names {
			got := a.Join(b)
			if got != b.Join(a) || got > min(a, b) || got.IsImported() != (a.IsImported() || b.IsImported()) ||
				got.IsExact() != (a.IsExact() && b.IsExact()) {
				t.Errorf("%s with %s is %s", a, b, got)
			}
		}
	}
}

func TestInheritKeepsTheLevel(t *testing.T) {
	if got := Proved.Inherit(Unknown); got != Proved {
		t.Errorf("a proof beside an unknown value is %s", got)
	}
	if got := Proved.Inherit(Unknown.Join(Imported)); got != Imported {
		t.Errorf("a proof beside a marked value is %s", got)
	}
}

func TestTextIsReadBack(t *testing.T) {
	for want := range names {
		text, _ := want.MarshalText()
		var got Basis
		if err := got.UnmarshalText(text); err != nil || got != want {
			t.Errorf("%q is read as %s, %v", text, got, err)
		}
	}
	got := Proved
	if err := got.UnmarshalText([]byte("sure")); err == nil || got != Unknown {
		t.Errorf("another word is read as %s, %v", got, err)
	}
}
