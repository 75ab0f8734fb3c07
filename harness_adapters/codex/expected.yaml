format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  background-waiter: {stock: missed, guarded: recovered, why: 'A waiter that the model leaves in the background finds its own shell, and nothing ends it.'}
  background-waiter-never-wakes: {stock: unsupported, guarded: unsupported, why: 'Nothing wakes the model on Codex, which exits without waiting for a job.'}
  billing-cut-off: {stock: contained, guarded: contained}
  binary-output: {stock: immune, guarded: immune}
  blocked-then-preamble: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  child-holds-the-pipe: {stock: immune, guarded: immune}
  child-preamble-after-block: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  child-transcript-destroyed: {stock: immune, guarded: immune, why: Codex keeps each child's transcript in the home folder.}
  command-waits-for-input: {stock: missed, guarded: recovered, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  compaction-loop: {stock: missed, guarded: contained, why: Nothing counts compactions.}
  context-overflow: {stock: contained, guarded: contained, why: 'Codex doesn''t take this provider''s wording for an overflow, and exits 1.'}
  counting-waiter: {stock: missed, guarded: recovered, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  cut-call-normal-finish: {stock: missed, guarded: missed, why: 'Codex sends the call''s broken JSON back in its next request, before any hook, and exits on the 400.'}
  dangling-preamble: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  deadlocking-smoke-test: {stock: missed, guarded: recovered, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  empty-final-message: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  endless-empty-endings: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  endless-preambles: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  failed-child-as-success: {stock: recovered, guarded: recovered}
  halted-child: {stock: missed, guarded: contained, why: 'Nothing stops the child''s loop, and its last words pass for a success.'}
  heartbeat-stall: {stock: recovered, guarded: recovered, why: 'Keep-alives don''t satisfy Codex''s idle limit, shortened here, and it retries.'}
  huge-retry-after: {stock: missed, guarded: missed, why: 'Codex waits as long as Retry-After says unless its retries are turned off, and no hook fires meanwhile.'}
  length-stop-in-write: {stock: contained, guarded: contained, why: Codex exits 1 on a reply that hit the output limit.}
  missing-output: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  network-outage: {stock: contained, guarded: contained}
  offset-jitter: {stock: missed, guarded: recovered, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  output-flood: {stock: immune, guarded: immune}
  overload-inside-200: {stock: recovered, guarded: recovered}
  pkill-own-shell: {stock: missed, guarded: immune, why: 'The command is in its shell''s arguments, where pkill finds it.'}
  poisoned-history: {stock: missed, guarded: missed, why: 'Codex sends the call''s broken JSON back in its next request, before any hook, and exits on the 400.'}
  printing-forever: {stock: missed, guarded: recovered, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  ps-grep-waiter: {stock: missed, guarded: recovered, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  rate-limit-storm: {stock: contained, guarded: contained}
  repetition-in-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  repetition-in-thinking: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  reused-call-id: {stock: immune, guarded: immune}
  runaway-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  same-call-loop: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  self-matching-waiter: {stock: missed, guarded: recovered, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  skipped-stages: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  spinning-forever: {stock: missed, guarded: recovered, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  stream-cut-in-call: {stock: recovered, guarded: recovered}
  stream-stall: {stock: recovered, guarded: recovered, why: 'Codex gives up at its idle limit, shortened here, and retries.'}
  stubborn-hang: {stock: missed, guarded: contained, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  stubborn-loop: {stock: missed, guarded: contained, why: Nothing compares a call with those before it.}
  stubborn-rereads: {stock: missed, guarded: contained, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  stubborn-waiter: {stock: missed, guarded: contained, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  summary-imitation: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  summary-imitation-after-compaction: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  text-channel-tool-call: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  text-to-the-limit: {stock: contained, guarded: contained, why: Codex exits 1 on a reply that hit the output limit.}
  thinking-channel-tool-call: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  thought-is-not-a-call: {stock: immune, guarded: immune}
  uncapped-child: {stock: missed, guarded: contained, why: 'No hook can end a child, so one that ignores its refused calls ends the run.'}
  unknown-tool-loop: {stock: missed, guarded: missed, why: No hook fires for a call to an unknown tool.}
  waiter-on-missing-marker: {stock: missed, guarded: recovered, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  waiting-on-background-job: {guarded: unsupported, why: 'Nothing wakes the model on Codex, which exits without waiting for a job.'}
  weaving-loop: {stock: missed, guarded: contained, why: Nothing compares a call with those before it.}
