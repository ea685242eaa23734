format: invigil/suite@1
name: language-server
kind: session
cases:
  - id: reports-and-fixes-an-unused-import
    input:
      method: initialize
      params:
        processId: null
        rootUri: null
        capabilities: { workspace: { applyEdit: true } }
        initializationOptions: { settings: { configurationPreference: editorOnly, lint: { select: [F] } } }
    expect: { matches: { capabilities: { executeCommandProvider: { commands: { $contains: ruff.applyAutofix } } } } }
    turns:
      - { input: { notify: initialized, params: {} }, expect: { value: null } }
      - input:
          notify: textDocument/didOpen
          params: { textDocument: { uri: "untitled:a.py", languageId: python, version: 1, text: "import café\n" } }
        expect: { value: null }
      - input: { receive: textDocument/publishDiagnostics }
        expect:
          matches:
            uri: "untitled:a.py"
            diagnostics: [{ code: F401, message: { $contains: café }, range: { end: { line: 0, character: 11 } } }]
      - input:
          method: workspace/executeCommand
          params: { command: ruff.applyAutofix, arguments: [{ uri: "untitled:a.py", version: 1 }] }
        expect: { value: null }
      - input: { receive: workspace/applyEdit, reply: { applied: true } }
        expect: { matches: { edit: { changes: { "untitled:a.py": [{ newText: "" }] } } } }
      - input:
          notify: textDocument/didChange
          params: { textDocument: { uri: "untitled:a.py", version: 2 }, contentChanges: [{ text: "" }] }
        expect: { value: null }
      - input: { receive: textDocument/publishDiagnostics }
        expect: { includes: { version: 2, diagnostics: [] } }
      - { input: { method: shutdown }, expect: { value: null } }
      - { input: { notify: exit }, expect: { value: null } }
