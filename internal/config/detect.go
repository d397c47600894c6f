package config

import (
	"cmp"
	"io/fs"
	"iter"
	"slices"

	"firstapply/internal/engine"
)

// Launcher is what a program that starts the engine adds to the clues about it.
type Launcher struct {
	// Prefers is the engine that it runs unless told otherwise. It runs the other just as well.
	Prefers engine.Kind
	// Dir is where it is started, and so where version managers look for their files.
	Dir string
	// RequiredVersion is its own constraint on the engine's version, or "".
	RequiredVersion string
}

// readRoot settles the engine and reads the root for it.
func (ld *load) readRoot(entries []fs.DirEntry, lock lockFile) *directory {
	launcher := ld.options.Launcher
	kind, version := ld.options.Engine, ld.options.EngineVersion
	if kind == "" && hasTofuFiles(entries) {
		kind, ld.config.Twin = engine.OpenTofu, ld.twinOf(entries)
	}
	// Every engine's decoder notes the requirements, and this one is the likeliest to be used again.
	likely := cmp.Or(kind, lock.engine, launcher.Prefers, engine.Terraform)
	required := ld.readDirectory(ld.dir, entries, engine.Latest(likely)).versions.with(launcher.RequiredVersion)
	if kind == "" && required.language {
		kind = engine.OpenTofu
	}
	if kind = cmp.Or(kind, lock.engine); kind == "" || version == (engine.Version{}) {
		pin := ld.nearestPin(kind)
		kind, version = cmp.Or(kind, pin.Kind), cmp.Or(version, pin.Version)
	}
	kinds := []engine.Kind{cmp.Or(kind, engine.Terraform)}
	if kind == "" && launcher.Prefers != "" {
		kinds = []engine.Kind{launcher.Prefers, launcher.Prefers.Other()}
	}
	ld.candidates = candidates(kinds, version, required)
	ld.config.Engine = engine.Engine{Kind: kinds[0], Version: cmp.Or(version, engine.Latest(kinds[0]).Version)}
	for first := range ld.candidates {
		ld.config.Engine = first
		break
	}
	return ld.readDirectory(ld.dir, entries, ld.config.Engine)
}

// candidates yields the engines that meet a root's requirements: first the releases that the predictions were
// checked against, from the newest back, and then the later ones. A version, if there is one, is taken as it is.
func candidates(kinds []engine.Kind, version engine.Version, required versionRequirements) iter.Seq[engine.Engine] {
	return func(yield func(engine.Engine) bool) {
		for _, lines := range []func(engine.Kind) []engine.Version{engine.Lines, engine.LaterLines} {
			for _, kind := range kinds {
				for _, line := range lines(kind) {
					e := engine.Engine{Kind: kind, Version: line}
					if (line == version || version == engine.Version{} && required.allow(e)) && !yield(e) {
						return
					}
				}
			}
		}
	}
}

// engineForSyntax returns a candidate that accepts all the syntax which the assumed engine has refused.
func (ld *load) engineForSyntax() (engine.Engine, bool) {
	if len(ld.lacking) > 0 {
		for e := range ld.candidates {
			if !slices.ContainsFunc(ld.lacking, func(f engine.Feature) bool { return !e.Has(f) }) {
				return e, true
			}
		}
	}
	return engine.Engine{}, false
}

// twinOf returns Terraform for a root whose .tofu files only stand in for .tf files, unless those shut Terraform out.
func (ld *load) twinOf(entries []fs.DirEntry) engine.Kind {
	if !onlyShadows(entries) {
		return ""
	}
	latest := engine.Latest(engine.Terraform)
	root := ld.readDirectory(ld.dir, entries, latest)
	for range candidates([]engine.Kind{latest.Kind}, engine.Version{}, root.versions) {
		if len(root.lacking) == 0 {
			return latest.Kind
		}
	}
	return ""
}
