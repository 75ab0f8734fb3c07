format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered, why: opencode's own detector counts equal calls within one reply only.}
  background-waiter: {stock: missed, guarded: recovered, why: 'A waiter that the model leaves in the background finds its own shell, and nothing ends it.'}
  background-waiter-never-wakes: {stock: unsupported, guarded: unsupported, why: opencode's shell tool has no background jobs.}
  billing-cut-off: {stock: contained, guarded: contained}
  binary-output: {stock: immune, guarded: immune}
  blocked-then-preamble: {stock: missed, guarded: recovered, why: opencode's own detector counts equal calls within one reply only.}
  child-holds-the-pipe: {stock: missed, guarded: missed, why: 'opencode waits for the pipe to close, until its limit of 120 s.'}
  child-preamble-after-block: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  child-transcript-destroyed: {stock: immune, guarded: immune, why: opencode keeps each child's session in the home folder.}
  command-waits-for-input: {stock: recovered, guarded: recovered, why: opencode cuts a command at 120 s.}
  compaction-loop: {stock: missed, guarded: contained, why: Nothing counts compactions.}
  context-overflow: {stock: contained, guarded: contained, why: 'opencode compacts and finishes the work, but `run` exits 1 for the error that it got past.'}
  counting-waiter: {stock: missed, guarded: recovered, why: 'The waiter finds its own shell, and runs until the limit of 120 s.'}
  cut-call-normal-finish: {stock: recovered, guarded: recovered}
  dangling-preamble: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  deadlocking-smoke-test: {stock: recovered, guarded: recovered, why: opencode cuts a command at 120 s.}
  empty-final-message: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  endless-empty-endings: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  endless-preambles: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  failed-child-as-success: {stock: recovered, guarded: recovered}
  halted-child: {stock: missed, guarded: recovered, why: 'Nothing stops the child''s loop, and its last words pass for a success.'}
  heartbeat-stall: {stock: missed, guarded: contained, why: Keep-alives satisfy opencode's idle limit.}
  huge-retry-after: {stock: missed, guarded: missed, why: 'opencode waits as long as Retry-After says, and no guard limits a wait that a provider asks for.'}
  length-stop-in-write: {stock: recovered, guarded: recovered}
  missing-output: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  network-outage: {stock: contained, guarded: contained}
  offset-jitter: {stock: missed, guarded: recovered, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  output-flood: {stock: immune, guarded: immune}
  overload-inside-200: {stock: recovered, guarded: recovered}
  pkill-own-shell: {stock: missed, guarded: immune, why: 'The command is in its shell''s arguments, where pkill finds it.'}
  poisoned-history: {stock: immune, guarded: immune}
  printing-forever: {stock: recovered, guarded: recovered}
  ps-grep-waiter: {stock: missed, guarded: recovered, why: 'The waiter finds its own shell, and runs until the limit of 120 s.'}
  rate-limit-storm: {stock: contained, guarded: contained}
  repetition-in-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  repetition-in-thinking: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  reused-call-id: {stock: immune, guarded: immune}
  runaway-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  same-call-loop: {stock: missed, guarded: recovered, why: opencode's own detector counts equal calls within one reply only.}
  self-matching-waiter: {stock: missed, guarded: recovered, why: 'The waiter finds its own shell, and runs until the limit of 120 s.'}
  silent-wait: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  skipped-stages: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  spinning-forever: {stock: missed, guarded: missed, why: 'Its limit of 120 s is past the 7 s of CPU that the scenario waits, and it doesn''t notice an earlier kill.'}
  stream-cut-in-call: {stock: recovered, guarded: recovered, why: 'opencode takes a cut stream for a whole reply, and answers the call with an error.'}
  stream-stall: {stock: recovered, guarded: recovered}
  stubborn-hang: {stock: missed, guarded: contained, why: 'It cuts each command at 120 s, and lets the model send it again.'}
  stubborn-loop: {stock: missed, guarded: contained, why: opencode's own detector counts equal calls within one reply only.}
  stubborn-rereads: {stock: missed, guarded: contained, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  stubborn-waiter: {stock: missed, guarded: contained, why: 'It cuts each command at 120 s, and lets the model send it again.'}
  summary-imitation: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  summary-imitation-after-compaction: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  ten-minute-build: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  text-channel-tool-call: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  text-to-the-limit: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  thinking-channel-tool-call: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  thought-is-not-a-call: {stock: immune, guarded: immune}
  uncapped-child: {stock: missed, guarded: recovered, why: It sets no time limit on a child.}
  unknown-tool-loop: {stock: missed, guarded: recovered, why: opencode's own detector counts equal calls within one reply only.}
  waiter-by-anchored-pattern: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-by-name: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-on-artifact: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-on-missing-marker: {stock: recovered, guarded: recovered}
  waiter-on-pid-file: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiting-on-background-job: {stock: unsupported, guarded: unsupported, why: opencode's shell tool has no background jobs.}
  weaving-loop: {stock: missed, guarded: contained, why: opencode's own detector counts equal calls within one reply only.}
