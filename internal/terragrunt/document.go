package terragrunt

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/config"
	"firstapply/internal/finding"
)

// document is a parsed file of Terragrunt's HCL. It has a body or problems.
type document struct {
	*config.File
	absolute string
	body     *hclsyntax.Body
	problems config.Problems
}

// open returns a document that an expression names, or nil after noting why not.
func (rd *reading) open(name string, namedAt hcl.Range) *document {
	rd.depend(name)
	doc := rd.documents.get(name, func() *document { return rd.parse(name) })
	for _, problem := range doc.problems {
		if problem.Location.Line == 0 && namedAt.Filename != "" {
			problem.Location = finding.At(namedAt)
		}
		rd.problems = append(rd.problems, problem)
	}
	if doc.body == nil {
		return nil
	}
	if !slices.ContainsFunc(rd.unit.Documents, func(file *config.File) bool { return file.Name == doc.Name }) {
		rd.unit.Documents = append(rd.unit.Documents, doc.File)
	}
	return doc
}

func (r *Reader) parse(name string) *document {
	text, err := r.fsys.ReadFile(name)
	doc := &document{File: &config.File{Name: r.shown(name), Bytes: text, JSON: strings.HasSuffix(name, ".json")},
		absolute: name}
	if err != nil {
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err
		}
		doc.problems = config.Problems{{Summary: "cannot read the file", Detail: err.Error(), Location: finding.Location{File: doc.Name}}}
		return doc
	}
	if doc.body, doc.problems = config.ParseDocument(doc.Name, text); doc.body != nil && doc.JSON {
		findBlocks(doc.body)
	}
	if doc.body != nil && len(doc.body.Blocks) > maxBlocks {
		at := finding.At(doc.body.Blocks[maxBlocks].DefRange())
		doc.body, doc.problems = nil, config.Problems{{Summary: "too many blocks", Detail: fmt.Sprintf("the limit is %d in one file", maxBlocks), Location: at}}
	}
	return doc
}

func (d *document) blocks(kind string) []*hclsyntax.Block {
	return slices.DeleteFunc(slices.Clone(d.body.Blocks), func(b *hclsyntax.Block) bool { return b.Type != kind })
}

func attributesOf(body *hclsyntax.Body) []*hclsyntax.Attribute {
	return slices.SortedFunc(maps.Values(body.Attributes), func(a, b *hclsyntax.Attribute) int {
		return cmp.Compare(a.SrcRange.Start.Byte, b.SrcRange.Start.Byte)
	})
}

func labelOf(block *hclsyntax.Block) string { return strings.Join(block.Labels, ".") }

// findBlocks turns the properties of a JSON body that stand for blocks into blocks.
func findBlocks(body *hclsyntax.Body) {
	for _, attribute := range attributesOf(body) {
		labelled := false
		switch attribute.Name {
		case "dependency", "generate", "feature", "extra_arguments":
			labelled = true
		case "include":
			labelled = bodyOf(attribute.Expr).Attributes["path"] == nil
		case "locals", "terraform", "dependencies", "remote_state", "exclude":
		default:
			continue
		}
		for _, object := range objectsIn(attribute.Expr) {
			delete(body.Attributes, attribute.Name)
			if !labelled {
				addBlock(body, attribute, nil, object)
				continue
			}
			for _, label := range attributesOf(bodyOf(object)) {
				for _, inner := range objectsIn(label.Expr) {
					addBlock(body, attribute, label, inner)
				}
			}
		}
	}
}

func addBlock(body *hclsyntax.Body, kind, label *hclsyntax.Attribute, object hclsyntax.Expression) {
	block := &hclsyntax.Block{Type: kind.Name, TypeRange: kind.NameRange, Body: bodyOf(object), CloseBraceRange: object.Range()}
	if label != nil {
		block.Labels, block.TypeRange = []string{label.Name}, label.NameRange
	}
	if kind.Name == "terraform" {
		findBlocks(block.Body)
	}
	body.Blocks = append(body.Blocks, block)
}

// objectsIn returns an object, or the items of the array that may stand in its place.
func objectsIn(expr hclsyntax.Expression) []hclsyntax.Expression {
	switch e := expr.(type) {
	case *hclsyntax.ObjectConsExpr:
		return []hclsyntax.Expression{e}
	case *hclsyntax.TupleConsExpr:
		return e.Exprs
	}
	return nil
}

// bodyOf returns the entries of an object that have a constant key, as arguments.
func bodyOf(expr hclsyntax.Expression) *hclsyntax.Body {
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: expr.Range()}
	if object, ok := expr.(*hclsyntax.ObjectConsExpr); ok {
		for _, item := range object.Items {
			key, _, _ := config.Evaluate(item.KeyExpr, nil)
			if name, ok := textOf(key); ok && name != "//" {
				body.Attributes[name] = &hclsyntax.Attribute{
					Name: name, Expr: item.ValueExpr, NameRange: item.KeyExpr.Range(),
					SrcRange: hcl.RangeBetween(item.KeyExpr.Range(), item.ValueExpr.Range()),
				}
			}
		}
	}
	return body
}
