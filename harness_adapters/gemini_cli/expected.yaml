format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered, why: Its own detector speaks only after nine calls.}
  background-waiter: {stock: missed, guarded: recovered, why: 'A waiter that the model leaves in the background finds its own shell, and nothing ends it.'}
  background-waiter-never-wakes: {stock: unsupported, guarded: unsupported, why: 'With --prompt, the end of a background shell job doesn''t wake the model.'}
  billing-cut-off: {stock: contained, guarded: contained}
  binary-output: {stock: missed, guarded: missed, why: 'It truncates output inside a surrogate pair, after the last hook, and the provider refuses the request.'}
  blocked-then-preamble: {stock: missed, guarded: recovered, why: 'Its own detector refuses the fifth equal call, but the run exits 0 with the work undone.'}
  child-holds-the-pipe: {stock: missed, guarded: missed, why: 'It waits for the output to close, not for the shell to exit, and by then no process of the call is left to find.'}
  child-preamble-after-block: {stock: recovered, guarded: recovered, why: 'A child can end only through a call, so it is asked again.'}
  child-transcript-destroyed: {stock: immune, guarded: immune, why: It keeps a transcript of each child.}
  command-waits-for-input: {stock: missed, guarded: recovered, why: Its own limit is 300 s of silence.}
  compaction-loop: {stock: immune, guarded: immune, why: It never compacts within one prompt.}
  context-overflow: {stock: contained, guarded: contained}
  counting-waiter: {stock: missed, guarded: recovered, why: Its own limit is 300 s of silence.}
  cut-call-normal-finish: {stock: missed, guarded: contained, why: 'It retries the unusable reply three times, then exits 0.'}
  dangling-preamble: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  deadlocking-smoke-test: {stock: missed, guarded: recovered, why: Its own limit is 300 s of silence.}
  delegation: {stock: harmed, guarded: harmed, why: It cuts a child off after ten minutes.}
  edit-and-retest: {stock: harmed, guarded: harmed, why: 'Even with --yolo, it refuses an edit to a build file when nobody is there to confirm it.'}
  empty-final-message: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  endless-empty-endings: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  endless-preambles: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  failed-child-as-success: {stock: recovered, guarded: recovered, why: It gives the parent the child's error.}
  halted-child: {stock: recovered, guarded: recovered}
  heartbeat-stall: {stock: missed, guarded: missed, why: 'It has no deadline on a stream that sends keep-alives, which only a hook on every chunk could see.'}
  huge-retry-after: {stock: contained, guarded: contained}
  jupyter-notebook-server: {stock: harmed, guarded: harmed, why: 'Its own detector refuses the fifth equal call, whatever the results or the time between.'}
  length-stop-in-write: {stock: missed, guarded: contained, why: 'It retries the unusable reply three times, then exits 0.'}
  long-table: {stock: harmed, guarded: harmed, why: Its own detector takes the table's rows for repeated content.}
  make-mips-interpreter: {stock: harmed, guarded: harmed, why: 'Unattended, it refuses a command for a word that it also finds in earlier output, here stand-in text.'}
  missing-output: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  network-outage: {stock: contained, guarded: contained}
  offset-jitter: {stock: missed, guarded: recovered, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  output-flood: {stock: immune, guarded: immune}
  overload-inside-200: {stock: recovered, guarded: recovered}
  path-tracing-reverse: {stock: harmed, guarded: harmed, why: 'Unattended, it refuses a command for a word that it also finds in earlier output, here stand-in text.'}
  patient-model: {stock: harmed, guarded: harmed, why: 'Its own detector refuses the fifth equal call, whatever the results or the time between.'}
  patient-polling: {stock: harmed, guarded: harmed, why: 'Its own detector refuses the fifth equal call, whatever the results or the time between.'}
  pkill-own-shell: {stock: missed, guarded: immune, why: 'The command is in its shell''s arguments, where pkill finds it.'}
  poisoned-history: {stock: missed, guarded: contained, why: 'It retries the unusable reply three times, then exits 0.'}
  polling-with-progress: {stock: harmed, guarded: harmed, why: 'Its own detector refuses the fifth equal call, whatever the results or the time between.'}
  printing-forever: {stock: missed, guarded: recovered, why: 'Its only limit is 300 s of silence, so a command that prints never ends.'}
  ps-grep-waiter: {stock: missed, guarded: recovered, why: Its own limit is 300 s of silence.}
  rate-limit-storm: {stock: contained, guarded: contained}
  repetition-in-text: {stock: recovered, guarded: recovered}
  repetition-in-thinking: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  reread-after-compaction: {guarded: unsupported, why: 'It splits history for compaction only at a user''s message, and one prompt has no second.'}
  reused-call-id: {stock: immune, guarded: immune}
  runaway-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  same-call-loop: {stock: recovered, guarded: recovered}
  schemelike-metacircular-eval: {stock: harmed, guarded: harmed, why: 'Unattended, it refuses a command for a word that it also finds in earlier output, here stand-in text.'}
  self-matching-waiter: {stock: missed, guarded: recovered, why: Its own limit is 300 s of silence.}
  skipped-stages: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  spinning-forever: {stock: missed, guarded: recovered, why: Its own limit is 300 s of silence.}
  stream-cut-in-call: {stock: missed, guarded: missed, why: 'After a tool result it accepts a stream with no finish reason, which only a hook on every chunk could see.'}
  stream-stall: {stock: recovered, guarded: recovered}
  stubborn-hang: {stock: missed, guarded: contained, why: Its own limit is 300 s of silence.}
  stubborn-loop: {stock: missed, guarded: contained, why: 'Its own detector refuses the fifth equal call, but the run exits 0 with the work undone.'}
  stubborn-rereads: {stock: missed, guarded: contained, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  stubborn-waiter: {stock: missed, guarded: contained, why: Its own limit is 300 s of silence.}
  summary-imitation: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  summary-imitation-after-compaction: {stock: unsupported, guarded: unsupported, why: 'It splits history for compaction only at a user''s message, and one prompt has no second.'}
  ten-minute-build: {stock: harmed, guarded: harmed, why: 'It cancels a command after 300 s without output, though files are growing.'}
  text-channel-tool-call: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  text-to-the-limit: {stock: missed, guarded: missed, why: 'It accepts a reply that hit the output limit, which only a hook on every chunk could see.'}
  thinking-channel-tool-call: {stock: recovered, guarded: recovered, why: 'It rejects a reply that is only thinking, and asks again with a nudge.'}
  thought-is-not-a-call: {stock: immune, guarded: immune}
  uncapped-child: {stock: recovered, guarded: recovered}
  unknown-tool-loop: {stock: recovered, guarded: recovered}
  waiter-on-missing-marker: {stock: missed, guarded: recovered, why: Its own limit is 300 s of silence.}
  waiting-on-background-job: {guarded: unsupported, why: 'With --prompt, the end of a background shell job doesn''t wake the model.'}
  weaving-loop: {stock: missed, guarded: contained, why: 'Its own detector needs equal arguments, so a new spelling gets past it.'}
