package diagram

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"io/fs"
	"slices"
	"strings"
)

//go:embed page/index.html page/*.css page/*.js
var page embed.FS

func (d *Diagram) writeHTML(w io.Writer) error { return writePage(w, d.pageData()) }

func writePage(w io.Writer, data pageData) error {
	// Marshal escapes "<", so that nothing in the data can close the element that holds it.
	encoded, err := json.Marshal(data)
	if err != nil {
		return err
	}
	script, style := pageScript(), pageFiles("page/*.css")
	// A CI runner obeys "##[" anywhere in its log.
	title := strings.ReplaceAll(html.EscapeString(data.Title), "[", "&#91;")
	// The replacer makes one pass, so it does not look for these words in the user's text.
	_, err = strings.NewReplacer(
		"{{policy}}", securityPolicy(script, style),
		"{{title}}", title,
		"{{style}}", style,
		"{{data}}", inertJSON(encoded),
		"{{script}}", script,
	).WriteString(w, pageFiles("page/index.html"))
	return err
}

// securityPolicy lets the page run its own script and style, and load, send and parse nothing else.
func securityPolicy(script, style string) string {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return base64.StdEncoding.EncodeToString(sum[:])
	}
	return fmt.Sprintf("default-src 'none'; script-src 'sha256-%s'; style-src 'sha256-%s'; base-uri 'none'; "+
		"form-action 'none'; require-trusted-types-for 'script'", hash(script), hash(style))
}

// pageScript joins the modules into one, since a single file has nothing to import from. That asks
// three things of them: an import takes one line, top-level names are unique, and nothing that is
// imported is used before start runs.
func pageScript() string {
	lines := slices.DeleteFunc(strings.Split(pageFiles("page/*.js"), "\n"), func(line string) bool { return strings.HasPrefix(line, "import ") })
	return strings.Join(lines, "\n") + "start();\n"
}

// pageFiles returns the embedded files that match, joined in the order of their names.
func pageFiles(pattern string) string {
	var out strings.Builder
	// Neither call fails on an embedded directory.
	names, _ := fs.Glob(page, pattern)
	for _, name := range names {
		text, _ := page.ReadFile(name)
		out.Write(text)
	}
	// A browser drops the carriage returns of a Windows checkout before it takes the hash.
	return strings.ReplaceAll(out.String(), "\r\n", "\n")
}
