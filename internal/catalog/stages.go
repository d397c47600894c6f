package catalog

import "firstapply/internal/config"

// StageName is a plain word for a stage that holds a server, or a provider that is its client.
type StageName struct {
	Fact
	Word string `json:"word" fact:"required"`
}

// Echo says that an attribute repeats the value of an argument, without its sensitivity.
type Echo struct {
	Fact
	Attribute string `json:"attribute" fact:"label,attribute"`
	Argument  string `json:"argument" fact:"required,argument"`
}

// ShortLived returns the attributes of a data source that hold a credential which soon expires. A
// state keeps the value of its last apply, so another root must look such a value up for itself.
func ShortLived(typeName string) []string {
	return orZero(OfType(config.Data, typeName).ShortLived).Attributes
}

// Echoes returns the argument whose value an attribute repeats without its sensitivity, or "".
func Echoes(typeName, attribute string) string {
	for _, echo := range OfType(config.Managed, typeName).Echoes {
		if echo.Attribute == attribute {
			return echo.Argument
		}
	}
	return ""
}

// ServerWord returns a plain word for what a resource type creates, if providers connect to it, or "".
func ServerWord(typeName string) string { return orZero(OfType(config.Managed, typeName).Server).Word }

// ClientWord returns a plain word for what a provider manages, or "" where its own name serves.
func ClientWord(source config.ProviderSource) string { return orZero(OfProvider(source).Client).Word }
