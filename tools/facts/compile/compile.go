// Package compile turns the catalog's written facts into the sorted lines that it embeds. It decodes
// them strictly, by the tags on the catalog's structs, and checks them and the mined facts against the schemas.
package compile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/catalog"
	"firstapply/internal/config"
)

const header = "# Generated from facts/ by `go generate ./internal/catalog`. Do not edit.\n"

// kinds maps each top-level block to the struct that describes its content.
var kinds = map[string]reflect.Type{
	"resource": reflect.TypeFor[catalog.TypeFacts](),
	"data":     reflect.TypeFor[catalog.TypeFacts](),
	"provider": reflect.TypeFor[catalog.ProviderFacts](),
	"api":      reflect.TypeFor[catalog.APIFacts](),
	"chart":    reflect.TypeFor[catalog.ChartFacts](),
}

// A fact is one statement about one subject.
type fact struct {
	kind, subject string
	// encoded is the JSON of a struct from kinds, and decoded that struct.
	encoded []byte
	decoded reflect.Value

	// provider owns the fact's folder. labels are those of its top-level block, on subjectLine.
	provider    config.ProviderSource
	labels      []string
	subjectLine int
	// source is the fact as it is written, from that line of that file on.
	file   string
	line   int
	source string
}

// key returns the two words that the lines are sorted by.
func (f *fact) key() string {
	if f.isPattern() {
		return f.kind + " *" + catalog.Family(f.subject) + " "
	}
	return f.kind + " " + f.subject + " "
}

func (f *fact) isPattern() bool { return strings.Contains(f.subject, "*") }

type compiler struct {
	folder   fs.FS
	written  []*fact
	mined    []*fact
	problems []string
}

// Facts returns the content of facts.txt, given the catalog's folder. The error lists every
// mistake, each with its file and line.
func Facts(folder fs.FS) ([]byte, error) {
	c := &compiler{folder: folder}
	if err := errors.Join(c.eachFile("facts", c.readWritten), c.eachFile("mined", c.readMined)); err != nil {
		return nil, err
	}
	if err := c.check(); err != nil {
		return nil, err
	}
	if len(c.problems) > 0 {
		return nil, errors.New(strings.Join(c.problems, "\n"))
	}
	slices.SortStableFunc(c.written, func(a, b *fact) int { return cmp.Compare(a.key(), b.key()) })
	text := []byte(header)
	for _, f := range c.written {
		text = append(text, f.key()...)
		if f.isPattern() {
			text = append(text, f.subject+" "...)
		}
		text = append(text, f.encoded...)
	}
	return text, nil
}

func (c *compiler) report(file string, line int, format string, arguments ...any) {
	problem := fmt.Sprintf("%s:%d: %s", file, line, fmt.Sprintf(format, arguments...))
	if !slices.Contains(c.problems, problem) {
		c.problems = append(c.problems, problem)
	}
}

func (c *compiler) reportAt(at hcl.Range, format string, arguments ...any) {
	c.report(at.Filename, at.Start.Line, format, arguments...)
}

func (c *compiler) eachFile(top string, read func(name string, text []byte)) error {
	return fs.WalkDir(c.folder, top, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(entry.Name(), ".") {
			return err
		}
		text, err := fs.ReadFile(c.folder, name)
		if err == nil {
			read(name, text)
		}
		return err
	})
}

func (c *compiler) readWritten(name string, text []byte) {
	if fits, _ := path.Match("facts/*/*/*.hcl", name); !fits {
		c.report(name, 1, "facts belong in facts/NAMESPACE/NAME/*.hcl")
		return
	}
	provider := config.ProviderSource(strings.TrimPrefix(path.Dir(name), "facts/"))
	file, diagnostics := hclsyntax.ParseConfig(text, name, hcl.InitialPos)
	if diagnostics.HasErrors() {
		c.reportAt(*diagnostics[0].Subject, "%s: %s", diagnostics[0].Summary, diagnostics[0].Detail)
		return
	}
	body := file.Body.(*hclsyntax.Body)
	c.refuseArguments(body)
	for _, block := range body.Blocks {
		subjects := c.subjectsOf(block, provider)
		if subjects == nil {
			continue
		}
		c.refuseArguments(block.Body)
		for _, inner := range block.Body.Blocks {
			for _, subject := range subjects {
				c.addWritten(inner, text, fact{
					kind: block.Type, subject: subject, provider: provider, labels: block.Labels,
					subjectLine: block.TypeRange.Start.Line,
					file:        name, line: inner.TypeRange.Start.Line, source: string(inner.Range().SliceBytes(text)),
				})
			}
		}
	}
}

// subjectsOf returns what a top-level block is about, or nil after a mistake.
func (c *compiler) subjectsOf(block *hclsyntax.Block, provider config.ProviderSource) []string {
	isBlank := func(label string) bool { return label == "" || strings.ContainsAny(label, " \t\r\n") }
	switch {
	case kinds[block.Type] == nil:
		c.refuseName(block.TypeRange, block.Type, maps.Keys(kinds))
	case block.Type == "provider" && len(block.Labels) > 0:
		c.reportAt(block.TypeRange, "`provider` takes no label, since the folder names it")
	case block.Type == "provider":
		return []string{catalog.FileName(provider)}
	case len(block.Labels) == 0 || slices.ContainsFunc(block.Labels, isBlank):
		c.reportAt(block.TypeRange, "`%s` needs one or more names as labels", block.Type)
	default:
		return block.Labels
	}
	return nil
}

// addWritten adds the facts that one block states about one subject.
func (c *compiler) addWritten(block *hclsyntax.Block, text []byte, common fact) {
	fields := fieldsOf(kinds[common.kind])
	field, known := fields[block.Type]
	if !known {
		c.refuseName(block.TypeRange, block.Type, maps.Keys(fields))
		return
	}
	for _, content := range (decoder{c, text}).block(block, field.blockType()) {
		if common.isPattern() {
			content["from_pattern"] = true
		}
		var encoded bytes.Buffer
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		f := common
		err := encoder.Encode(object{block.Type: field.holding([]object{content})})
		if f.encoded = encoded.Bytes(); err == nil {
			err = f.decode()
		}
		if err != nil {
			c.reportAt(block.TypeRange, "%v", err)
			continue
		}
		c.written = append(c.written, &f)
	}
}

func (f *fact) decode() error {
	decoded := reflect.New(kinds[f.kind])
	f.decoded = decoded.Elem()
	strict := json.NewDecoder(bytes.NewReader(f.encoded))
	strict.DisallowUnknownFields()
	if err := strict.Decode(decoded.Interface()); err != nil {
		return err
	}
	// The decoder stops at the end of the first value, and the catalog does not.
	return json.Unmarshal(f.encoded, new(json.RawMessage))
}

func (c *compiler) readMined(name string, text []byte) {
	if fits, _ := path.Match("mined/*/*.txt", name); !fits || kinds[path.Base(path.Dir(name))] == nil {
		c.report(name, 1, "mined facts belong in mined/KIND/PREFIX.txt, as in mined/resource/aws.txt")
		return
	}
	kind := path.Base(path.Dir(name))
	prefix, _, _ := strings.Cut(path.Base(name), ".")
	previous := ""
	for i, line := range slices.Collect(strings.Lines(string(text))) {
		if strings.HasPrefix(line, "#") && previous == "" {
			continue
		}
		rest, hasKind := strings.CutPrefix(line, kind+" ")
		subject, encoded, _ := strings.Cut(rest, " ")
		f := &fact{kind: kind, subject: subject, encoded: []byte(encoded), file: name, line: i + 1, subjectLine: i + 1}
		switch err := f.decode(); {
		case !hasKind || catalog.Family(subject) != prefix && prefix != catalog.AnyFamily || f.isPattern():
			c.report(name, i+1, "expected `%s %s_NAME JSON`", kind, prefix)
		case err != nil:
			c.report(name, i+1, "%v", err)
		case f.key() < previous:
			c.report(name, i+1, "the lines are not sorted")
		default:
			c.mined = append(c.mined, f)
		}
		previous = f.key()
	}
}
