package caller

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
)

// variant is one value that a caller may pass for a part. Without a constant it is a value that is
// there and that nothing is compared with: any text, a collection with elements.
type variant struct {
	constant cty.Value
	// apart gives a filled map keys that no other map has.
	apart bool
}

func (v variant) filled() bool { return v.constant == cty.NilVal }

func (v variant) equals(other variant) bool {
	return v.filled() == other.filled() && (v.filled() || v.constant.RawEquals(other.constant))
}

// variants lists the values that may change what the module does with a part, the most promising first.
func (s *shape) variants() []variant {
	variants := []variant{{}}
	if s.favoured != nil {
		variants = []variant{*s.favoured, {}}
	}
	constants := slices.Clone(s.literals)
	switch s.form() {
	case flag:
		variants, constants = variants[:len(variants)-1], append(constants, cty.True, cty.False)
	case number:
		for _, literal := range s.literals {
			if n, ok := wholeNumber(literal); ok && n >= filledNumber {
				constants = append(constants, cty.NumberIntVal(int64(n+1)))
			}
		}
		constants = append(constants, cty.Zero)
	case list:
		constants = append(constants, cty.EmptyTupleVal)
	case mapping:
		constants = append(constants, cty.EmptyObjectVal)
	}
	for _, constant := range constants {
		variants = append(variants, variant{constant: constant})
	}
	const most = 10
	var fitting []variant
	for _, v := range variants {
		if len(fitting) < most && s.fits(v) && !slices.ContainsFunc(fitting, v.equals) {
			fitting = append(fitting, v)
		}
	}
	return fitting
}

func (s *shape) fits(v variant) bool {
	return v.filled() || v.constant.IsNull() || formOfValue(v.constant) == s.form() && !s.ty.IsTupleType()
}

// describe says in words that a part has a variant.
func (s *shape) describe(v variant) string {
	name, value := "`"+s.address()+"`", v.constant
	switch form := s.form(); {
	case v.filled() && (form == list || form == mapping):
		return name + notEmpty
	case v.filled() && form == number:
		return fmt.Sprintf("%s is %d", name, filledNumber)
	case v.filled() && slices.ContainsFunc(s.literals, isWord):
		return name + s.otherThanTested()
	case v.filled():
		return name + " is set"
	case value.IsNull():
		return name + " is null"
	case form == list || form == mapping || value.RawEquals(cty.StringVal("")):
		return name + " is empty"
	case form == flag:
		return name + " is " + strconv.FormatBool(value.True())
	case s.input.Secret():
		return name + " has a value that the module tests for"
	case form == number:
		return name + " is " + value.AsBigFloat().String()
	}
	return fmt.Sprintf("%s is %.60q", name, value.AsString())
}

const notEmpty = " is not empty"

// Implies reports whether one description holds wherever another does. To set an element fills its collection.
func Implies(given, setting string) bool {
	collection, filled := strings.CutSuffix(setting, "`"+notEmpty)
	return given == setting || filled && strings.HasPrefix(given, collection+addr.AnyKey)
}

// otherThanTested describes text that equals none of the literals that the part is compared with.
func (s *shape) otherThanTested() string {
	const most = 3
	var words []string
	for _, literal := range s.literals {
		if isWord(literal) && literal.Type() == cty.String {
			words = append(words, fmt.Sprintf("%.60q", literal.AsString()))
		}
	}
	if len(words) == 0 || len(words) > most || s.input.Secret() {
		return " has a value that the module does not test for"
	}
	return " is other than " + strings.Join(words, " and ")
}

// isWord reports whether a literal is anything but null or "".
func isWord(literal cty.Value) bool {
	return !literal.IsNull() && !literal.RawEquals(cty.StringVal(""))
}
