//go:build devtools

package main

import (
	"debug/elf"
	"debug/gosym"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const awsServices = "github.com/hashicorp/terraform-provider-aws/internal/service/"

// awsBinaryTables reads the aws provider's creates from its machine code, which is far smaller than its repository.
func awsBinaryTables(name string) (tables []table, err error) {
	file, err := elf.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	p, err := readProgram(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	creates := newAWSProvider(p).creates()
	if len(creates) == 0 {
		return nil, fmt.Errorf("%s registers no aws resource types", name)
	}
	credit := "hashicorp/terraform-provider-aws (MPL-2.0), the program " + filepath.Base(name)
	return []table{createsTable("aws", credit, creates)}, nil
}

type awsProvider struct {
	*program
	// services holds the services' functions, by names such as "eks.resourceClusterCreate" in lower case.
	services map[string]*gosym.Func
}

func shortName(function *gosym.Func) string { return strings.TrimPrefix(function.Name, awsServices) }

func newAWSProvider(p *program) awsProvider {
	services := map[string]*gosym.Func{}
	for i := range p.functions.Funcs {
		if function := &p.functions.Funcs[i]; strings.HasPrefix(function.Name, awsServices) {
			services[strings.ToLower(shortName(function))] = function
		}
	}
	return awsProvider{p, services}
}

func (a awsProvider) creates() []create {
	var creates []create
	for name, function := range a.services {
		if !strings.HasSuffix(name, ").sdkresources") && !strings.HasSuffix(name, ").frameworkresources") {
			continue
		}
		// Each registration has the function that makes the resource, and then the type's name.
		var factory *gosym.Func
		for _, s := range a.steps(function) {
			if s.value != nil {
				factory = s.value
			} else if factory != nil && strings.HasPrefix(s.text, "aws_") {
				creates, factory = append(creates, a.create(s.text, factory)), nil
			}
		}
	}
	return creates
}

var awsCreateNames = []*regexp.Regexp{
	regexp.MustCompile(`Create(Update|OrUpdate)?$`),
	regexp.MustCompile(`(Put|Upsert|Set)$`),
	regexp.MustCompile(`Update$`),
}

func (a awsProvider) create(typeName string, factory *gosym.Func) create {
	c := create{typeName: typeName}
	steps := a.steps(factory)
	// A factory sets the create timeout before the others.
	if i := slices.IndexFunc(steps, func(s step) bool { return s.duration != 0 }); i >= 0 {
		c.timeout = steps[i].duration
	}
	if function := a.createFunction(factory, steps); function != nil {
		c.place = shortName(function)
		a.follow(function, &c, map[*gosym.Func]bool{})
	}
	return c
}

func (a awsProvider) createFunction(factory *gosym.Func, steps []step) *gosym.Func {
	// With the plugin framework, newThing makes a thing whose method is Create.
	service, name, _ := strings.Cut(strings.ToLower(shortName(factory)), ".")
	if method := a.services[service+".(*"+strings.TrimPrefix(name, "new")+").create"]; method != nil {
		return method
	}
	for _, pattern := range awsCreateNames {
		for _, s := range steps {
			if s.value != nil && pattern.MatchString(s.value.Name) {
				return s.value
			}
		}
	}
	return nil
}

var (
	awsRetry = regexp.MustCompile(`/(?:tfresource|retry)\.([Rr]etry(?:G?When\w*|Context)?)(?:\[|$)`)
	// awsErrorTest matches the functions that compare an error's code or message with a text.
	awsErrorTest = regexp.MustCompile(`/(tfawserr\.Err\w+|errs\.(IsAErrorMessageContains|Contains))(\[|$)`)
	awsWait      = regexp.MustCompile(`WaitForState|Waiter\)\.Wait|tfresource\.WaitUntil`)
	// awsOtherStep matches what a create calls to read back, or to convert its arguments.
	awsOtherStep = regexp.MustCompile(`(?i)read$|delete$|\.(expand|flatten|find|status)`)
)

// follow reads a function, and those of the services that it calls or hands on.
func (a awsProvider) follow(function *gosym.Func, c *create, seen map[*gosym.Func]bool) {
	if seen[function] || !strings.HasPrefix(function.Name, awsServices) || awsOtherStep.MatchString(function.Name) {
		return
	}
	seen[function] = true
	// The constants since the last call are taken for the arguments of the next.
	var texts, durations []string
	for _, s := range a.steps(function) {
		switch {
		case s.text != "":
			texts = append(texts, s.text)
		case s.duration != 0:
			durations = append(durations, spell(s.duration))
		case s.value != nil:
			a.follow(s.value, c, seen)
		case !strings.HasPrefix(s.call.Name, "runtime."):
			c.addAWSCall(s.call.Name, texts, durations)
			texts, durations = nil, nil
			a.follow(s.call, c, seen)
		}
	}
}

func (c *create) addAWSCall(callee string, texts, durations []string) {
	if len(durations) == 0 {
		durations = []string{"?"}
	}
	switch retry := awsRetry.FindStringSubmatch(callee); {
	case retry != nil && strings.Contains(retry[1], "NotFound"):
		// The create has succeeded, and waits until it can read its own object.
	case retry != nil:
		c.addRetry(retry[1], durations[len(durations)-1])
		c.errors = append(c.errors, texts...)
	case awsErrorTest.MatchString(callee):
		c.errors = append(c.errors, texts...)
	case awsWait.MatchString(callee):
		c.waits = true
	case strings.HasSuffix(callee, "(*mutexKV).Lock"):
		c.locks = append(c.locks, "yes")
	case callee == "time.Sleep":
		c.sleeps = append(c.sleeps, durations...)
	}
}
