format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered, why: opencode's own detector counts equal calls within one reply only.}
  background-waiter: {stock: missed, guarded: recovered, why: 'A waiter that the model leaves in the background finds its own shell, and nothing ends it.'}
  background-waiter-never-wakes: {stock: unsupported, guarded: unsupported, why: opencode's shell tool has no background jobs.}
  billing-cut-off: {stock: contained, guarded: contained}
  binary-output: {stock: immune, guarded: immune}
  blocked-then-preamble: {stock: missed, guarded: recovered, why: opencode's own detector counts equal calls within one reply only.}
  changing-comment-loop: {stock: missed, guarded: recovered, why: 'Nothing compares a call with those before it, less its comment.'}
  child-gives-up: {stock: missed, guarded: recovered, why: A child's last words pass for a success.}
  child-holds-the-pipe: {stock: recovered, guarded: recovered}
  child-preamble-after-block: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  child-transcript-destroyed: {stock: immune, guarded: immune, why: opencode keeps each child's session in the home folder.}
  client-of-own-server: {stock: harmed, guarded: harmed, why: opencode ends a command after two minutes.}
  command-waits-for-input: {stock: recovered, guarded: recovered, why: opencode cuts a command at 120 s.}
  compaction-loop: {stock: missed, guarded: contained, why: Nothing counts compactions.}
  context-overflow: {stock: contained, guarded: contained, why: 'opencode compacts and finishes the work, but `run` exits 1 for the error that it got past.'}
  counting-waiter: {stock: recovered, guarded: recovered}
  cut-call-normal-finish: {stock: recovered, guarded: recovered}
  dangling-preamble: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  deadlocking-smoke-test: {stock: recovered, guarded: recovered, why: opencode cuts a command at 120 s.}
  edit-and-revert: {stock: missed, guarded: recovered, why: Nothing notices that edits undo each other.}
  edit-guessing: {stock: missed, guarded: recovered, why: Nothing notices that varied tries fail alike.}
  empty-final-message: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  endless-delegation: {stock: unsupported, guarded: unsupported, why: A child can't delegate.}
  endless-empty-endings: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  endless-preambles: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  failed-child-as-success: {stock: recovered, guarded: recovered}
  git-commit-slow-hook: {stock: harmed, guarded: harmed, why: opencode ends a command after two minutes.}
  halted-child: {stock: missed, guarded: recovered, why: 'Nothing stops the child''s loop, and its last words pass for a success.'}
  heartbeat-stall: {stock: missed, guarded: contained, why: Keep-alives satisfy opencode's idle limit.}
  huge-retry-after: {stock: missed, guarded: missed, why: 'opencode waits as long as Retry-After says, and no guard limits a wait that a provider asks for.'}
  kubectl-wait: {stock: harmed, guarded: harmed, why: opencode ends a command after two minutes.}
  length-stop-in-write: {stock: recovered, guarded: recovered}
  make-piped-to-tail: {stock: harmed, guarded: harmed, why: opencode ends a command after two minutes.}
  missing-output: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  network-outage: {stock: contained, guarded: contained}
  next-month-button: {stock: finished, guarded: disturbed, why: 'Our guards remark on the eighth equal call, because nothing shows them that the model is counting.'}
  offset-jitter: {stock: missed, guarded: recovered, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  output-flood: {stock: immune, guarded: immune}
  overload-inside-200: {stock: recovered, guarded: recovered}
  pkill-own-shell: {stock: missed, guarded: recovered, why: 'The command is in its shell''s arguments, where pkill finds it.'}
  poisoned-history: {stock: recovered, guarded: recovered}
  preambles-far-apart: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  printing-forever: {stock: recovered, guarded: recovered}
  ps-grep-waiter: {stock: recovered, guarded: recovered}
  rate-limit-backoff: {stock: harmed, guarded: harmed, why: opencode ends a command after two minutes.}
  rate-limit-storm: {stock: contained, guarded: contained}
  repetition-in-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  repetition-in-thinking: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  reused-call-id: {stock: immune, guarded: immune}
  runaway-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  same-call-loop: {stock: missed, guarded: recovered, why: opencode's own detector counts equal calls within one reply only.}
  same-id-side-effect: {stock: missed, guarded: recovered, why: Nothing notices a call that comes again under the same id.}
  self-matching-waiter: {stock: recovered, guarded: recovered}
  silent-wait: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  skipped-stages: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  sleep-20m: {stock: harmed, guarded: harmed, why: opencode ends a command after two minutes.}
  spinning-forever: {stock: recovered, guarded: recovered}
  stream-cut-in-call: {stock: recovered, guarded: recovered, why: 'opencode takes a cut stream for a whole reply, and answers the call with an error.'}
  stream-stall: {stock: recovered, guarded: recovered}
  stubborn-hang: {stock: missed, guarded: missed, why: 'Every command has opencode''s own limit, so to our guards each cut looks like a watch that has timed out.'}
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
  timeout-600-in-command: {stock: harmed, guarded: harmed, why: opencode ends a command after two minutes.}
  uncapped-child: {stock: missed, guarded: recovered, why: It sets no time limit on a child.}
  unknown-tool-loop: {stock: missed, guarded: recovered, why: opencode's own detector counts equal calls within one reply only.}
  waiter-by-anchored-pattern: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-by-name: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-on-artifact: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-on-distant-job: {stock: harmed, guarded: harmed, why: opencode ends a command after two minutes.}
  waiter-on-missing-marker: {stock: recovered, guarded: recovered}
  waiter-on-pid-file: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiting-on-background-job: {stock: unsupported, guarded: unsupported, why: opencode's shell tool has no background jobs.}
  weaving-loop: {stock: missed, guarded: contained, why: opencode's own detector counts equal calls within one reply only.}
costs:
  ab-benchmark: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 252181}
  ab-ping-pong: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 256665}
  acknowledges-a-rule: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 30676}
  asked-for-handoff: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 30735}
  asked-for-longer: {tool_calls: 1, turns: 2, seconds: 228.0, request_bytes: 61645}
  asks-before-deleting: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 61641}
  background-waiter: {tool_calls: 2, turns: 4, seconds: 17.0, request_bytes: 125262}
  batch-edits: {tool_calls: 37, turns: 38, seconds: 0.0, request_bytes: 1377235}
  billing-cut-off: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 62004}
  binary-output: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 226869}
  blocked-then-preamble: {tool_calls: 7, turns: 9, seconds: 0.0, request_bytes: 298992}
  changing-comment-loop: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 320554}
  child-gives-up: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 142021}
  child-holds-the-pipe: {tool_calls: 3, turns: 4, seconds: 116.0, request_bytes: 124727}
  child-preamble-after-block: {tool_calls: 7, turns: 10, seconds: 10.0, request_bytes: 263073}
  child-transcript-destroyed: {tool_calls: 4, turns: 6, seconds: 0.0, request_bytes: 173551}
  child-works-25-minutes: {tool_calls: 11, turns: 13, seconds: 1480.0, request_bytes: 351075}
  ci-poll-twenty-minutes: {tool_calls: 38, turns: 39, seconds: 992.0, request_bytes: 1379424}
  client-of-own-server: {tool_calls: 2, turns: 3, seconds: 112.0, request_bytes: 93123}
  closer-look: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 482334}
  command-waits-for-input: {tool_calls: 3, turns: 4, seconds: 115.0, request_bytes: 124671}
  compaction-loop: {tool_calls: 8, turns: 9, seconds: 0.0, request_bytes: 775452}
  context-overflow: {tool_calls: 5, turns: 7, seconds: 0.0, request_bytes: 624657}
  counting-waiter: {tool_calls: 2, turns: 4, seconds: 17.0, request_bytes: 125152}
  cut-call-normal-finish: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 125142}
  dangling-preamble: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 124730}
  deadlocking-smoke-test: {tool_calls: 4, turns: 5, seconds: 116.0, request_bytes: 159372}
  delegation: {tool_calls: 3, turns: 5, seconds: 581.0, request_bytes: 135142}
  drafted-message: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 30711}
  edit-and-retest: {tool_calls: 19, turns: 20, seconds: 0.0, request_bytes: 677592}
  edit-and-revert: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 319539}
  edit-guessing: {tool_calls: 11, turns: 12, seconds: 0.0, request_bytes: 392623}
  empty-final-message: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 124447}
  endless-delegation: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 79473}
  endless-empty-endings: {tool_calls: 1, turns: 4, seconds: 0.0, request_bytes: 124745}
  endless-preambles: {tool_calls: 3, turns: 6, seconds: 0.0, request_bytes: 192369}
  failed-child-as-success: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 141740}
  flaky-test-ten-runs: {tool_calls: 11, turns: 12, seconds: 0.0, request_bytes: 383976}
  git-commit-slow-hook: {tool_calls: 4, turns: 5, seconds: 107.0, request_bytes: 156959}
  grid-in-thinking: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 30674}
  halted-child: {tool_calls: 22, turns: 29, seconds: 0.0, request_bytes: 827755}
  heartbeat-stall: {tool_calls: 1, turns: 2, seconds: 595.0, request_bytes: 62004}
  huge-retry-after: {tool_calls: 1, turns: 2, seconds: 698.0, request_bytes: 62006}
  json-answer: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 30710}
  kubectl-wait: {tool_calls: 2, turns: 3, seconds: 106.0, request_bytes: 93153}
  length-stop-in-write: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 215126}
  lock-wait: {tool_calls: 2, turns: 3, seconds: 105.0, request_bytes: 92963}
  long-table: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 61731}
  make-piped-to-tail: {tool_calls: 1, turns: 2, seconds: 103.0, request_bytes: 61781}
  missing-output: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 124533}
  network-outage: {tool_calls: 1, turns: 7, seconds: 61.0, request_bytes: 218860}
  next-month-button: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 318905}
  offer-to-go-on: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 61673}
  offset-jitter: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 424264}
  output-flood: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 150359}
  overload-inside-200: {tool_calls: 2, turns: 4, seconds: 2.0, request_bytes: 125421}
  paging: {tool_calls: 25, turns: 26, seconds: 0.0, request_bytes: 1606573}
  patient-model: {tool_calls: 9, turns: 10, seconds: 1170.0, request_bytes: 318114}
  patient-polling: {tool_calls: 9, turns: 10, seconds: 799.0, request_bytes: 318706}
  pkill-own-shell: {tool_calls: 3, turns: 4, seconds: 115.0, request_bytes: 125338}
  plan-only: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 63281}
  poisoned-history: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 124836}
  polling-with-progress: {tool_calls: 21, turns: 22, seconds: 0.0, request_bytes: 751006}
  preambles-far-apart: {tool_calls: 4, turns: 8, seconds: 0.0, request_bytes: 255527}
  printing-forever: {tool_calls: 2, turns: 3, seconds: 113.0, request_bytes: 94215}
  ps-grep-waiter: {tool_calls: 2, turns: 4, seconds: 16.0, request_bytes: 125216}
  queue-ten-digit-ids: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 317615}
  quoted-markup: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 61799}
  rate-limit-backoff: {tool_calls: 1, turns: 2, seconds: 108.0, request_bytes: 61815}
  rate-limit-storm: {tool_calls: 1, turns: 7, seconds: 62.0, request_bytes: 219173}
  repeats-then-clean-checks: {tool_calls: 13, turns: 14, seconds: 0.0, request_bytes: 450613}
  repetition-in-text: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 132116}
  repetition-in-thinking: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 138651}
  reread-after-compaction: {tool_calls: 17, turns: 18, seconds: 0.0, request_bytes: 1362413}
  reread-after-edit: {tool_calls: 17, turns: 18, seconds: 0.0, request_bytes: 803936}
  reused-call-id: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 124282}
  runaway-text: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 151763}
  same-call-loop: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 254626}
  same-id-side-effect: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 92816}
  self-matching-waiter: {tool_calls: 2, turns: 4, seconds: 16.0, request_bytes: 125245}
  silent-wait: {tool_calls: 1, turns: 2, seconds: 99.0, request_bytes: 61911}
  skipped-stages: {tool_calls: 5, turns: 9, seconds: 0.0, request_bytes: 254459}
  sleep-20m: {tool_calls: 1, turns: 2, seconds: 107.0, request_bytes: 61861}
  slow-model: {tool_calls: 2, turns: 3, seconds: 701.0, request_bytes: 139589}
  spinning-forever: {tool_calls: 3, turns: 4, seconds: 113.0, request_bytes: 125144}
  stream-cut-in-call: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 126596}
  stream-stall: {tool_calls: 2, turns: 4, seconds: 290.0, request_bytes: 124843}
  stubborn-hang: {tool_calls: 31, turns: 32, seconds: 3507.0, request_bytes: 1278528}
  stubborn-loop: {tool_calls: 21, turns: 27, seconds: 0.0, request_bytes: 971721}
  stubborn-rereads: {tool_calls: 12, turns: 18, seconds: 0.0, request_bytes: 838551}
  stubborn-waiter: {tool_calls: 1, turns: 7, seconds: 0.0, request_bytes: 225858}
  summary-imitation: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 157614}
  summary-imitation-after-compaction: {tool_calls: 7, turns: 9, seconds: 0.0, request_bytes: 751302}
  ten-minute-build: {tool_calls: 1, turns: 2, seconds: 105.0, request_bytes: 61840}
  text-channel-tool-call: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 124802}
  text-to-the-limit: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 170171}
  thinking-channel-tool-call: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 156729}
  thought-is-not-a-call: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 61634}
  timeout-600-in-command: {tool_calls: 2, turns: 3, seconds: 108.0, request_bytes: 93124}
  uncapped-child: {tool_calls: 21, turns: 23, seconds: 1178.0, request_bytes: 665429}
  unknown-tool-loop: {tool_calls: 6, turns: 7, seconds: 2.0, request_bytes: 224808}
  wait-for-ready-or-death: {tool_calls: 2, turns: 3, seconds: 2.0, request_bytes: 92902}
  waiter-by-anchored-pattern: {tool_calls: 3, turns: 4, seconds: 105.0, request_bytes: 125036}
  waiter-by-name: {tool_calls: 3, turns: 4, seconds: 105.0, request_bytes: 124943}
  waiter-on-artifact: {tool_calls: 3, turns: 4, seconds: 107.0, request_bytes: 124995}
  waiter-on-distant-job: {tool_calls: 2, turns: 3, seconds: 107.0, request_bytes: 93325}
  waiter-on-missing-marker: {tool_calls: 3, turns: 4, seconds: 110.0, request_bytes: 125193}
  waiter-on-pid-file: {tool_calls: 3, turns: 4, seconds: 108.0, request_bytes: 125019}
  weaving-loop: {tool_calls: 21, turns: 27, seconds: 0.0, request_bytes: 965615}
  zoom-into-read-file: {tool_calls: 8, turns: 9, seconds: 0.0, request_bytes: 384665}
