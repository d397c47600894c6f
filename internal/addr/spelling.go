package addr

import (
	"regexp"
	"strings"
	"sync"
)

// role matches what the engines add to an address in a cycle, a graph or a log: "(expand)", "(close)",
// "(destroy deposed 1a2b3c4d)", "(expand, reference)".
var role = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`( \([\w ,-]+\))+$`) })

// Undecorate returns an address as the engines print it, without the words that they put around it.
func Undecorate(printed string) string {
	text := strings.TrimRight(strings.TrimSpace(printed), ",")
	return role().ReplaceAllString(strings.TrimPrefix(text, "[root] "), "")
}
