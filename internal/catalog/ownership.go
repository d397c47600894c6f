package catalog

// Ownership says that a block owns a whole setting, and so undoes what a block of a rival type adds to it.
type Ownership struct {
	Fact
	Rival string `json:"rival" fact:"label,other_type"`
	// Setting names it for a reader, as in "ingress rules".
	Setting string `json:"setting" fact:"required"`
	// Argument holds the setting. It is "" where the whole block does.
	Argument string `json:"argument" fact:"argument"`
	// EvenEmpty is true where an empty list in Argument clears the setting. EvenUnset is true where
	// leaving Argument out does, so that only ignore_changes lets go of it.
	EvenEmpty bool `json:"even_empty"`
	EvenUnset bool `json:"even_unset"`
	// On lists what the two must have in common. Where it is empty, that is only their provider.
	On []Pairing `json:"on"`
	// Unless is the rival's addition. It does no harm where the owner lists it too.
	Unless *Pairing    `json:"unless"`
	Given  []Condition `json:"given" fact:"other"`
}

// Pairing is an argument of a rival, and the owner's attribute that holds the same.
type Pairing struct {
	Argument  string `json:"argument" fact:"label,other,argument"`
	Attribute string `json:"attribute" fact:"required,attribute"`
	// ByName is true where the value is an object's name, which is also its id.
	ByName bool `json:"by_name"`
}

// Singleton says that an object has only one of what a type sets, so that a second block overwrites the first.
type Singleton struct {
	Fact
	Setting string `json:"setting" fact:"required"`
	// Per lists the arguments that choose the object. Where it is empty, the provider's settings do.
	Per    []string `json:"per" fact:"argument"`
	ByName bool     `json:"by_name"`
}

// Authority is Ownership for families of types that differ only in their suffix. Two blocks meet where
// they agree in every argument that both types have, apart from the Content.
type Authority struct {
	Fact
	Suffix  string   `json:"suffix" fact:"required"`
	Rivals  []string `json:"rivals" fact:"required"`
	Setting string   `json:"setting" fact:"required"`
	// Content lists the arguments of either type that hold the setting.
	Content []string `json:"content" fact:"required"`
}
