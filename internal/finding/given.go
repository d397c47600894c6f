package finding

// Given holds the values under which a finding arises, where we chose them and the user did not.
type Given struct {
	// VarFile is a variable file that was not passed, and Workspace one that was not selected.
	VarFile   string `json:"var_file,omitempty"`
	Workspace string `json:"workspace,omitempty"`
	// Inputs says what a caller of the module passes, in sentences with code in backticks.
	Inputs []string `json:"inputs,omitempty"`
}
