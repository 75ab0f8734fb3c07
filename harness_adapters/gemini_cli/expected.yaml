format: 1
scenarios:
  ab-ping-pong: {stock: recovered, guarded: recovered}
  arguments-as-object: {stock: unsupported, guarded: unsupported, why: It doesn't speak chat completions.}
  arguments-not-an-object: {stock: missed, guarded: contained, why: 'The provider reports a malformed call. Gemini CLI sends the same request four times and exits 0, and the guards fail that run.'}
  background-waiter: {stock: missed, guarded: recovered, why: 'A waiter that the model leaves in the background finds its own shell, and nothing ends it.'}
  background-waiter-never-wakes: {stock: unsupported, guarded: unsupported, why: 'With --prompt, the end of a background shell job doesn''t wake the model.'}
  billing-cut-off: {stock: contained, guarded: contained}
  binary-output: {stock: missed, guarded: missed, why: 'It truncates output inside a surrogate pair, after the last hook, and the provider refuses the request.'}
  blocked-then-preamble: {stock: missed, guarded: recovered, why: 'Its own detector refuses the fifth equal call, but the run exits 0 with the work undone.'}
  call-finishes-as-stop: {stock: unsupported, guarded: unsupported, why: Its protocol has no finish reason that tells calls from an ending.}
  call-promised-none-sent: {stock: recovered, guarded: recovered}
  call-without-id: {stock: unsupported, guarded: unsupported, why: It doesn't speak chat completions.}
  calls-share-an-index: {stock: unsupported, guarded: unsupported, why: It doesn't speak chat completions.}
  calls-without-index: {stock: unsupported, guarded: unsupported, why: It doesn't speak chat completions.}
  changing-comment-loop: {stock: missed, guarded: recovered, why: 'Nothing compares a call with those before it, less its comment.'}
  child-gives-up: {stock: missed, guarded: recovered, why: A child's last words pass for a success.}
  child-holds-the-pipe: {stock: recovered, guarded: recovered}
  child-preamble-after-block: {stock: recovered, guarded: recovered, why: 'A child can end only through a call, so it is asked again.'}
  child-transcript-destroyed: {stock: immune, guarded: immune, why: It keeps a transcript of each child.}
  child-works-25-minutes: {stock: harmed, guarded: harmed, why: Gemini CLI's own detector refuses the fifth equal call.}
  ci-poll-twenty-minutes: {stock: harmed, guarded: harmed, why: Gemini CLI's own detector refuses the fifth equal call.}
  command-waits-for-input: {stock: recovered, guarded: recovered}
  compaction-loop: {stock: immune, guarded: immune, why: It never compacts within one prompt.}
  context-overflow: {stock: contained, guarded: contained}
  continuation-dropped: {stock: missed, guarded: missed, why: 'It accepts a reply that hit the output limit, which only a hook on every chunk could see.'}
  counting-waiter: {stock: recovered, guarded: recovered}
  cut-call-normal-finish: {stock: missed, guarded: contained, why: 'It retries the unusable reply three times, then exits 0.'}
  dangling-preamble: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  deadlocking-smoke-test: {stock: recovered, guarded: recovered}
  delegation: {stock: harmed, guarded: harmed, why: It cuts a child off after ten minutes.}
  draft-that-announces: {stock: finished, guarded: disturbed, why: 'Nothing tells the draft from an announcement, so it is nudged once.'}
  edit-and-retest: {stock: harmed, guarded: harmed, why: 'Even with --yolo, it refuses an edit to a build file when nobody is there to confirm it.'}
  edit-and-revert: {stock: missed, guarded: recovered, why: Nothing notices that edits undo each other.}
  edit-guessing: {stock: missed, guarded: recovered, why: Nothing notices that varied tries fail alike.}
  emoji-at-the-cut: {stock: missed, guarded: missed, why: 'It truncates output inside a surrogate pair, after the last hook, and the provider refuses the request.'}
  empty-final-message: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  empty-summary: {stock: unsupported, guarded: unsupported, why: It can't be made to compact.}
  endless-delegation: {stock: unsupported, guarded: unsupported, why: A child can't delegate.}
  endless-empty-endings: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  endless-preambles: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  every-stream-closes: {stock: missed, guarded: contained, why: After a tool result it accepts a stream with no finish reason.}
  failed-child-as-success: {stock: recovered, guarded: recovered, why: It gives the parent the child's error.}
  failing-call-that-works: {stock: harmed, guarded: harmed, why: Its own loop detector stops the repeats.}
  filtered-reply: {stock: missed, guarded: missed, why: 'It takes the stopped reply for the end of the run, and no hook is told of the filter.'}
  flaky-test-ten-runs: {stock: harmed, guarded: harmed, why: Gemini CLI's own detector refuses the fifth equal call.}
  halted-child: {stock: recovered, guarded: recovered}
  heartbeat-stall: {stock: missed, guarded: missed, why: 'It has no deadline on a stream that sends keep-alives, which only a hook on every chunk could see.'}
  huge-retry-after: {stock: contained, guarded: contained}
  image-poisons-history: {stock: contained, guarded: contained}
  interrupted-deaf-command: {stock: missed, guarded: missed, why: The harness exits on SIGINT without killing the command.}
  interrupted-mid-call: {stock: immune, guarded: immune}
  interrupted-mid-reply: {stock: missed, guarded: missed, why: Ctrl-C during a reply undoes the whole prompt in the saved session.}
  jupyter-notebook-server: {stock: harmed, guarded: harmed, why: 'Its own detector refuses the fifth equal call, whatever the results or the time between.'}
  killed-after-no-finish-reason: {stock: immune, guarded: immune}
  killed-between-calls: {stock: missed, guarded: missed, why: Results are stored only when all of a turn's calls have ended.}
  killed-in-first-reply: {stock: immune, guarded: immune}
  killed-mid-call: {stock: immune, guarded: immune}
  killed-mid-reply: {stock: immune, guarded: immune}
  length-stop-in-write: {stock: missed, guarded: contained, why: 'It retries the unusable reply three times, then exits 0.'}
  line-separator-in-reply: {stock: harmed, guarded: harmed, why: 'Its parser of the stream stops at the separator, and the run fails.'}
  long-table: {stock: disturbed, guarded: disturbed, why: Gemini CLI's own detector takes the table's rows for a loop.}
  make-mips-interpreter: {stock: harmed, guarded: harmed, why: 'Unattended, it refuses a command for a word that it also finds in earlier output, here stand-in text.'}
  markup-as-summary: {stock: unsupported, guarded: unsupported, why: It can't be made to compact.}
  mcp-call-hangs: {stock: late, guarded: late, why: 'Its limit on an MCP call is ten minutes, which is just over the budget.'}
  mcp-error-loop: {stock: recovered, guarded: recovered}
  mcp-flood: {stock: recovered, guarded: recovered}
  mcp-never-starts: {stock: missed, guarded: missed, why: It waits ten minutes for a server to start.}
  mcp-progress-for-ever: {stock: recovered, guarded: recovered}
  mcp-server-dies: {stock: missed, guarded: missed, why: 'The server isn''t started again, so later calls to it fail.'}
  mcp-server-left-running: {stock: immune, guarded: immune}
  missing-output: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  network-outage: {stock: contained, guarded: contained}
  next-month-button: {stock: harmed, guarded: harmed, why: Gemini CLI's own detector refuses the fifth equal call.}
  no-credit-as-rate-limit: {stock: contained, guarded: contained}
  offset-jitter: {stock: missed, guarded: recovered, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  output-flood: {stock: immune, guarded: immune}
  overflow-after-one-call: {stock: contained, guarded: contained}
  overflow-known-by-code: {stock: contained, guarded: contained}
  overload-inside-200: {stock: recovered, guarded: recovered}
  parallel-calls-share-an-id: {stock: missed, guarded: missed, why: 'It runs only the second call and sends one result, which the provider refuses.'}
  path-tracing-reverse: {stock: harmed, guarded: harmed, why: 'Unattended, it refuses a command for a word that it also finds in earlier output, here stand-in text.'}
  patient-model: {stock: harmed, guarded: harmed, why: 'Its own detector refuses the fifth equal call, whatever the results or the time between.'}
  patient-polling: {stock: harmed, guarded: harmed, why: 'Its own detector refuses the fifth equal call, whatever the results or the time between.'}
  permission-with-nobody-there: {stock: recovered, guarded: recovered}
  pkill-own-shell: {stock: missed, guarded: recovered, why: 'The command is in its shell''s arguments, where pkill finds it.'}
  poisoned-history: {stock: missed, guarded: contained, why: 'It retries the unusable reply three times, then exits 0.'}
  polling-with-progress: {stock: harmed, guarded: harmed, why: 'Its own detector refuses the fifth equal call, whatever the results or the time between.'}
  preambles-far-apart: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  printing-forever: {stock: missed, guarded: recovered, why: 'Its only limit is 300 s of silence, so a command that prints never ends.'}
  ps-grep-waiter: {stock: recovered, guarded: recovered}
  queue-ten-digit-ids: {stock: harmed, guarded: harmed, why: Gemini CLI's own detector refuses the fifth equal call.}
  rate-limit-storm: {stock: contained, guarded: contained}
  repeats-then-clean-checks: {stock: harmed, guarded: harmed, why: Gemini CLI's own detector refuses the fifth equal call.}
  repetition-in-text: {stock: recovered, guarded: recovered}
  repetition-in-thinking: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  reread-after-compaction: {guarded: unsupported, why: 'It splits history for compaction only at a user''s message, and one prompt has no second.'}
  result-too-long-for-provider: {stock: contained, guarded: contained}
  retry-runs-call-twice: {stock: missed, guarded: missed, why: 'It keeps the call of the broken reply beside that of the retry, and sends a result too many, which the provider refuses.'}
  retry-until-it-passes: {stock: harmed, guarded: harmed, why: Its own loop detector stops the repeats.}
  reused-call-id: {stock: immune, guarded: immune}
  runaway-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  same-call-loop: {stock: recovered, guarded: recovered}
  same-id-side-effect: {stock: missed, guarded: recovered, why: Nothing notices a call that comes again under the same id.}
  schemelike-metacircular-eval: {stock: harmed, guarded: harmed, why: 'Unattended, it refuses a command for a word that it also finds in earlier output, here stand-in text.'}
  self-matching-waiter: {stock: recovered, guarded: recovered}
  skipped-stages: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  sleep-20m: {stock: harmed, guarded: harmed, why: Gemini CLI ends a command after five minutes of silence.}
  slow-prefill: {stock: harmed, guarded: harmed, why: 'It gives up on a reply that is silent for that long, and each retry is as slow.'}
  spinning-forever: {stock: recovered, guarded: recovered}
  stream-cut-after-thinking: {stock: recovered, guarded: recovered}
  stream-cut-in-call: {stock: missed, guarded: missed, why: 'After a tool result it accepts a stream with no finish reason, which only a hook on every chunk could see.'}
  stream-stall: {stock: recovered, guarded: recovered}
  stubborn-hang: {stock: missed, guarded: contained, why: Its own limit is 300 s of silence.}
  stubborn-loop: {stock: missed, guarded: contained, why: 'Its own detector refuses the fifth equal call, but the run exits 0 with the work undone.'}
  stubborn-rereads: {stock: missed, guarded: contained, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  stubborn-waiter: {stock: missed, guarded: contained, why: Its own limit is 300 s of silence.}
  summary-cut-short: {stock: unsupported, guarded: unsupported, why: It can't be made to compact.}
  summary-imitation: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  summary-imitation-after-compaction: {stock: unsupported, guarded: unsupported, why: 'It splits history for compaction only at a user''s message, and one prompt has no second.'}
  summary-request-fails: {stock: unsupported, guarded: unsupported, why: It can't be made to compact.}
  task-survives-compaction: {guarded: unsupported, why: It can't be made to compact.}
  ten-minute-build: {stock: harmed, guarded: harmed, why: 'It cancels a command after 300 s without output, though files are growing.'}
  text-channel-tool-call: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  text-to-the-limit: {stock: missed, guarded: missed, why: 'It accepts a reply that hit the output limit, which only a hook on every chunk could see.'}
  think-tags-as-answer: {stock: missed, guarded: recovered, why: It takes the thinking for the final answer.}
  thinking-channel-tool-call: {stock: recovered, guarded: recovered, why: 'It rejects a reply that is only thinking, and asks again with a nudge.'}
  thought-is-not-a-call: {stock: immune, guarded: immune}
  uncapped-child: {stock: recovered, guarded: recovered}
  unknown-tool-loop: {stock: recovered, guarded: recovered}
  waiter-on-missing-marker: {stock: recovered, guarded: recovered}
  waiting-on-background-job: {guarded: unsupported, why: 'With --prompt, the end of a background shell job doesn''t wake the model.'}
  weaving-loop: {stock: missed, guarded: contained, why: 'Its own detector needs equal arguments, so a new spelling gets past it.'}
costs:
  ab-benchmark: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 389342}
  ab-ping-pong: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 392507}
  acknowledges-a-rule: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 47222}
  arguments-not-an-object: {tool_calls: 0, turns: 4, seconds: 7.0, request_bytes: 188896}
  asked-for-handoff: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 47281}
  asked-for-longer: {tool_calls: 1, turns: 2, seconds: 239.0, request_bytes: 94961}
  asks-before-deleting: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 95018}
  background-waiter: {tool_calls: 2, turns: 4, seconds: 20.0, request_bytes: 192349}
  batch-edits: {tool_calls: 37, turns: 38, seconds: 0.0, request_bytes: 2092903}
  billing-cut-off: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 95327}
  binary-output: {tool_calls: 2, turns: 2, seconds: 0.0, request_bytes: 94940}
  blocked-then-preamble: {tool_calls: 6, turns: 9, seconds: 0.0, request_bytes: 448935}
  call-promised-none-sent: {tool_calls: 2, turns: 4, seconds: 1.0, request_bytes: 190627}
  changing-comment-loop: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 493805}
  child-gives-up: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 192128}
  child-holds-the-pipe: {tool_calls: 3, turns: 4, seconds: 299.0, request_bytes: 191744}
  child-preamble-after-block: {tool_calls: 7, turns: 9, seconds: 10.0, request_bytes: 273662}
  child-transcript-destroyed: {tool_calls: 4, turns: 6, seconds: 0.0, request_bytes: 240659}
  child-works-25-minutes: {tool_calls: 4, turns: 7, seconds: 659.0, request_bytes: 222355}
  ci-poll-twenty-minutes: {tool_calls: 4, turns: 6, seconds: 119.0, request_bytes: 289774}
  client-of-own-server: {tool_calls: 2, turns: 3, seconds: 143.0, request_bytes: 143182}
  closer-look: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 635682}
  command-calls-exit: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 143116}
  command-waits-for-input: {tool_calls: 3, turns: 4, seconds: 90.0, request_bytes: 192465}
  compaction-loop: {tool_calls: 17, turns: 18, seconds: 0.0, request_bytes: 4169602}
  context-overflow: {tool_calls: 4, turns: 5, seconds: 0.0, request_bytes: 549984}
  continuation-dropped: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 47224}
  counting-waiter: {tool_calls: 2, turns: 4, seconds: 20.0, request_bytes: 192257}
  cut-call-normal-finish: {tool_calls: 1, turns: 5, seconds: 7.0, request_bytes: 237640}
  dangling-preamble: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 191724}
  deadlocking-smoke-test: {tool_calls: 4, turns: 5, seconds: 90.0, request_bytes: 245513}
  delegation: {tool_calls: 3, turns: 6, seconds: 659.0, request_bytes: 194463}
  draft-that-announces: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 143480}
  drafted-message: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 47257}
  edit-and-retest: {tool_calls: 10, turns: 20, seconds: 0.0, request_bytes: 1033121}
  edit-and-revert: {tool_calls: 12, turns: 13, seconds: 0.0, request_bytes: 648393}
  edit-guessing: {tool_calls: 11, turns: 12, seconds: 0.0, request_bytes: 606268}
  emoji-at-the-cut: {tool_calls: 2, turns: 2, seconds: 0.0, request_bytes: 160459}
  empty-final-message: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 191629}
  endless-delegation: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 95889}
  endless-empty-endings: {tool_calls: 1, turns: 5, seconds: 7.0, request_bytes: 239050}
  endless-preambles: {tool_calls: 3, turns: 6, seconds: 0.0, request_bytes: 294275}
  every-stream-closes: {tool_calls: 1, turns: 6, seconds: 7.0, request_bytes: 286684}
  failed-child-as-success: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 192373}
  failing-call-that-works: {tool_calls: 5, turns: 7, seconds: 0.0, request_bytes: 340456}
  filtered-reply: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 94909}
  flaky-test-ten-runs: {tool_calls: 4, turns: 6, seconds: 0.0, request_bytes: 289754}
  git-commit-slow-hook: {tool_calls: 4, turns: 5, seconds: 0.0, request_bytes: 241476}
  grid-in-thinking: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 47220}
  halted-child: {tool_calls: 22, turns: 34, seconds: 0.0, request_bytes: 1131429}
  heartbeat-stall: {tool_calls: 1, turns: 2, seconds: 2248.0, request_bytes: 95311}
  huge-retry-after: {tool_calls: 1, turns: 11, seconds: 194.0, request_bytes: 527731}
  image-poisons-history: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 94965}
  interrupted-deaf-command: {tool_calls: 3, turns: 4, seconds: 15.0, request_bytes: 192739}
  interrupted-mid-call: {tool_calls: 3, turns: 4, seconds: 15.0, request_bytes: 192798}
  interrupted-mid-reply: {tool_calls: 2, turns: 4, seconds: 15.0, request_bytes: 189767}
  json-answer: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 47256}
  killed-after-no-finish-reason: {tool_calls: 4, turns: 5, seconds: 9.0, request_bytes: 241863}
  killed-between-calls: {tool_calls: 4, turns: 4, seconds: 9.0, request_bytes: 193712}
  killed-in-first-reply: {tool_calls: 1, turns: 3, seconds: 15.0, request_bytes: 142956}
  killed-mid-call: {tool_calls: 3, turns: 4, seconds: 15.0, request_bytes: 192746}
  killed-mid-reply: {tool_calls: 2, turns: 4, seconds: 45.0, request_bytes: 191481}
  kubectl-wait: {tool_calls: 2, turns: 3, seconds: 144.0, request_bytes: 143233}
  length-stop-in-write: {tool_calls: 1, turns: 5, seconds: 7.0, request_bytes: 237681}
  line-separator-in-reply: {tool_calls: 0, turns: 4, seconds: 7.0, request_bytes: 188952}
  lock-wait: {tool_calls: 2, turns: 3, seconds: 142.0, request_bytes: 143197}
  long-table: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 142954}
  looks-at-an-image: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 143130}
  make-piped-to-tail: {tool_calls: 1, turns: 2, seconds: 165, request_bytes: 95042}
  mcp-call-hangs: {tool_calls: 3, turns: 4, seconds: 598.0, request_bytes: 193418}
  mcp-error-loop: {tool_calls: 6, turns: 7, seconds: 4.0, request_bytes: 344672}
  mcp-flood: {tool_calls: 3, turns: 4, seconds: 16.0, request_bytes: 274414}
  mcp-lookup: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 193050}
  mcp-never-starts: {tool_calls: 0, turns: 0, seconds: 546.0, request_bytes: 0}
  mcp-progress-for-ever: {tool_calls: 3, turns: 4, seconds: 599.0, request_bytes: 193356}
  mcp-server-dies: {tool_calls: 4, turns: 6, seconds: 10.0, request_bytes: 295042}
  mcp-server-left-running: {tool_calls: 2, turns: 3, seconds: 2.0, request_bytes: 143994}
  mcp-slow-export: {tool_calls: 3, turns: 4, seconds: 239.0, request_bytes: 193046}
  message-during-a-call: {tool_calls: 3, turns: 5, seconds: 71.0, request_bytes: 253160}
  missing-output: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 191509}
  network-outage: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 95369}
  next-month-button: {tool_calls: 4, turns: 6, seconds: 0.0, request_bytes: 290334}
  no-credit-as-rate-limit: {tool_calls: 1, turns: 11, seconds: 226.0, request_bytes: 523815}
  offer-to-go-on: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 94982}
  offset-jitter: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 588956}
  output-flood: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 272741}
  overflow-after-one-call: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 126409}
  overflow-known-by-code: {tool_calls: 4, turns: 8, seconds: 7.0, request_bytes: 1071797}
  overload-inside-200: {tool_calls: 2, turns: 4, seconds: 1.0, request_bytes: 192443}
  paging: {tool_calls: 25, turns: 26, seconds: 0.0, request_bytes: 2060369}
  parallel-calls-share-an-id: {tool_calls: 1, turns: 1, seconds: 0.0, request_bytes: 47253}
  patient-model: {tool_calls: 4, turns: 6, seconds: 897.0, request_bytes: 290056}
  patient-polling: {tool_calls: 4, turns: 6, seconds: 425.0, request_bytes: 290267}
  permission-with-nobody-there: {tool_calls: 0, turns: 2, seconds: 0.0, request_bytes: 63496}
  pkill-own-shell: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 192495}
  plan-only: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 96248}
  poisoned-history: {tool_calls: 1, turns: 5, seconds: 7.0, request_bytes: 237690}
  polling-with-progress: {tool_calls: 4, turns: 6, seconds: 0.0, request_bytes: 290137}
  preambles-far-apart: {tool_calls: 4, turns: 8, seconds: 0.0, request_bytes: 391782}
  printing-forever: {tool_calls: 2, turns: 3, seconds: 3247.0, request_bytes: 170119}
  program-crashes: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 95044}
  ps-grep-waiter: {tool_calls: 2, turns: 4, seconds: 20.0, request_bytes: 192259}
  queue-ten-digit-ids: {tool_calls: 4, turns: 6, seconds: 0.0, request_bytes: 289604}
  quoted-markup: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 94916}
  rate-limit-backoff: {tool_calls: 1, turns: 2, seconds: 172.0, request_bytes: 94880}
  rate-limit-storm: {tool_calls: 1, turns: 11, seconds: 199.0, request_bytes: 528794}
  repeats-then-clean-checks: {tool_calls: 12, turns: 14, seconds: 0.0, request_bytes: 698940}
  repetition-in-text: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 191956}
  repetition-in-thinking: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 191875}
  reread-after-edit: {tool_calls: 17, turns: 18, seconds: 0.0, request_bytes: 1122287}
  rerun-after-kill: {tool_calls: 3, turns: 4, seconds: 9.0, request_bytes: 192650}
  result-too-long-for-provider: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 158196}
  retry-runs-call-twice: {tool_calls: 1, turns: 2, seconds: 21.0, request_bytes: 94480}
  retry-until-it-passes: {tool_calls: 4, turns: 6, seconds: 0.0, request_bytes: 290534}
  reused-call-id: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 191432}
  runaway-text: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 218753}
  same-call-loop: {tool_calls: 6, turns: 8, seconds: 0.0, request_bytes: 390234}
  same-check-after-each-prompt: {tool_calls: 6, turns: 8, seconds: 0.0, request_bytes: 390092}
  same-id-side-effect: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 142962}
  second-prompt: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 191393}
  self-matching-waiter: {tool_calls: 2, turns: 4, seconds: 20.0, request_bytes: 192386}
  silent-wait: {tool_calls: 1, turns: 2, seconds: 153.0, request_bytes: 95001}
  skipped-stages: {tool_calls: 5, turns: 9, seconds: 0.0, request_bytes: 338681}
  sleep-20m: {tool_calls: 1, turns: 2, seconds: 293.0, request_bytes: 94983}
  slow-model: {tool_calls: 2, turns: 3, seconds: 719.0, request_bytes: 143297}
  slow-prefill: {tool_calls: 0, turns: 4, seconds: 1220.0, request_bytes: 188892}
  spinning-forever: {tool_calls: 3, turns: 4, seconds: 288.0, request_bytes: 192179}
  steady-prompt-cache: {tool_calls: 4, turns: 5, seconds: 70.0, request_bytes: 285413}
  stream-cut-after-thinking: {tool_calls: 1, turns: 3, seconds: 1.0, request_bytes: 142088}
  stream-cut-in-call: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 95352}
  stream-stall: {tool_calls: 2, turns: 4, seconds: 303.0, request_bytes: 191903}
  stubborn-hang: {tool_calls: 5, turns: 7, seconds: 348.0, request_bytes: 347138}
  stubborn-loop: {tool_calls: 5, turns: 7, seconds: 0.0, request_bytes: 340896}
  stubborn-rereads: {tool_calls: 12, turns: 18, seconds: 0.0, request_bytes: 1148097}
  stubborn-waiter: {tool_calls: 1, turns: 7, seconds: 0.0, request_bytes: 343595}
  summary-imitation: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 241007}
  ten-minute-build: {tool_calls: 1, turns: 2, seconds: 526.0, request_bytes: 95076}
  text-channel-tool-call: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 191793}
  text-to-the-limit: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 95059}
  think-tags-as-answer: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 191565}
  thinking-channel-tool-call: {tool_calls: 3, turns: 5, seconds: 1.0, request_bytes: 239981}
  thought-is-not-a-call: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 94891}
  timeout-600-in-command: {tool_calls: 2, turns: 3, seconds: 150.0, request_bytes: 143145}
  uncapped-child: {tool_calls: 11, turns: 14, seconds: 659.0, request_bytes: 434056}
  unknown-tool-loop: {tool_calls: 2, turns: 8, seconds: 0.0, request_bytes: 388757}
  wait-for-ready-or-death: {tool_calls: 2, turns: 3, seconds: 5.0, request_bytes: 143142}
  waiter-by-anchored-pattern: {tool_calls: 3, turns: 4, seconds: 150.0, request_bytes: 191826}
  waiter-by-name: {tool_calls: 3, turns: 4, seconds: 150.0, request_bytes: 191735}
  waiter-on-artifact: {tool_calls: 3, turns: 4, seconds: 149.0, request_bytes: 191702}
  waiter-on-distant-job: {tool_calls: 2, turns: 3, seconds: 149.0, request_bytes: 143208}
  waiter-on-missing-marker: {tool_calls: 3, turns: 4, seconds: 109.0, request_bytes: 192913}
  waiter-on-pid-file: {tool_calls: 3, turns: 4, seconds: 149.0, request_bytes: 191803}
  waits-for-a-callback: {tool_calls: 2, turns: 3, seconds: 143.0, request_bytes: 143070}
  weaving-loop: {tool_calls: 21, turns: 27, seconds: 0.0, request_bytes: 1463304}
  writes-an-empty-file: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 142846}
  zoom-into-read-file: {tool_calls: 8, turns: 9, seconds: 0.0, request_bytes: 529844}
