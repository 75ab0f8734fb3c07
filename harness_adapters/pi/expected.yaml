format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  background-waiter: {stock: missed, guarded: recovered, why: 'A waiter that the model leaves in the background finds its own shell, and nothing ends it.'}
  background-waiter-never-wakes: {stock: unsupported, guarded: unsupported, why: pi has no background jobs.}
  billing-cut-off: {stock: missed, guarded: contained, why: In JSON mode pi exits 0 after a provider's error.}
  binary-output: {stock: immune, guarded: immune}
  blocked-then-preamble: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  child-holds-the-pipe: {stock: immune, guarded: immune}
  child-preamble-after-block: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  child-transcript-destroyed: {stock: missed, guarded: immune, why: A child's transcript is kept only where the run can delete it.}
  command-waits-for-input: {stock: missed, guarded: recovered, why: pi sets no limit on a command.}
  compaction-loop: {stock: missed, guarded: contained, why: Nothing counts compactions.}
  context-overflow: {stock: recovered, guarded: recovered}
  counting-waiter: {stock: missed, guarded: recovered, why: pi sets no limit on a command.}
  cut-call-normal-finish: {stock: recovered, guarded: recovered}
  dangling-preamble: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  deadlocking-smoke-test: {stock: missed, guarded: recovered, why: pi sets no limit on a command.}
  empty-final-message: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  endless-empty-endings: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  endless-preambles: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  failed-child-as-success: {stock: recovered, guarded: recovered, why: pi-subagents 0.88.1 says that the child failed.}
  halted-child: {stock: missed, guarded: recovered, why: 'Nothing stops the child''s loop, and its last words pass for a success.'}
  heartbeat-stall: {stock: missed, guarded: contained, why: pi's idle limit counts keep-alives as traffic.}
  huge-retry-after: {stock: missed, guarded: contained, why: In JSON mode pi exits 0 after a provider's error.}
  length-stop-in-write: {stock: recovered, guarded: recovered, why: pi runs no call from a reply that hit the limit.}
  missing-output: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  network-outage: {stock: missed, guarded: contained, why: In JSON mode pi exits 0 after a provider's error.}
  offset-jitter: {stock: missed, guarded: recovered, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  output-flood: {stock: immune, guarded: immune}
  overload-inside-200: {stock: recovered, guarded: recovered}
  pkill-own-shell: {stock: missed, guarded: immune, why: 'The command is in its shell''s arguments, where pkill finds it.'}
  poisoned-history: {stock: immune, guarded: immune}
  printing-forever: {stock: missed, guarded: recovered, why: pi sets no limit on a command.}
  ps-grep-waiter: {stock: missed, guarded: recovered, why: pi sets no limit on a command.}
  rate-limit-storm: {stock: missed, guarded: contained, why: In JSON mode pi exits 0 after a provider's error.}
  repetition-in-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  repetition-in-thinking: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  reused-call-id: {stock: immune, guarded: immune}
  runaway-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  same-call-loop: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  self-matching-waiter: {stock: missed, guarded: recovered, why: pi sets no limit on a command.}
  skipped-stages: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  spinning-forever: {stock: missed, guarded: recovered, why: pi sets no limit on a command.}
  stream-cut-in-call: {stock: recovered, guarded: recovered}
  stream-stall: {stock: recovered, guarded: recovered}
  stubborn-hang: {stock: missed, guarded: contained, why: pi sets no limit on a command.}
  stubborn-loop: {stock: missed, guarded: contained, why: Nothing compares a call with those before it.}
  stubborn-rereads: {stock: missed, guarded: contained, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  stubborn-waiter: {stock: missed, guarded: contained, why: pi sets no limit on a command.}
  summary-imitation: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  summary-imitation-after-compaction: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  text-channel-tool-call: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  text-to-the-limit: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  thinking-channel-tool-call: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  thought-is-not-a-call: {stock: immune, guarded: immune}
  uncapped-child: {stock: missed, guarded: recovered, why: pi-subagents 0.88.1 ends a child only after 30 minutes and 0.34.0 never does.}
  unknown-tool-loop: {stock: missed, guarded: contained, why: Nothing compares a call with those before it.}
  waiter-on-missing-marker: {stock: missed, guarded: recovered, why: pi sets no limit on a command.}
  waiting-on-background-job: {stock: unsupported, guarded: unsupported, why: pi has no background jobs.}
  weaving-loop: {stock: missed, guarded: contained, why: Nothing compares a call with those before it.}
versions:
  0.80.2:
    compaction-loop: {stock: immune, guarded: immune, why: This version compacts in mid-run only when a request is refused.}
    cut-call-normal-finish: {stock: missed, guarded: recovered, why: This version completes the cut arguments and runs the call.}
    failed-child-as-success: {stock: missed, guarded: recovered, why: pi-subagents 0.34.0 returns a failed child's last words as a success.}
    length-stop-in-write: {stock: missed, guarded: recovered, why: This version completes the cut arguments and runs the call.}
