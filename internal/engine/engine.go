// Package engine holds the one table of differences between Terraform, OpenTofu and their versions.
package engine

import "fmt"

// Kind is an engine, named by its command.
type Kind string

// The engines.
const (
	Terraform Kind = "terraform"
	OpenTofu  Kind = "tofu"
)

// Title returns the engine's name as prose spells it.
func (k Kind) Title() string {
	if k == OpenTofu {
		return "OpenTofu"
	}
	return "Terraform"
}

// Version is a release line. No behaviour that we model changes within one.
type Version struct{ Major, Minor int }

func (v Version) String() string { return fmt.Sprintf("%d.%d", v.Major, v.Minor) }

// Before reports whether v is older than other.
func (v Version) Before(other Version) bool {
	return v.Major < other.Major || v.Major == other.Major && v.Minor < other.Minor
}

// Engine is the program whose run we predict.
type Engine struct {
	Kind    Kind
	Version Version
}

// Latest returns the newest release of an engine that the predictions were checked against. It is the one
// that we assume. The table of features also covers the LaterLines.
func Latest(kind Kind) Engine {
	if kind == OpenTofu {
		return Engine{OpenTofu, Version{1, 11}}
	}
	return Engine{Terraform, Version{1, 15}}
}

func (e Engine) String() string { return e.Kind.Title() + " " + e.Version.String() }
