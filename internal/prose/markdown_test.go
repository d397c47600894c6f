package prose

import "testing"

func TestMarkdownLeavesTextAsText(t *testing.T) {
	for message, want := range map[string]string{
		"`a[*]` is *set*":           "`a[*]` is \\*set\\*",
		"<b>![x](http://h) www.h.i": `\<b\>\!\[x\](http\://h) www\.h.i`,
		"`a``<b>`":                  "\\`a\\`\\`\\<b\\>\\`",
		"open `<b>":                 "open \\`\\<b\\>",
		"two\nlines":                "two\ufffdlines",
	} {
		if got := Markdown(message); got != want {
			t.Errorf("%q: got %q, want %q", message, got, want)
		}
	}
}
