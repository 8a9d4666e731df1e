package table

import "testing"

func TestNumbersAsSpreadsheetsSaveThem(t *testing.T) {
	for text, want := range map[string]int64{
		"": 0, "-": 0, "17": 17, "17.0": 17, "17,00": 17, "12,345": 12345, "1.000": 1000,
		"1\u00a0234\u00a0567": 1234567,
		"12,345.00":           12345, "1.2345E+04": 12345, "1,2345E+04": 12345, "12345.000": 12345,
	} {
		if got, err := ParseCount(text); got != want || err != nil {
			t.Errorf("the count %q: got %d, %v, want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"-3", "1.5", "0.125", ".125", "many", "NaN", "1e30", "1,2,3"} {
		if got, err := ParseCount(text); err == nil {
			t.Errorf("the count %q: got %d, want an error", text, got)
		}
	}
	for text, want := range map[string]float64{"1.5": 1.5, "3,125": 3.125, "1.234,5": 1234.5, "1,234.5": 1234.5,
		"2,5E-01": 0.25} {
		if got, err := ParseDecimal(text); got != want || err != nil {
			t.Errorf("the number %q: got %g, %v, want %g", text, got, err, want)
		}
	}
	for text, want := range map[string]string{"5.0": "5", "5,00": "5", "5.5": "5.5", "3x4": "3x4"} {
		if got := WithoutZeroFraction(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
