//go:build devtools

package main

import (
	"cmp"
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A reading follows one type's create through the functions of its package.
type reading struct {
	*service
	create
	seen map[*ast.FuncDecl]bool
}

var (
	createField = regexp.MustCompile(`^Create(Context|WithoutTimeout)?$`)
	// otherStep matches the functions that a create calls for another purpose.
	otherStep = regexp.MustCompile(`(?i)read$|delete$|^expand|^flatten`)
	waitCall  = regexp.MustCompile(
		`ThenPoll$|OperationWait|^WaitForState|^PollUntilDone$|^WaitForCompletion|^PollingWait`)
	lockCall = regexp.MustCompile(`^(Multiple)?By(ID|Name)$|^Lock$|^LockedCall$`)
	// idFunction matches the functions that build or parse an Azure id, and finds what it is the id of.
	idFunction  = regexp.MustCompile(`^(?:New|Parse)?(\w+?)ID(?:Insensitively)?$`)
	keyFunction = regexp.MustCompile(`(?i)lock|mutex`)
)

// resource reads a Create method, or a function that returns a resource with a Create field.
func (r *reading) resource(function *ast.FuncDecl) {
	r.place = r.positions.Position(function.Pos()).Filename
	isMethod := function.Recv != nil
	if isMethod {
		r.function(function)
	}
	for node := range ast.Preorder(function) {
		pair, ok := node.(*ast.KeyValueExpr)
		switch {
		case !ok:
		case isMethod && lastName(pair.Key) == "Timeout":
			r.timeout = cmp.Or(r.timeout, r.duration(pair.Value))
		case isMethod || !createField.MatchString(lastName(pair.Key)):
		case lastName(pair.Value) == "DefaultTimeout":
			r.timeout = r.duration(pair.Value)
		default:
			r.function(r.functions[lastName(pair.Value)])
		}
	}
}

func (r *reading) function(function *ast.FuncDecl) {
	if function == nil || r.seen[function] {
		return
	}
	r.seen[function] = true
	for node := range ast.Preorder(function) {
		switch n := node.(type) {
		case *ast.CallExpr:
			r.call(n, function)
		case *ast.CompositeLit:
			r.retryOptions(n, function)
		}
	}
}

func (r *reading) call(call *ast.CallExpr, in *ast.FuncDecl) {
	name, qualifier := lastName(call), rootName(call)
	switch {
	case waitCall.MatchString(name):
		r.waits = true
	case lockCall.MatchString(name) && len(call.Args) > 0:
		r.locks = append(r.locks, r.lockName(call, in))
	case name == "Sleep" && qualifier == "time":
		r.sleeps = append(r.sleeps, cmp.Or(spell(r.duration(call)), "?"))
	case (name == "Retry" || name == "RetryContext") && len(call.Args) > 1:
		r.addRetry(name, r.patience(call.Args[len(call.Args)-2], in))
		r.collectErrors(call.Args[len(call.Args)-1])
	}
	if otherStep.MatchString(name) {
		return
	}
	if name == qualifier {
		r.function(r.functions[name])
	} else if in.Recv != nil && len(in.Recv.List[0].Names) > 0 && in.Recv.List[0].Names[0].Name == qualifier {
		r.function(r.functions[receiverOf(in)+name])
	}
}

// retryOptions reads the options of one of google's requests.
func (r *reading) retryOptions(options *ast.CompositeLit, in *ast.FuncDecl) {
	predicates, ok := field(options, "ErrorRetryPredicates").(*ast.CompositeLit)
	if !ok {
		return
	}
	for _, predicate := range predicates.Elts {
		r.addRetry(cmp.Or(lastName(predicate), "?"), r.patience(field(options, "Timeout"), in))
		r.collectErrors(predicate)
	}
}

// collectErrors adds the texts that a function, named or written in place, looks for in an error.
func (r *reading) collectErrors(function ast.Expr) {
	var body ast.Node = function
	if named := r.functions[lastName(function)]; named != nil {
		body = named
	}
	for node := range ast.Preorder(body) {
		if call, ok := node.(*ast.CallExpr); ok && lastName(call) == "Contains" && len(call.Args) == 2 {
			if text := r.text(call.Args[1]); text != "" {
				r.errors = append(r.errors, text)
			}
		}
	}
}

func (r *reading) patience(limit ast.Expr, in *ast.FuncDecl) string {
	if variable, ok := limit.(*ast.Ident); ok {
		limit = cmp.Or(assigned(in, variable.Name, limit.Pos()), limit)
	}
	if slices.Contains([]string{"Timeout", "Until"}, lastName(limit)) {
		return ownTimeout
	}
	return cmp.Or(spell(r.duration(limit)), "?")
}

var units = map[string]time.Duration{
	"Millisecond": time.Millisecond, "Second": time.Second, "Minute": time.Minute, "Hour": time.Hour,
}

// duration returns the value of a product of constants, which a call may wrap. It is 0 for anything else.
func (r *reading) duration(e ast.Expr) time.Duration {
	switch e := e.(type) {
	case *ast.BasicLit:
		n, _ := strconv.Atoi(e.Value)
		return time.Duration(n)
	case *ast.SelectorExpr:
		return units[e.Sel.Name]
	case *ast.Ident:
		return r.duration(r.values[e.Name])
	case *ast.CallExpr:
		if len(e.Args) == 1 {
			return r.duration(e.Args[0])
		}
	case *ast.BinaryExpr:
		if e.Op == token.MUL {
			return r.duration(e.X) * r.duration(e.Y)
		}
	}
	return 0
}

// lockName says what a lock is on: google's template, azurerm's kind of name or of id, or else the name
// of the variable or the function that gives the key.
func (r *reading) lockName(lock *ast.CallExpr, in *ast.FuncDecl) string {
	if strings.HasSuffix(lastName(lock), "ByName") {
		kind := lock.Args[len(lock.Args)-1]
		return "name of " + cmp.Or(r.text(kind), lastName(kind), "?")
	}
	key := lock.Args[0]
	variable := rootName(key)
	if value := assigned(in, variable, lock.Pos()); value != nil {
		key = value
	}
	if collection, ok := key.(*ast.Ident); ok {
		variable, key = collection.Name, cmp.Or(assigned(in, collection.Name, lock.Pos()), key)
	}
	for node := range ast.Preorder(key) {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			continue
		}
		name := lastName(call)
		if strings.HasPrefix(name, "ReplaceVars") && len(call.Args) > 0 {
			return cmp.Or(r.text(call.Args[len(call.Args)-1]), "?")
		}
		if match := idFunction.FindStringSubmatch(name); match != nil {
			return "id of " + match[1]
		}
		if name == "Get" && len(call.Args) == 1 && r.text(call.Args[0]) != "" {
			return "{{" + r.text(call.Args[0]) + "}}"
		}
		if keyFunction.MatchString(name) {
			return name
		}
	}
	return cmp.Or(r.text(key), variable)
}

// assigned returns what a function last assigns to a variable before a position, or ranges over with it, or nil.
func assigned(function *ast.FuncDecl, variable string, before token.Pos) (value ast.Expr) {
	for node := range ast.Preorder(function) {
		var to, from ast.Expr
		switch n := node.(type) {
		case *ast.AssignStmt:
			to, from = n.Lhs[0], n.Rhs[0]
		case *ast.RangeStmt:
			to, from = n.Value, n.X
		}
		if name, ok := to.(*ast.Ident); ok && name.Name == variable && node.Pos() < before {
			value = from
		}
	}
	return value
}
