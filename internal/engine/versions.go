package engine

import (
	"fmt"
	"strconv"
	"strings"
)

// ParseVersion returns the release line of a version such as "1.5", "v1.5.7" or "1.9.0-rc1".
func ParseVersion(text string) (Version, error) {
	parts := strings.SplitN(strings.TrimPrefix(text, "v"), ".", 3)
	if len(parts) >= 2 {
		major, badMajor := strconv.ParseUint(parts[0], 10, 16)
		minor, badMinor := strconv.ParseUint(parts[1], 10, 16)
		if badMajor == nil && badMinor == nil && major+minor > 0 {
			return Version{int(major), int(minor)}, nil
		}
	}
	return Version{}, fmt.Errorf("`%s` is not a version such as 1.5 or 1.5.7", text)
}

// Lines returns an engine's release lines, from the latest back to the first with today's syntax.
func Lines(kind Kind) []Version {
	first := 0
	if kind == OpenTofu {
		first = 6
	}
	var lines []Version
	for minor := Latest(kind).Version.Minor; minor >= first; minor-- {
		lines = append(lines, Version{1, minor})
	}
	if kind == OpenTofu {
		return lines
	}
	return append(lines, Version{0, 15}, Version{0, 14}, Version{0, 13}, Version{0, 12})
}

// LaterLines returns the release lines after the latest, oldest first. What we know of them comes from
// their source code, and not from running them.
func LaterLines(kind Kind) []Version {
	if kind == OpenTofu {
		return []Version{{1, 12}, {1, 13}}
	}
	return []Version{{1, 16}}
}

// Other returns the engine that k is not.
func (k Kind) Other() Kind {
	if k == OpenTofu {
		return Terraform
	}
	return OpenTofu
}

// Since returns an engine's first release line with the feature, if it has one.
func (f Feature) Since(kind Kind) (Version, bool) {
	minor := f.terraform
	if kind == OpenTofu {
		minor = f.tofu
	}
	return Version{1, minor}, minor != never
}
