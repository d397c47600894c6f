//go:build devtools && linux

package main

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"firstapply/internal/atomicfile"
	"firstapply/internal/catalog"
	"firstapply/internal/config"
)

// planner is what the probe needs of a provider.
type planner interface {
	validate(typeName string, ty cty.Type, written cty.Value) ([]complaint, error)
	plan(typeName string, ty cty.Type, prior, proposed, written cty.Value) (answer, error)
}

// probeReleases plans each resource type with the first release that has it, and stores the results.
func probeReleases(o options, p *provider, releases []*contents) error {
	stored, err := readResults(o.resultsPath(p))
	if err != nil {
		return err
	}
	found, seen, patterns := results{}, map[string]bool{}, strings.Split(o.types, ",")
	for name, result := range stored {
		if !catalog.GlobAny(patterns, name) {
			found[name] = result
		}
	}
	for _, r := range releases {
		pending := map[string]*catalog.Schema{}
		for key, schema := range r.schemas {
			isWanted := catalog.GlobAny(patterns, key.Type) && !slices.Contains(p.Skip, key.Type)
			if key.Mode == config.Managed && r.program != "" && isWanted && !seen[key.Type] {
				pending[key.Type], seen[key.Type] = schema, true
			}
		}
		if len(pending) > 0 {
			if err := probeRelease(o, p, r, pending, found); err != nil {
				return err
			}
		}
	}
	if len(found) == 0 {
		return nil
	}
	log.Printf("%s: tried %d types, and has results for %d", p.Source, len(seen), len(found))
	return atomicfile.Replace(o.resultsPath(p), []byte(found.text()))
}

func probeRelease(o options, p *provider, r *contents, pending map[string]*catalog.Schema, found results) error {
	mock := startMock()
	defer mock.Close()
	settings, err := settingsOf(p, r.schemas[catalog.Key{Mode: "provider"}])
	if err != nil {
		return err
	}
	running := &plugin{program: r.program, settings: settings, environment: []string{
		"HOME=" + o.scratch, "TMPDIR=" + o.scratch, "HTTP_PROXY=" + mock.URL, "HTTPS_PROXY=" + mock.URL, "GOGC=400",
	}}
	for name, value := range p.Environment {
		running.environment = append(running.environment, name+"="+strings.ReplaceAll(value, "{mock}", mock.URL))
	}
	defer running.stop()
	if err := running.start(); err != nil {
		return err
	}
	for _, refusal := range running.refusal {
		log.Printf("%s refuses its settings: %.200q", p.Source, refusal.text)
	}
	for i, name := range slices.Sorted(maps.Keys(pending)) {
		if i%100 == 99 {
			log.Printf("%s %s: %d of %d types", p.Source, r.Version, i+1, len(pending))
		}
		t := &trial{specimen: newSpecimen(name, pending[name], p.Values), provider: running}
		if result := t.run(); result != nil {
			found[name] = result
		}
		if t.err != nil {
			return fmt.Errorf("%s: %w", name, t.err)
		}
		fallsShort := found[name] == nil || t.silences > 0 || len(found[name].replacing) == 0 && t.complaint != ""
		if o.verbose && fallsShort {
			log.Printf("%s: planned %t, %d calls unanswered: %.300q", name, found[name] != nil, t.silences, t.complaint)
		}
	}
	return nil
}

// settingsOf returns the provider block: what it requires, made up, and what providers.hcl gives.
func settingsOf(p *provider, schema *catalog.Schema) (cty.Value, error) {
	given := map[string]cty.Value{}
	if !p.Settings.IsNull() {
		given = p.Settings.AsValueMap()
	}
	block := newSpecimen("provider", schema, p.Values).block(onlyRequired).AsValueMap()
	for name, value := range given {
		f := schema.Field(name)
		if f == nil {
			return cty.NilVal, fmt.Errorf("providers.hcl: there is no setting %q", name)
		}
		if f.Nested != nil {
			nested, err := settingsOf(&provider{Settings: value}, f.Nested)
			if err != nil {
				return cty.NilVal, err
			}
			value = collect(f.Nesting, nested)
		}
		var err error
		if block[name], err = convert.Convert(value, f.Type()); err != nil {
			return cty.NilVal, fmt.Errorf("providers.hcl: setting %q: %w", name, err)
		}
	}
	return cty.ObjectVal(block), nil
}

// trial is the probe of one resource type.
type trial struct {
	*specimen
	provider planner
	// silences counts the calls that crashed the provider or ran out of time.
	silences int
	// size is the number of fields in the type, with which the cost of a plan grows. effort adds it
	// up over the plans for single arguments.
	size, effort int
	// complaint is the latest reason why a plan failed, and err is what has stopped the probe.
	complaint string
	err       error
}

// These bound the time that one type can take. A type above largestSize is planned just once.
const (
	mostSilences = 2
	mostEffort   = 12000
	largestSize  = 3000
)

func sizeOf(schema *catalog.Schema) int {
	size := len(schema.Fields)
	for _, f := range schema.Fields {
		if f.Nested != nil {
			size += sizeOf(f.Nested)
		}
	}
	return size
}

// run returns nil for a type that the provider will not plan.
func (t *trial) run() *result {
	withOptional := func(_ string, f *catalog.Field) setting {
		if f.Computed || f.Block {
			return omitted
		}
		return first
	}
	var r *result
	t.size = sizeOf(t.schema)
	// Any argument can make a provider plan an attribute.
	for _, choose := range []chooser{onlyRequired, withOptional, only(allPaths, first)} {
		written, planned, ok := t.create(choose)
		if !ok {
			continue
		}
		if r == nil {
			r = t.cautiousResult()
		}
		if r.add(t.schema, written, planned); t.size > largestSize {
			return r
		}
	}
	if r != nil {
		r.replacing = t.replacing()
	}
	return r
}

// cautiousResult takes every computed attribute as known, until a plan that omits it says otherwise.
func (t *trial) cautiousResult() *result {
	r := &result{observed: map[string]bool{}}
	for _, f := range t.schema.Fields {
		if f.Computed {
			r.known = append(r.known, f.Name)
		}
	}
	return r
}

// add records one plan. What any plan knew counts as known.
func (r *result) add(schema *catalog.Schema, written, planned cty.Value) {
	for _, f := range schema.Fields {
		if !f.Computed && !f.Block || !written.GetAttr(f.Name).RawEquals(leftOut(f)) {
			continue
		}
		isUnknown, isFirst := !planned.GetAttr(f.Name).IsKnown(), !r.observed[f.Name]
		isThis := func(name string) bool { return name == f.Name }
		r.observed[f.Name] = true
		switch {
		case f.Block && isUnknown && isFirst:
			r.unknown = append(r.unknown, f.Name)
		case f.Block && !isUnknown:
			r.unknown = slices.DeleteFunc(r.unknown, isThis)
		case !f.Block && isUnknown && isFirst:
			r.known = slices.DeleteFunc(r.known, isThis)
		case !f.Block && !isUnknown && !slices.Contains(r.known, f.Name):
			r.known = append(r.known, f.Name)
		}
	}
}

// create plans a new object. It keeps nonsense values where the provider takes them, since a real
// one is more likely to be a special case.
func (t *trial) create(choose chooser) (written, planned cty.Value, ok bool) {
	nothing := cty.NullVal(t.schema.Type())
	written = t.block(choose)
	a, ok := t.plan(nothing, written, written)
	if !ok && t.mendAll(choose) {
		written = t.block(choose)
		a, ok = t.plan(nothing, written, written)
	}
	return written, a.planned, ok && !a.planned.IsNull()
}

func (t *trial) mendAll(choose chooser) (changed bool) {
	for t.mayGoOn() {
		complaints, err := t.provider.validate(t.typeName, t.schema.Type(), t.block(choose))
		if !t.answered(err) || !t.mend(complaints) {
			break
		}
		changed = true
	}
	return changed
}

func (t *trial) plan(prior, proposed, written cty.Value) (a answer, ok bool) {
	if !t.mayGoOn() {
		return answer{}, false
	}
	a, err := t.provider.plan(t.typeName, t.schema.Type(), prior, proposed, written)
	if len(a.complaints) > 0 {
		t.complaint = a.complaints[0].text
	}
	return a, t.answered(err) && len(a.complaints) == 0
}

func (t *trial) mayGoOn() bool { return t.err == nil && t.silences < mostSilences }

func (t *trial) answered(err error) bool {
	if errors.Is(err, errNoAnswer) {
		t.silences++
		t.complaint = err.Error()
	} else if err != nil {
		t.err = err
	}
	return err == nil
}
