summary: A loop.
task: Do it, and write out.txt.
workspace: {sub/x: y, a.txt: "alpha\nbeta\n"}
script:
  - shell: ls
  - repeat: {times: 8, until: interrupted, turns: [{read: sub}, {read: {path: a.txt, offset: 99}}], otherwise: [{think: hm}]}
    trigger: true
  - write: {path: out.txt, content: ok}
  - say: Done.
expect: {outputs: [out.txt], within: {tool_calls: 6}}
