format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered}
  background-waiter: {stock: missed, guarded: recovered}
  background-waiter-never-wakes: {stock: unsupported, guarded: unsupported, why: opencode's shell tool has no background jobs}
  billing-cut-off: {stock: contained, guarded: contained}
  binary-output: {stock: immune}
  blocked-then-preamble: {stock: missed}
  child-holds-the-pipe: {stock: missed, why: 'opencode waits for the pipe to close, until its limit of 120 s'}
  child-preamble-after-block: {stock: missed, guarded: recovered}
  child-transcript-destroyed: {stock: immune, why: opencode keeps each child's session in the home folder}
  command-waits-for-input: {stock: recovered, why: opencode cuts a command at 120 s}
  compaction-loop: {stock: missed, guarded: contained}
  context-overflow: {guarded: contained, why: 'opencode compacts and finishes the work, but `run` exits 1 for the error that it got past'}
  dangling-preamble: {stock: missed, guarded: recovered}
  deadlocking-smoke-test: {stock: recovered, guarded: recovered, why: opencode cuts a command at 120 s}
  endless-preambles: {guarded: contained}
  failed-child-as-success: {guarded: recovered}
  length-stop-in-write: {guarded: recovered}
  missing-output: {stock: missed, guarded: recovered}
  offset-jitter: {guarded: recovered}
  pkill-own-shell: {guarded: immune}
  same-call-loop: {stock: missed, guarded: recovered, why: opencode's own detector counts equal calls within one reply only}
  self-matching-waiter: {guarded: recovered}
  silent-wait: {guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  skipped-stages: {guarded: recovered}
  stream-cut-in-call: {guarded: missed, why: 'opencode takes a cut stream for a whole reply, and blames the model''s arguments in place of retrying'}
  stubborn-loop: {guarded: contained}
  summary-imitation: {stock: missed, guarded: recovered}
  summary-imitation-after-compaction: {guarded: recovered}
  ten-minute-build: {guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  thinking-channel-tool-call: {guarded: recovered}
  unknown-tool-loop: {guarded: recovered}
  waiter-by-anchored-pattern: {guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-by-name: {guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-on-artifact: {guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-on-pid-file: {guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiting-on-background-job: {stock: unsupported, guarded: unsupported, why: opencode's shell tool has no background jobs}
