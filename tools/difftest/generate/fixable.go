//go:build devtools

package generate

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Fixable is a root with findings that offer fixes, and another way to use its code that `fix` does not see.
// Its terraform_data.seed is to exist before it is applied, so that only firstapply finds that id unknown.
type Fixable struct {
	Files map[string]string
	// Otherwise adds or replaces files: other values of the variables, or another caller of the module.
	Otherwise map[string]string
}

// ValuesFile holds the values of a Fixable's variables.
const ValuesFile = "terraform.tfvars"

// Under these settings, one terraform_data names another by its input.
const fixableSettings = `name "terraform_data" {
  argument  = "triggers_replace"
  target    = "terraform_data"
  attribute = "input"
}
`

const seedBlock = "resource \"terraform_data\" \"seed\" {}\n"

// input is a variable, with the value that `fix` sees and the others that it may have.
type input struct {
	name, declaration, seen string
	others                  []string
}

type fixableBuilder struct {
	random   *rand.Rand
	inModule bool
	inputs   []input
	// id is an expression for the id of the seed.
	id   string
	body strings.Builder
}

// NewFixable returns the root of a seed.
func NewFixable(seed uint64) Fixable {
	b := &fixableBuilder{random: rand.New(rand.NewPCG(seed, 13)), id: "terraform_data.seed.id"}
	if b.inModule = b.random.IntN(3) > 0; b.inModule {
		b.id = b.input("", b.id)
	}
	for n := range 2 {
		b.race(n)
	}
	b.guardedRead()
	f := Fixable{Files: map[string]string{".firstapply.hcl": fixableSettings}, Otherwise: map[string]string{}}
	var seen, other string
	for _, in := range b.inputs {
		fmt.Fprintf(&b.body, "variable %q {\n%s\n}\n", in.name, in.declaration)
		seen += in.name + " = " + in.seen + "\n"
		other += in.name + " = " + b.oneOf(append(in.others, in.seen)...) + "\n"
	}
	if b.inModule {
		call := func(name, arguments string) string {
			return "module \"" + name + "\" {\nsource = \"./m\"\n" + arguments + "}\n"
		}
		f.Files["m/main.tf"], f.Files["main.tf"] = b.body.String(), seedBlock+call("seen", seen)
		f.Otherwise["other.tf"] = call("other", other)
	} else {
		f.Files["main.tf"], f.Files[ValuesFile], f.Otherwise[ValuesFile] = seedBlock+b.body.String(), seen, other
	}
	return f
}

func (b *fixableBuilder) oneOf(choices ...string) string { return choices[b.random.IntN(len(choices))] }

// input declares a variable, and returns the reference to it. Only a caller can pass a sensitive value unasked.
func (b *fixableBuilder) input(declaration, seen string, others ...string) string {
	if b.inModule && len(others) > 0 {
		others = append(others, "sensitive("+b.oneOf(others...)+")")
	}
	name := fmt.Sprint("v", len(b.inputs))
	b.inputs = append(b.inputs, input{name, declaration, seen, others})
	return "var." + name
}

func (b *fixableBuilder) local(value string) string {
	name := fmt.Sprint("l", b.body.Len())
	fmt.Fprintf(&b.body, "locals {\n%s = %s\n}\n", name, value)
	return "local." + name
}

// race writes a block that names another. The two spell one name for the values that `fix` sees.
func (b *fixableBuilder) race(n int) {
	stem := fmt.Sprint("n", n)
	text := func(seen string) string {
		return b.input(b.oneOf("type = string", "", "type = string\nsensitive = true"),
			`"`+seen+`"`, `"other"`, `""`, "null")
	}
	whole, suffix := text(stem+"-default"), b.input("type = string", `"default"`, `"other"`)
	spell := func() string {
		var name string
		switch b.random.IntN(9) {
		case 0, 1:
			name = `"` + stem + `-default"`
		case 2, 3:
			name = `"` + stem + `-${` + suffix + `}"`
		case 4:
			name = whole
		case 5:
			name = text(stem + "-default")
		case 6:
			name = `"` + stem + `-${terraform.workspace}"`
		case 7:
			name = `"${` + b.local(`"`+stem+`-"`) + `}` + b.oneOf("default", "${"+suffix+"}") + `"`
		default:
			name = b.oneOf("lower", "trimspace") + `("` + stem + `-${` + suffix + `}")`
		}
		if b.random.IntN(4) == 0 {
			return b.local(name)
		}
		return name
	}
	name, mention, theirs, ours := spell(), "", "", ""
	if mention = name; b.random.IntN(3) > 0 {
		mention = spell()
	}
	keys := func() string {
		return "for_each = toset(" + b.input("", `["`+stem+`"]`, "[]", `["`+stem+`", "b"]`) + ")"
	}
	count := func() string { return "count = " + b.input("type = number", "1", "0", "2") }
	switch b.random.IntN(12) {
	case 0:
		theirs = count()
		ours = b.oneOf(theirs, theirs, count(), "")
	case 1:
		theirs = b.oneOf(keys(), `for_each = toset(["`+stem+`"])`)
		if name, mention = "each.key", `"`+stem+`"`; b.random.IntN(2) == 0 {
			ours, mention = b.oneOf(theirs, keys()), b.oneOf("each.key", mention)
		}
	case 2:
		ours = count()
	case 3:
		theirs = "lifecycle {\nignore_changes = [input]\n}"
	}
	fmt.Fprintf(&b.body, "resource \"terraform_data\" \"creator%d\" {\n%s\ninput = %s\n}\n", n, theirs, name)
	fmt.Fprintf(&b.body, "resource \"terraform_data\" \"user%d\" {\n%s\ntriggers_replace = %s\n}\n", n, ours, mention)
}

// guardedRead writes a block whose instances hang on try or can, around a value that is partly unknown.
func (b *fixableBuilder) guardedRead() {
	object := func(id string) string { return "{ rules = { a = " + id + " } }" }
	var source string
	switch choice := b.random.IntN(6); {
	case choice == 0:
		b.guardedInstance()
		return
	case choice < 3 && b.inModule:
		declaration := b.oneOf("type = any", "default = null", "type = map(map(string))",
			"type = object({ rules = map(string) })\nnullable = false")
		others := []string{object(`"x"`), "null", "{}"}
		if strings.Contains(declaration, "nullable") {
			others = others[:1]
		} else if !strings.Contains(declaration, "map") {
			others = append(others, `"text"`)
		}
		source = b.input(declaration, object("terraform_data.seed.id"), others...)
	case choice == 3:
		source = b.local(b.input("type = bool", "true", "false") + " ? " + object(b.id) + " : null")
	case choice == 4:
		source = b.local("merge(" + b.local(object(b.id)) + ", " +
			b.oneOf("{ more = 1 }", b.input("", "{}", "null", "{ rules = {} }")) + ")")
	default:
		source = b.local(object(b.id))
	}
	selection := source + b.oneOf(".rules", ".rules", `["rules"]`,
		"["+b.input("type = string", `"rules"`, `"absent"`, "null")+"]")
	fallback := b.oneOf("{}", "{}", b.local("{}"), b.input("", "{ spare = {} }", "{}", "null")+".spare")
	b.repeated(b.oneOf(
		"for_each = try("+selection+", "+fallback+")",
		"for_each = try("+b.local("{}")+".absent, "+selection+", {})",
		"count = can("+selection+") ? 1 : 0",
	))
}

func (b *fixableBuilder) guardedInstance() {
	fmt.Fprintf(&b.body, "resource \"terraform_data\" \"some\" {\ncount = %s\ninput = %s\n}\n",
		b.input("type = number", "1", "0", "2"), b.input("", "{ a = 1 }", "null", "{}"))
	instance := "terraform_data.some[0]" + b.oneOf("", "", ".id", ".input", ".input.a")
	b.repeated("count = " + b.oneOf("can("+instance+")", "try("+instance+", null) != null") + " ? 1 : 0")
}

func (b *fixableBuilder) repeated(repetition string) {
	fmt.Fprintf(&b.body, "resource \"terraform_data\" \"guarded\" {\n%s\n}\n", repetition)
}
