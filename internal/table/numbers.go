package table

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// WithoutZeroFraction turns "4.0" and "4,00" into "4", and leaves other text as it
// is. A column with a blank in it comes back so from a data frame, and as "4.00E+00" from a spreadsheet.
func WithoutZeroFraction(text string) string {
	if strings.Contains(text, "E+") {
		if n, err := ParseCount(text); err == nil {
			return strconv.FormatInt(n, 10)
		}
	}
	if i := strings.IndexAny(text, ".,"); i > 0 && strings.Trim(text[i+1:], "0") == "" {
		return text[:i]
	}
	return text
}

// ParseDecimal reads a number that has a decimal point or a decimal comma. If it
// has both, the earlier mark groups its digits.
func ParseDecimal(text string) (float64, error) {
	plain := strings.ReplaceAll(text, ",", "")
	if strings.LastIndex(text, ",") > strings.LastIndex(text, ".") {
		plain = strings.Replace(strings.ReplaceAll(text, ".", ""), ",", ".", 1)
	}
	x, err := strconv.ParseFloat(plain, 64)
	if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
		return 0, fmt.Errorf("%.40q is not a number", text)
	}
	return x, nil
}

// ParseCount reads a whole number that is not negative, as a spreadsheet may have
// saved it: 12345, 12345.0, 12,345, 12 345 or 1.2345E+04. A blank or "-" is 0.
func ParseCount(text string) (int64, error) {
	if text == "" || text == "-" {
		return 0, nil
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err == nil && n >= 0 {
		return n, nil
	}
	x, err := ParseDecimal(ungrouped(text))
	if err != nil || x < 0 || x >= math.MaxInt64 || x != math.Trunc(x) {
		return 0, fmt.Errorf("%.40q is not a count", text)
	}
	return int64(x), nil
}

// ungrouped joins digits that are written in groups of three, and leaves other text as it is.
func ungrouped(text string) string {
	groups := strings.FieldsFunc(text, func(r rune) bool {
		return strings.ContainsRune(".,'", r) || unicode.IsSpace(r)
	})
	for i, group := range groups {
		inPlace := len(group) == 3 || i == 0 && len(group) < 3 && group != "0"
		if !inPlace || strings.Trim(group, "0123456789") != "" {
			return text
		}
	}
	if strings.IndexAny(text, "0123456789") != 0 {
		return text
	}
	return strings.Join(groups, "")
}

// ParseRange reads "A-B", "A", or "A-" for A up to open. The dash may be an en dash or two dots.
func ParseRange(text string, open int) (least, most int, err error) {
	low, high, isRange := strings.Cut(strings.NewReplacer("–", "-", "..", "-").Replace(text), "-")
	least, err = strconv.Atoi(strings.TrimSpace(low))
	switch high = strings.TrimSpace(high); {
	case err != nil || !isRange:
		return least, least, err
	case high == "":
		return least, max(least, open), nil
	}
	most, err = strconv.Atoi(high)
	return least, most, err
}
