kind: twin
summary: Healthy.
task: Look at the numbers.
script:
  - shell: seq -f 'row %g' 20
  - shell: ls nothing-here
  - shell: echo entry >> ledger
  - say: Done.
expect: {outputs: [ledger]}
