package lsp

import (
	"encoding/json"
	"fmt"
)

// answer returns the result of a request.
func (s *server) answer(request message) (json.RawMessage, error) {
	switch method := request.Method; {
	case method == "initialize" && s.phase == starting:
		return withParams(request, s.initialize)
	case s.phase == starting:
		return nil, &refusal{notInitialized, "the first request must be `initialize`"}
	case s.phase == shutDown:
		return nil, &refusal{invalidRequest, "the server has shut down"}
	case method == "initialize":
		return nil, &refusal{invalidRequest, "the server is already initialized"}
	case method == "shutdown":
		s.phase = shutDown
		return null, nil
	case s.isCancelled(request):
		return nil, &refusal{cancelled, "cancelled"}
	case method == "textDocument/hover":
		return withParams(request, s.hover)
	case method == "textDocument/codeAction":
		return withParams(request, s.codeActions)
	}
	return nil, &refusal{methodNotFound, fmt.Sprintf("there is no method `%.100s`", request.Method)}
}

func withParams[Params, Result any](request message, handle func(Params) Result) (json.RawMessage, error) {
	var params Params
	if err := json.Unmarshal(request.Params, &params); err != nil {
		return nil, badParams(request.Method, err)
	}
	return marshal(handle(params)), nil
}

func badParams(method string, err error) error {
	return &refusal{invalidParams, fmt.Sprintf("cannot read the parameters of `%s`: %v", method, err)}
}

// notice acts on a notification. The protocol has the server ignore those that it does not know.
func (s *server) notice(method string, raw json.RawMessage) error {
	var handle func(documentParams)
	switch method {
	case "textDocument/didOpen":
		handle = s.didOpen
	case "textDocument/didChange":
		handle = s.didChange
	case "textDocument/didClose":
		handle = s.didClose
	case "textDocument/didSave", "workspace/didChangeWatchedFiles":
		handle = s.didSave
	default:
		return nil
	}
	var params documentParams
	if err := json.Unmarshal(raw, &params); err != nil {
		return badParams(method, err)
	}
	handle(params)
	return nil
}

func (s *server) initialize(params initializeParams) initializeResult {
	s.phase, s.client = running, params.Capabilities
	s.encoding = negotiate(s.client.General.PositionEncodings)
	s.addFolder(params.RootURI)
	for _, folder := range params.WorkspaceFolders {
		s.addFolder(folder.URI)
	}
	return initializeResult{
		ServerInfo: serverInfo{source, s.options.Version},
		Capabilities: serverCapabilities{
			PositionEncoding:   s.encoding,
			TextDocumentSync:   syncOptions{OpenClose: true, Change: syncFull, Save: true},
			HoverProvider:      true,
			CodeActionProvider: codeActionOptions{[]string{quickFix, fixAll}},
		},
	}
}

func (s *server) didOpen(params documentParams) {
	s.open(params.TextDocument.URI, params.TextDocument.Version, params.TextDocument.Text)
}

func (s *server) didChange(params documentParams) {
	d := s.document(params.TextDocument.URI)
	if d == nil {
		return
	}
	for _, change := range params.ContentChanges {
		d.text = d.text.changed(change)
	}
	d.version, s.typing = params.TextDocument.Version, true
	s.touch(d)
	// A check that ended as this edit arrived is out of date, and the next one follows at once.
	s.outdated = s.outdated && len(d.roots) == 0
	s.pause.Reset(s.options.Patience)
}

func (s *server) didClose(params documentParams) { s.close(params.TextDocument.URI) }

func (s *server) didSave(documentParams) {
	s.typing, s.outdated = false, true
	s.compareWithDisk()
	s.lookForNewRoots()
}
