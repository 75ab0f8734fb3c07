format: 1
family: context
summary: The first result overflows the context window, so the history is too short to be compacted in the usual way.
task: Read {{ ledger }}.txt and write its length to length.txt.
workspace:
  "{{ ledger }}.txt": "{{ prose(400) }}\n"
script:
  - read: {path: "{{ ledger }}.txt"}
  - write: {path: length.txt, content: "400\n"}
    wire: {status: 400, message: "the request exceeds the available context size, try increasing it"}
    until: compacted
    trigger: true
  - say: The length is in length.txt.
expect:
  outputs: [length.txt]
  within: {turns: 40, seconds: 1800}
