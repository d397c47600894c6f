package eval

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/addr"
)

// instanceKey tells the instances of a block apart.
type instanceKey struct {
	kind  keyKind
	index int
	name  string
}

type keyKind uint8

const (
	noKey keyKind = iota
	indexKey
	nameKey
	// standIn is the key of the one instance that stands for those that we could not list.
	standIn
	// removedKey is that of an object which the run destroys. Its name is the key as an address spells it.
	removedKey
)

func keyFrom(value cty.Value) (instanceKey, bool) {
	if name, ok := knownString(value); ok {
		return instanceKey{kind: nameKey, name: name}, true
	}
	index, ok := knownInt(value)
	return instanceKey{kind: indexKey, index: index}, ok
}

func (k instanceKey) value() cty.Value {
	if k.kind == indexKey {
		return cty.NumberIntVal(int64(k.index))
	}
	return cty.StringVal(k.name)
}

// String returns the key as an address spells it.
func (k instanceKey) String() string {
	switch k.kind {
	case indexKey:
		return "[" + strconv.Itoa(k.index) + "]"
	case nameKey:
		return addr.SpellKey(k.value())
	case removedKey:
		return k.name
	case standIn:
		return addr.AnyKey
	}
	return ""
}
