package check

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"firstapply/internal/finding"
)

// Fingerprint identifies a finding within its root by its rule, its address and the code that it stands
// on. It holds no position, file name, spacing or comment, so it outlives moves and reformatting.
// Baselines store it: a change here needs a new version of their format.
func (r *Result) Fingerprint(f finding.Finding) string {
	return fingerprint(f, r.Source(f.Location.File))
}

// HasFingerprint also knows the fingerprint of a baseline that was written before the finding's code was hidden.
func (r *Result) HasFingerprint(f finding.Finding) func(stored string) bool {
	current, unhidden := r.Fingerprint(f), fingerprint(f, Source{Text: r.Source(f.Location.File).Text})
	return func(stored string) bool { return stored == current || stored == unhidden }
}

func fingerprint(f finding.Finding, source Source) string {
	sum := sha256.Sum256([]byte(f.Rule + "\x00" + f.Address + "\x00" + essence(source, f.Location)))
	return hex.EncodeToString(sum[:8])
}

// essence returns the code in a range without what a formatter may change. A hash of a short secret
// would give it away, so hidden text has none.
func essence(source Source, at finding.Location) string {
	overlaps := func(hidden finding.Location) bool { return hidden.Byte < at.EndByte && at.Byte < hidden.EndByte }
	if at.EndByte > len(source.Text) || at.Byte > at.EndByte || slices.ContainsFunc(source.Hidden, overlaps) {
		return ""
	}
	var code strings.Builder
	tokens, _ := hclsyntax.LexExpression(source.Text[at.Byte:at.EndByte], "", hcl.InitialPos)
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenComment, hclsyntax.TokenComma, hclsyntax.TokenOParen, hclsyntax.TokenCParen,
			hclsyntax.TokenOQuote, hclsyntax.TokenCQuote, hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateSeqEnd:
		default:
			code.Write(token.Bytes)
		}
	}
	return strings.Join(strings.FieldsFunc(code.String(), unicode.IsSpace), "")
}
