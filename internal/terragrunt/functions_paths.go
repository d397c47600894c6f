package terragrunt

import (
	"errors"
	"path"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"firstapply/internal/paths"
)

// pathFunction returns one of the functions that tell where things are, or nil.
func (s *scope) pathFunction(name string) implementation {
	switch name {
	case "get_terragrunt_dir":
		return constantly(s.dir)
	case "get_original_terragrunt_dir":
		return constantly(s.unit.absolute)
	case "find_in_parent_folders":
		return ofTexts(0, 2, s.findInParents)
	case "abspath":
		return ofTexts(1, 1, func(args []string) (cty.Value, error) { return cty.StringVal(resolve(s.unit.absolute, args[0])), nil })
	case "get_parent_terragrunt_dir":
		return s.ofParent(func(parent string) string { return parent })
	case "path_relative_to_include":
		return s.ofParent(func(parent string) string { return paths.Relative(parent, s.dir) })
	case "path_relative_from_include":
		return s.ofParent(func(parent string) string { return paths.Relative(s.dir, parent) })
	case "get_repo_root":
		return s.ofRepository(func(top, _ string) string { return top })
	case "get_path_from_repo_root":
		return s.ofRepository(paths.Relative)
	case "get_path_to_repo_root":
		return s.ofRepository(func(top, dir string) string { return paths.Relative(dir, top) })
	}
	return nil
}

func (s *scope) findInParents(args []string) (cty.Value, error) {
	wanted := []string{unitFile + ".json", unitFile}
	if len(args) > 0 && args[0] != "" {
		wanted = args[:1]
	}
	for dir := range paths.Upward(path.Dir(s.dir)) {
		for _, name := range wanted {
			// A file that appears on the way up changes the result.
			s.depend(path.Join(dir, name))
			if _, err := s.fsys.Stat(path.Join(dir, name)); err == nil {
				return cty.StringVal(path.Join(dir, name)), nil
			}
		}
	}
	if len(args) > 1 {
		return cty.StringVal(args[1]), nil
	}
	return cty.NilVal, errors.New("no parent folder has the file")
}

// ofParent is a function of the included file's directory. With several includes, the child must name one.
func (s *scope) ofParent(result func(parent string) string) implementation {
	return ofTexts(0, 1, func(args []string) (cty.Value, error) {
		chosen := s.via
		switch {
		case chosen != nil:
		case len(s.includes) == 0:
			return cty.StringVal(result(s.dir)), nil
		case len(s.includes) == 1:
			chosen = s.includes[0]
		default:
			i := slices.IndexFunc(s.includes, func(inc *include) bool { return slices.Contains(args, inc.name) })
			if i < 0 {
				return cty.NilVal, errors.New("it needs the name of one of the includes")
			}
			chosen = s.includes[i]
		}
		if chosen.file == "" {
			return cty.UnknownVal(cty.String), nil
		}
		return cty.StringVal(result(path.Dir(chosen.file))), nil
	})
}

func (s *scope) ofRepository(result func(top, dir string) string) implementation {
	return ofTexts(0, 0, func([]string) (cty.Value, error) {
		top, found := paths.Repository(s.disk, s.dir)
		if !found {
			return cty.NilVal, errors.New("the unit is not in a Git repository")
		}
		return cty.StringVal(result(top, paths.Real(s.disk, s.dir))), nil
	})
}
