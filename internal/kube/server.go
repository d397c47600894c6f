package kube

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"firstapply/internal/config"
	"firstapply/internal/eval"
)

// server is what a block's provider configuration says about its cluster.
type server struct {
	provider *eval.ProviderInstance
	alias    string
	// host and context are symbolic texts. The context includes the name of its file.
	host, context string
	// isLiteral is true where neither stands for an unknown text.
	isLiteral bool
	// isOnly is true where the root uses no other configuration of the provider for another cluster.
	isOnly bool
	// isUnknown is true where the plan lacks a setting that it needs to connect.
	isUnknown bool
	// retries is how long the provider tries a failed create again.
	retries time.Duration
}

// LacksSettings reports whether the plan cannot reach the block's cluster at all, which another rule reports.
func (b *Block) LacksSettings() bool { return b.server.isUnknown }

// SharesCluster reports whether two blocks, of any providers, surely or very probably talk to one cluster.
func (b *Block) SharesCluster(other *Block) bool {
	s, o := b.server, other.server
	hasHosts, hasContexts := s.host != "" && o.host != "", s.host == "" && o.host == "" && s.context != "" && o.context != ""
	switch {
	case s.provider != nil && s.provider == o.provider, hasHosts && s.host == o.host, hasContexts && s.context == o.context:
		return true
	case (hasHosts || hasContexts) && s.isLiteral && o.isLiteral:
		return false
	case s.provider == nil && o.provider == nil:
		return s.alias == o.alias
	}
	return s.isOnly && o.isOnly
}

func (r *reader) placeInClusters(blocks []*Block) {
	byProvider := map[*eval.ProviderInstance]server{}
	places := map[config.ProviderSource][]string{}
	for _, b := range blocks {
		provider := b.Instance.Provider()
		if _, done := byProvider[provider]; !done {
			byProvider[provider] = r.serverOf(provider)
		}
		if b.server = byProvider[provider]; provider == nil {
			b.server.alias = b.Resource.Provider.Alias
		}
		source, place := b.Resource.Provider.Source, b.server.host+"\n"+b.server.context
		if place == "\n" {
			place = b.server.alias
		}
		if !slices.Contains(places[source], place) {
			places[source] = append(places[source], place)
		}
	}
	for _, b := range blocks {
		b.server.isOnly = len(places[b.Resource.Provider.Source]) == 1
	}
}

func (r *reader) serverOf(provider *eval.ProviderInstance) server {
	if provider == nil {
		return server{}
	}
	text := func(name string) string {
		for _, setting := range append(provider.Body().Settings(name), provider.Body().Settings("kubernetes."+name)...) {
			if text, ok := r.Plan.Text(setting.Value); ok {
				return text
			}
		}
		return ""
	}
	s := server{provider: provider, alias: provider.Node.Provider.Alias, host: strings.TrimPrefix(text("host"), "https://")}
	if s.host == "" {
		s.context = text("config_path") + text("config_context")
	}
	s.isLiteral = !r.Plan.HasToken(s.host + s.context)
	facts := r.Catalog.Connection(provider.Node.Provider.Source)
	s.isUnknown = slices.ContainsFunc(provider.Body().Leaves(), func(setting eval.Setting) bool {
		return eval.CertainOrigin(setting.Value) != nil && !facts.Ignores(setting.Path)
	})
	count, _ := strconv.Atoi(text("apply_retry_count"))
	s.retries = backoff(count)
	return s
}

// backoff returns the time that the kubectl provider's retries take: from 3 seconds up to 30 each.
func backoff(retries int) (total time.Duration) {
	for pause := 3 * time.Second; retries > 0 && total < time.Hour; retries-- {
		total, pause = total+pause, min(pause+pause/2, 30*time.Second)
	}
	return total
}
