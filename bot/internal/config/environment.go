package config

import (
	"maps"
	"slices"
	"strings"
)

const (
	variablePrefix = "PAWNPOST_"
	// tokenVariable is the name that most bots and hosts use.
	tokenVariable = "DISCORD_TOKEN"
)

func variableFor(name string) string {
	return variablePrefix + strings.ToUpper(strings.Replace(name, ".", "_", 1))
}

// readEnvironment refuses unknown names only within a known section: Kubernetes,
// for one, sets variables such as PAWNPOST_PORT by itself.
func readEnvironment(environ []string, known keys) ([]setting, error) {
	values := map[string]string{}
	for _, entry := range environ {
		variable, value, _ := strings.Cut(entry, "=")
		values[variable] = unquoted(value)
	}
	var settings []setting
	for _, variable := range slices.Sorted(maps.Keys(values)) {
		rest, ours := strings.CutPrefix(variable, variablePrefix)
		section, leaf, _ := strings.Cut(strings.ToLower(rest), "_")
		if _, isSection := known.inSection(section); !ours || !isSection || leaf == "" {
			continue
		}
		k, found := known.find(section + "." + leaf)
		if !found {
			return nil, unknownVariable(variable, known.nearest(section+"."+leaf))
		}
		settings = append(settings, setting{k, values[variable], place(variable)})
	}
	if values[variableFor(tokenKey)] == "" && values[variableFor(tokenFileKey)] == "" {
		k, _ := known.find(tokenKey)
		settings = append(settings, setting{k, values[tokenVariable], tokenVariable})
	}
	return settings, nil
}

func unknownVariable(variable, nearest string) error {
	if !strings.Contains(nearest, ".") {
		return place(variable).errorf("unknown setting; %s", seeExample)
	}
	return place(variable).errorf("unknown setting; did you mean %s?", variableFor(nearest))
}
