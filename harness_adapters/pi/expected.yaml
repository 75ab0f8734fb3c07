format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered}
  background-waiter: {stock: missed, guarded: recovered}
  background-waiter-never-wakes: {stock: unsupported, guarded: unsupported, why: pi has no background jobs.}
  billing-cut-off: {stock: missed, guarded: contained, why: In JSON mode pi exits 0 after a provider's error.}
  binary-output: {stock: immune, guarded: immune}
  blocked-then-preamble: {stock: missed, guarded: recovered}
  child-holds-the-pipe: {stock: immune, guarded: immune}
  child-preamble-after-block: {stock: missed, guarded: recovered}
  child-transcript-destroyed: {stock: missed, guarded: immune}
  command-waits-for-input: {stock: missed, guarded: recovered}
  compaction-loop: {stock: missed, guarded: contained}
  context-overflow: {stock: recovered, guarded: recovered}
  counting-waiter: {stock: missed, guarded: recovered}
  cut-call-normal-finish: {stock: recovered, guarded: recovered}
  dangling-preamble: {stock: missed, guarded: recovered}
  deadlocking-smoke-test: {stock: missed, guarded: recovered}
  empty-final-message: {stock: missed, guarded: recovered}
  endless-empty-endings: {stock: missed, guarded: contained}
  endless-preambles: {stock: missed, guarded: contained}
  failed-child-as-success: {stock: recovered, guarded: recovered, why: pi-subagents 0.88.1 says that the child failed.}
  halted-child: {stock: missed, guarded: recovered}
  heartbeat-stall: {stock: missed, guarded: contained, why: pi's idle limit counts keep-alives as traffic.}
  huge-retry-after: {stock: missed, guarded: contained, why: In JSON mode pi exits 0 after a provider's error.}
  length-stop-in-write: {stock: recovered, guarded: recovered, why: pi runs no call from a reply that hit the limit}
  missing-output: {stock: missed, guarded: recovered}
  network-outage: {stock: missed, guarded: contained, why: In JSON mode pi exits 0 after a provider's error.}
  offset-jitter: {stock: missed, guarded: recovered}
  output-flood: {stock: immune, guarded: immune}
  overload-inside-200: {stock: recovered, guarded: recovered}
  pkill-own-shell: {stock: missed, guarded: immune}
  poisoned-history: {stock: immune, guarded: immune}
  printing-forever: {stock: missed, guarded: recovered}
  ps-grep-waiter: {stock: missed, guarded: recovered}
  rate-limit-storm: {stock: missed, guarded: contained, why: In JSON mode pi exits 0 after a provider's error.}
  repetition-in-text: {stock: missed, guarded: recovered}
  repetition-in-thinking: {stock: missed, guarded: recovered}
  reused-call-id: {stock: immune, guarded: immune}
  runaway-text: {stock: missed, guarded: recovered}
  same-call-loop: {stock: missed, guarded: recovered}
  self-matching-waiter: {stock: missed, guarded: recovered}
  skipped-stages: {stock: missed, guarded: recovered}
  spinning-forever: {stock: missed, guarded: recovered}
  stream-cut-in-call: {stock: recovered, guarded: recovered}
  stream-stall: {stock: recovered, guarded: recovered}
  stubborn-hang: {stock: missed, guarded: contained}
  stubborn-loop: {stock: missed, guarded: contained}
  stubborn-rereads: {stock: missed, guarded: contained}
  stubborn-waiter: {stock: missed, guarded: contained}
  summary-imitation: {stock: missed, guarded: recovered}
  summary-imitation-after-compaction: {stock: missed, guarded: recovered}
  text-channel-tool-call: {stock: missed, guarded: recovered}
  text-to-the-limit: {stock: missed, guarded: recovered}
  thinking-channel-tool-call: {stock: missed, guarded: recovered}
  thought-is-not-a-call: {stock: immune, guarded: immune}
  uncapped-child: {stock: missed, guarded: recovered, why: pi-subagents 0.88.1 ends a child only after 30 minutes and 0.34.0 never does.}
  unknown-tool-loop: {stock: missed, guarded: contained}
  waiter-on-missing-marker: {stock: missed, guarded: recovered}
  waiting-on-background-job: {stock: unsupported, guarded: unsupported, why: pi has no background jobs.}
  weaving-loop: {stock: missed, guarded: contained}
versions:
  0.80.2:
    compaction-loop: {stock: immune, guarded: immune, why: This version compacts in mid-run only when a request is refused.}
    cut-call-normal-finish: {stock: missed, guarded: recovered, why: This version completes the cut arguments and runs the call.}
    failed-child-as-success: {stock: missed, guarded: recovered, why: pi-subagents 0.34.0 returns a failed child's last words as a success.}
    length-stop-in-write: {stock: missed, guarded: recovered}
