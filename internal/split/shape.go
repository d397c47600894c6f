package split

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/config"
)

// shape is how a block's instances are collected.
type shape uint8

const (
	single   shape = iota
	optional       // enabled
	counted
	keyed
)

func shapeOf(r config.Repetition) shape {
	switch {
	case r.Count != nil:
		return counted
	case r.ForEach != nil:
		return keyed
	case r.Enabled != nil:
		return optional
	}
	return single
}

func (s shape) repeated() bool { return s == counted || s == keyed }

// each returns an expression of the same shape as a collection, whose elements are made from its own.
func (s shape) each(collection string, element func(instance string) string) string {
	switch s {
	case optional:
		return fmt.Sprintf("one([for instance in %s[*] : %s])", collection, element("instance"))
	case counted:
		return fmt.Sprintf("[for instance in %s : %s]", collection, element("instance"))
	case keyed:
		return fmt.Sprintf("{ for key, instance in %s : key => %s }", collection, element("instance"))
	}
	return element(collection)
}

func (s shape) collect(element cty.Type) cty.Type {
	switch {
	case s.repeated() && element.HasDynamicTypes():
		return cty.DynamicPseudoType
	case s == counted:
		return cty.List(element)
	case s == keyed:
		return cty.Map(element)
	}
	return element
}
