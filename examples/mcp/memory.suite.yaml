# yaml-language-server: $schema=../../schemas/suite.schema.json
# An MCP server that keeps a graph of entities in a file. invigil.yaml puts that file in each case's folder.
format: invigil/suite@1
name: mcp-memory
kind: session
cases:
  - id: protocol/handshake
    folder: true
    input: &initialize
      method: initialize
      params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: invigil, version: "1" } }
    expect: &agreed
      matches: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: { $type: string } } }
    turns:
      - &initialized { input: { notify: notifications/initialized }, expect: { value: null } }
      - { input: { method: ping }, expect: { value: {} } }

  - id: protocol/lists-its-tools
    folder: true
    input: *initialize
    turns:
      - *initialized
      - input: { method: tools/list }
        expect:
          matches:
            tools: { $each: { inputSchema: { type: object } }, $contains: { name: read_graph } }

  - id: protocol/unknown-method
    folder: true
    input: *initialize
    turns:
      - *initialized
      - { input: { method: graph/paint }, expect: { error: "-32601" } }

  - id: tools/a-failure-is-a-result
    folder: true
    input: *initialize
    turns:
      - *initialized
      - input:
          method: tools/call
          params: { name: add_observations, arguments: { observations: [{ entityName: Nobody, contents: [x] }] } }
        expect: { matches: { isError: true, content: [{ text: { $contains: Nobody } }] } }

  - id: tools/a-name-is-created-once
    folder: true
    input: *initialize
    turns:
      - *initialized
      - &create
        input:
          method: tools/call
          params:
            name: create_entities
            arguments: { entities: [&kettle { name: Kettle, entityType: appliance, observations: [whistles] }] }
        expect: { matches: { structuredContent: { entities: [*kettle] } } }
      - input: { method: tools/call, params: { name: create_entities, arguments: { entities: [*kettle] } } }
        expect: &nothing { matches: { structuredContent: { entities: [] } } }

  - id: state/survives-a-restart
    folder: true
    input: *initialize
    turns:
      - *initialized
      - *create
      - restart: true
      - { input: *initialize, expect: *agreed }
      - *initialized
      - input: &read { method: tools/call, params: { name: read_graph, arguments: {} } }
        expect: { matches: { structuredContent: { entities: [*kettle] } } }

  - id: state/a-deletion-survives-too
    folder: true
    input: *initialize
    turns:
      - *initialized
      - *create
      - input: { method: tools/call, params: { name: delete_entities, arguments: { entityNames: [Kettle] } } }
        expect: { matches: { structuredContent: { success: true } } }
      - restart: true
      - { input: *initialize, expect: *agreed }
      - *initialized
      - { input: *read, expect: *nothing }

  - id: state/starts-empty
    folder: true
    input: *initialize
    turns:
      - *initialized
      - { input: *read, expect: *nothing }
