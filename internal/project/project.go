// Package project holds many roots and the needs between them.
package project

import (
	"firstapply/internal/config"
	"firstapply/internal/order"
	"firstapply/internal/terragrunt"
)

// Project finds the roots around those that are being checked, on demand.
type Project struct {
	Units *terragrunt.Reader
	// Module returns the root module in a directory, or nil unless all of it can be read.
	Module func(dir string) *config.Module
}

// needs returns the needs that hold a root up.
func (p *Project) needs(dir string) []order.Need {
	if unit := p.Units.Unit(dir); unit != nil {
		return unit.Waits()
	}
	return nil
}

// Address names the block that states a need between roots.
func Address(need order.Need) string {
	if need.Why.Block == "" {
		return "dependencies"
	}
	return "dependency." + need.Why.Block
}
