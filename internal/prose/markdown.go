package prose

import (
	"strings"
	"unicode"
)

// Markdown returns a message as one line of Markdown. What stands in backticks stays code, and all
// else is escaped, so that no name or key becomes a link, an image or HTML.
func Markdown(message string) string {
	message = strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			return unicode.ReplacementChar
		}
		return r
	}, message)
	var out strings.Builder
	for message != "" {
		prose, rest, _ := strings.Cut(message, "`")
		code, after, closed := strings.Cut(rest, "`")
		// A backtick in a key can leave a span open, empty or touching the next, and none of those is code.
		if !closed || code == "" || strings.HasPrefix(after, "`") {
			out.WriteString(escaped(message))
			break
		}
		out.WriteString(escaped(prose) + "`" + code + "`")
		message = after
	}
	return out.String()
}

func escaped(prose string) string {
	var out strings.Builder
	for i, r := range prose {
		startsLink := r == ':' && strings.HasPrefix(prose[i:], "://") || r == '.' && strings.HasSuffix(prose[:i], "www")
		if startsLink || strings.ContainsRune("\\`*_[]<>&~!#$@", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}
