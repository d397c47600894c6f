package catalog

import (
	"slices"

	"firstapply/internal/config"
)

// Files says which arguments of a type are paths on the machine that runs the engine.
type Files struct {
	Fact
	// Writes is the path of a file that the block writes. Gives maps a function to the attribute that
	// holds what the function returns for that file.
	Writes Path              `json:"writes" fact:"argument"`
	Gives  map[string]string `json:"gives" fact:"attribute"`
	// Opens is the path of a file that a data source reads, and Lists that of a directory.
	Opens Path `json:"opens" fact:"argument"`
	Lists Path `json:"lists" fact:"argument"`
	// Paths lists all the arguments that may name a file or a directory.
	Paths []string `json:"paths" fact:"argument"`
}

// FilesOf returns what a type does with local files.
func FilesOf(mode config.Mode, typeName string) Files { return orZero(OfType(mode, typeName).Files) }

// PathArguments returns the arguments of a resource or data source that may name a file or directory.
func PathArguments(typeName string) []string {
	return slices.Concat(FilesOf(config.Managed, typeName).Paths, FilesOf(config.Data, typeName).Paths)
}

// WrittenPath returns the attribute that names the file which a type writes, or "".
func WrittenPath(typeName string) string { return FilesOf(config.Managed, typeName).Writes.String() }
