package state

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// readAll returns a file as UTF-8. A stream, whose size is 0, may have no end, so it is read only until
// it shows that it is not JSON.
func readAll(name string, from io.Reader, size int64) ([]byte, error) {
	const growth = 4
	from = transform.NewReader(from, unicode.BOMOverride(transform.Nop))
	text, checked := make([]byte, 0, min(size, MaxFileSize)+bytes.MinRead), 0
	for size <= MaxFileSize && len(text) <= MaxFileSize {
		if len(text) == cap(text) {
			text = slices.Grow(text, min(len(text), MaxFileSize+1-len(text)))
		}
		n, err := from.Read(text[len(text):cap(text)])
		switch text = text[:len(text)+n]; {
		case errors.Is(err, io.EOF):
			return text, nil
		case err != nil:
			return nil, fmt.Errorf("cannot read `%s`: %w", name, cmp.Or(errors.Unwrap(err), err))
		case size == 0 && len(text) > growth*checked && len(text) <= MaxFileSize/2:
			if checked = len(text); !startsJSON(text) {
				return text, nil
			}
		}
	}
	return nil, fmt.Errorf("%s: the file is larger than the limit of %d MiB", name, MaxFileSize>>20)
}

// startsJSON reports whether more text could make this into JSON.
func startsJSON(text []byte) bool {
	syntax, failed := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(present)))
	return !failed || syntax.Offset >= int64(len(text))
}

// malformed says where a file is broken. The decoder's own message would quote it.
func malformed(name string, text []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(text[:min(int(offset), len(text))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s:%d: %s", name, line(syntax.Offset), syntaxCause(text, syntax))
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s:%d: a value has a type that no engine writes here", name, line(mismatch.Offset))
	}
	return fmt.Errorf("%s: the file does not have the form that the engines write", name)
}

func syntaxCause(text []byte, syntax *json.SyntaxError) string {
	const logLines = "such as the log lines of a wrapper; remove them, or have it print them to standard error"
	first, _, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
	isText := utf8.Valid(first) && !bytes.ContainsRune(first, 0)
	switch {
	case strings.HasPrefix(syntax.Error(), "unexpected end"):
		return "the file is truncated: it ends in the middle of its JSON"
	case bytes.HasPrefix(first, []byte("{")) && strings.HasSuffix(syntax.Error(), "after top-level value"):
		return "this is not valid JSON: it has other text beside the document, " + logLines
	case bytes.HasPrefix(first, []byte("{")):
		return "this is not valid JSON"
	case isText && (bytes.ContainsRune(first, ' ') || bytes.Contains(text, []byte("\n{"))):
		return "this is not valid JSON: it starts with other text, " + logLines
	}
	return "this is not valid JSON; an encrypted or compressed file must be decoded first"
}
