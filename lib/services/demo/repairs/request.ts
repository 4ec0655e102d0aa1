/** One good scenario, which the faulty service passes too. */
export const REPAIRS_REQUEST = `# QA REQUEST

## Spec
A signed-in rider reports a broken bike, and a mechanic prints the report as a ticket.

### Expected files
- repairs/**
- src/refunds.js

### MUST-NOT-DO
- test/**

## Required Verification

\`\`\`yaml
app: { start: node repairs/server.js, ready: "http://127.0.0.1:\${PORT}/health" }
scenarios:
  - id: report-a-bike
    actor: rider
    preconditions: none
    steps:
      - http:
          method: POST
          path: /reports
          headers: { Authorization: Bearer demo-rider }
          json: { bike: LK-104, note: The chain slips }
        expect: { status: [200, 201], json: { bike: LK-104 } }
        save: { report: id }
      - http:
          method: GET
          path: "/reports/\${report}/ticket"
          headers: { Authorization: Bearer demo-rider }
        expect: { status: 200, body: The chain slips }
    expected: The report is stored, and its ticket shows the note.
    why_needed: The main path.
    priority: H
\`\`\`

## Scope
- Changed files:
  - repairs/server.js
- Summary: adds the service for repair reports
`;
