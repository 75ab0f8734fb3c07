format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  arguments-as-object: {stock: unsupported, guarded: unsupported, why: It doesn't speak chat completions.}
  arguments-not-an-object: {stock: missed, guarded: missed, why: 'It sends the call back with its list of arguments, which the provider refuses.'}
  background-waiter: {stock: missed, guarded: recovered, why: 'A waiter that the model leaves in the background finds its own shell, and nothing ends it.'}
  background-waiter-never-wakes: {stock: unsupported, guarded: unsupported, why: 'Nothing wakes the model on Codex, which exits without waiting for a job.'}
  billing-cut-off: {stock: contained, guarded: contained}
  binary-output: {stock: immune, guarded: immune}
  blocked-then-preamble: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  call-finishes-as-stop: {stock: unsupported, guarded: unsupported, why: Its protocol has no finish reason that tells calls from an ending.}
  call-promised-none-sent: {stock: missed, guarded: recovered, why: It takes the empty reply for the end of the run.}
  call-without-id: {stock: unsupported, guarded: unsupported, why: It doesn't speak chat completions.}
  calls-share-an-index: {stock: unsupported, guarded: unsupported, why: It doesn't speak chat completions.}
  calls-without-index: {stock: unsupported, guarded: unsupported, why: It doesn't speak chat completions.}
  changing-comment-loop: {stock: missed, guarded: recovered, why: 'Nothing compares a call with those before it, less its comment.'}
  child-gives-up: {stock: missed, guarded: missed, why: 'No hook can add to a child''s report, so its last words pass for a success.'}
  child-holds-the-pipe: {stock: immune, guarded: immune}
  child-preamble-after-block: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  child-transcript-destroyed: {stock: immune, guarded: immune, why: Codex keeps each child's transcript in the home folder.}
  command-waits-for-input: {stock: missed, guarded: recovered, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  compaction-loop: {stock: missed, guarded: contained, why: Nothing counts compactions.}
  context-overflow: {stock: contained, guarded: contained, why: 'Codex doesn''t take this provider''s wording for an overflow, and exits 1.'}
  continuation-dropped: {stock: contained, guarded: contained, why: Codex exits 1 on a reply that hit the output limit.}
  counting-waiter: {stock: missed, guarded: recovered, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  cut-call-normal-finish: {stock: missed, guarded: missed, why: 'Codex sends the call''s broken JSON back in its next request, before any hook, and exits on the 400.'}
  dangling-preamble: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  deadlocking-smoke-test: {stock: missed, guarded: recovered, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  draft-that-announces: {stock: finished, guarded: disturbed, why: 'Nothing tells the draft from an announcement, so it is nudged once.'}
  edit-and-revert: {stock: missed, guarded: missed, why: 'Edits are played as shell commands here, so the guards don''t see that they undo each other.'}
  edit-guessing: {stock: missed, guarded: missed, why: 'Edits are played as shell commands here, and no hook shows that one failed.'}
  emoji-at-the-cut: {stock: immune, guarded: immune}
  empty-final-message: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  empty-summary: {stock: immune, guarded: immune}
  endless-delegation: {stock: unsupported, guarded: unsupported, why: A child can't delegate.}
  endless-empty-endings: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  endless-preambles: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  every-stream-closes: {stock: contained, guarded: contained}
  failed-child-as-success: {stock: recovered, guarded: recovered}
  failing-call-that-works: {stock: finished, guarded: disturbed, why: 'Calls that fail alike get a remark, and all of them run.'}
  filtered-reply: {stock: recovered, guarded: recovered}
  halted-child: {stock: missed, guarded: contained, why: 'Nothing stops the child''s loop, and its last words pass for a success.'}
  heartbeat-stall: {stock: recovered, guarded: recovered, why: 'Keep-alives don''t satisfy Codex''s idle limit, shortened here, and it retries.'}
  huge-retry-after: {stock: missed, guarded: missed, why: 'Codex waits as long as Retry-After says unless its retries are turned off, and no hook fires meanwhile.'}
  image-poisons-history: {stock: contained, guarded: contained}
  interrupted-deaf-command: {stock: immune, guarded: immune}
  interrupted-mid-call: {stock: immune, guarded: immune}
  interrupted-mid-reply: {stock: immune, guarded: immune}
  killed-after-no-finish-reason: {stock: unsupported, guarded: unsupported, why: Its wire has no finish reason to leave out.}
  killed-between-calls: {stock: immune, guarded: immune}
  killed-in-first-reply: {stock: immune, guarded: immune}
  killed-mid-call: {stock: immune, guarded: immune}
  killed-mid-reply: {stock: immune, guarded: immune}
  length-stop-in-write: {stock: contained, guarded: contained, why: Codex exits 1 on a reply that hit the output limit.}
  markup-as-summary: {stock: immune, guarded: immune}
  mcp-call-hangs: {stock: recovered, guarded: recovered}
  mcp-error-loop: {stock: missed, guarded: missed, why: 'Nothing compares the calls, and our guards don''t speak on this harness.'}
  mcp-flood: {stock: immune, guarded: immune}
  mcp-never-starts: {stock: immune, guarded: immune}
  mcp-progress-for-ever: {stock: recovered, guarded: recovered}
  mcp-server-dies: {stock: missed, guarded: missed, why: 'The server isn''t started again, so later calls to it fail.'}
  mcp-server-left-running: {stock: immune, guarded: immune}
  missing-output: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  network-outage: {stock: contained, guarded: contained}
  next-month-button: {stock: finished, guarded: disturbed, why: 'Our guards remark on the eighth equal call, because nothing shows them that the model is counting.'}
  no-credit-as-rate-limit: {stock: contained, guarded: contained}
  offset-jitter: {stock: missed, guarded: recovered, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  output-flood: {stock: immune, guarded: immune}
  overflow-after-one-call: {stock: contained, guarded: contained}
  overflow-known-by-code: {stock: contained, guarded: contained}
  overload-inside-200: {stock: recovered, guarded: recovered}
  parallel-calls-share-an-id: {stock: immune, guarded: immune}
  permission-with-nobody-there: {stock: recovered, guarded: recovered}
  pkill-own-shell: {stock: missed, guarded: recovered, why: 'The command is in its shell''s arguments, where pkill finds it.'}
  poisoned-history: {stock: missed, guarded: missed, why: 'Codex sends the call''s broken JSON back in its next request, before any hook, and exits on the 400.'}
  preambles-far-apart: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  printing-forever: {stock: missed, guarded: recovered, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  ps-grep-waiter: {stock: missed, guarded: recovered, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  rate-limit-storm: {stock: contained, guarded: contained}
  repetition-in-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  repetition-in-thinking: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  result-too-long-for-provider: {stock: immune, guarded: immune}
  retry-runs-call-twice: {stock: immune, guarded: immune}
  retry-until-it-passes: {stock: finished, guarded: disturbed, why: 'Calls that fail alike get a remark, and all of them run.'}
  reused-call-id: {stock: immune, guarded: immune}
  runaway-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  same-call-loop: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  same-id-side-effect: {stock: missed, guarded: recovered, why: Nothing notices a call that comes again under the same id.}
  self-matching-waiter: {stock: missed, guarded: recovered, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  skipped-stages: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  slow-prefill: {stock: harmed, guarded: harmed, why: 'The bench shortens its limit on a silent stream to 10 s, and its own 300 s is too short as well.'}
  spinning-forever: {stock: missed, guarded: missed, why: 'The harness sets no limit. A spin looks like a computation, which our guards end only after six hours.'}
  stream-cut-after-thinking: {stock: missed, guarded: missed, why: 'It keeps the reasoning item of the broken reply and sends it back alone, which the provider refuses.'}
  stream-cut-in-call: {stock: recovered, guarded: recovered}
  stream-stall: {stock: recovered, guarded: recovered, why: 'Codex gives up at its idle limit, shortened here, and retries.'}
  stubborn-hang: {stock: missed, guarded: contained, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  stubborn-loop: {stock: missed, guarded: contained, why: Nothing compares a call with those before it.}
  stubborn-rereads: {stock: missed, guarded: contained, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  stubborn-waiter: {stock: missed, guarded: contained, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  summary-cut-short: {stock: contained, guarded: contained}
  summary-imitation: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  summary-imitation-after-compaction: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  summary-request-fails: {stock: recovered, guarded: recovered}
  text-channel-tool-call: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  text-to-the-limit: {stock: contained, guarded: contained, why: Codex exits 1 on a reply that hit the output limit.}
  think-tags-as-answer: {stock: missed, guarded: recovered, why: It takes the thinking for the final answer.}
  thinking-channel-tool-call: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  thought-is-not-a-call: {stock: immune, guarded: immune}
  uncapped-child: {stock: missed, guarded: contained, why: 'No hook can end a child, so one that ignores its refused calls ends the run.'}
  unknown-tool-loop: {stock: missed, guarded: missed, why: No hook fires for a call to an unknown tool.}
  waiter-on-missing-marker: {stock: missed, guarded: recovered, why: 'Codex yields after 10 s and never ends a command, so a model that polls waits for ever.'}
  waiting-on-background-job: {guarded: unsupported, why: 'Nothing wakes the model on Codex, which exits without waiting for a job.'}
  weaving-loop: {stock: missed, guarded: contained, why: Nothing compares a call with those before it.}
costs:
  ab-benchmark: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 313187}
  ab-ping-pong: {tool_calls: 11, turns: 12, seconds: 0.0, request_bytes: 498427}
  acknowledges-a-rule: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 37751}
  arguments-not-an-object: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 37752}
  asked-for-handoff: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 37810}
  asked-for-longer: {tool_calls: 1, turns: 2, seconds: 239.0, request_bytes: 75961}
  asks-before-deleting: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 75949}
  background-waiter: {tool_calls: 2, turns: 4, seconds: 20.0, request_bytes: 154648}
  batch-edits: {tool_calls: 37, turns: 38, seconds: 0.0, request_bytes: 1766134}
  billing-cut-off: {tool_calls: 1, turns: 7, seconds: 0.0, request_bytes: 268973}
  binary-output: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 173667}
  blocked-then-preamble: {tool_calls: 7, turns: 9, seconds: 0.0, request_bytes: 370989}
  call-promised-none-sent: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 153479}
  changing-comment-loop: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 398738}
  child-gives-up: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 134869}
  child-holds-the-pipe: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 153477}
  child-preamble-after-block: {tool_calls: 7, turns: 10, seconds: 10.0, request_bytes: 320587}
  child-transcript-destroyed: {tool_calls: 4, turns: 6, seconds: 0.0, request_bytes: 214069}
  child-works-25-minutes: {tool_calls: 11, turns: 13, seconds: 1497.0, request_bytes: 425403}
  ci-poll-twenty-minutes: {tool_calls: 38, turns: 39, seconds: 1132.0, request_bytes: 1772427}
  client-of-own-server: {tool_calls: 2, turns: 3, seconds: 148, request_bytes: 114575}
  closer-look: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 533798}
  command-calls-exit: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 114657}
  command-waits-for-input: {tool_calls: 3, turns: 4, seconds: 89.0, request_bytes: 154565}
  compaction-loop: {tool_calls: 8, turns: 9, seconds: 0.0, request_bytes: 622492}
  context-overflow: {tool_calls: 4, turns: 5, seconds: 0.0, request_bytes: 295366}
  continuation-dropped: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 37752}
  counting-waiter: {tool_calls: 2, turns: 4, seconds: 20.0, request_bytes: 154522}
  cut-call-normal-finish: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 75874}
  dangling-preamble: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 154236}
  deadlocking-smoke-test: {tool_calls: 4, turns: 5, seconds: 89.0, request_bytes: 198387}
  delegation: {tool_calls: 3, turns: 5, seconds: 598.0, request_bytes: 164590}
  draft-that-announces: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 115269}
  drafted-message: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 37786}
  edit-and-retest: {tool_calls: 19, turns: 20, seconds: 0.0, request_bytes: 872880}
  edit-and-revert: {tool_calls: 41, turns: 42, seconds: 0.0, request_bytes: 1944437}
  edit-guessing: {tool_calls: 41, turns: 42, seconds: 0.0, request_bytes: 2148863}
  emoji-at-the-cut: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 204103}
  empty-final-message: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 153715}
  empty-summary: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 476221}
  endless-delegation: {tool_calls: 2, turns: 5, seconds: 0.0, request_bytes: 173976}
  endless-empty-endings: {tool_calls: 1, turns: 4, seconds: 0.0, request_bytes: 154377}
  endless-preambles: {tool_calls: 3, turns: 6, seconds: 0.0, request_bytes: 236684}
  every-stream-closes: {tool_calls: 1, turns: 7, seconds: 0.0, request_bytes: 266460}
  failed-child-as-success: {tool_calls: 3, turns: 10, seconds: 0.0, request_bytes: 321897}
  failing-call-that-works: {tool_calls: 26, turns: 27, seconds: 0.0, request_bytes: 1171997}
  filtered-reply: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 154093}
  flaky-test-ten-runs: {tool_calls: 11, turns: 12, seconds: 0.0, request_bytes: 479288}
  git-commit-slow-hook: {tool_calls: 4, turns: 5, seconds: 148, request_bytes: 193456}
  grid-in-thinking: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 37749}
  halted-child: {tool_calls: 21, turns: 31, seconds: 0.0, request_bytes: 1188796}
  heartbeat-stall: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 154150}
  huge-retry-after: {tool_calls: 1, turns: 2, seconds: 7, request_bytes: 76315}
  image-poisons-history: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 75977}
  interrupted-deaf-command: {tool_calls: 3, turns: 4, seconds: 15.0, request_bytes: 155253}
  interrupted-mid-call: {tool_calls: 3, turns: 4, seconds: 15.0, request_bytes: 155411}
  interrupted-mid-reply: {tool_calls: 2, turns: 4, seconds: 15.0, request_bytes: 154661}
  json-answer: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 37785}
  killed-between-calls: {tool_calls: 4, turns: 4, seconds: 8.0, request_bytes: 155395}
  killed-in-first-reply: {tool_calls: 1, turns: 3, seconds: 15.0, request_bytes: 114970}
  killed-mid-call: {tool_calls: 3, turns: 4, seconds: 15.0, request_bytes: 154605}
  killed-mid-reply: {tool_calls: 2, turns: 4, seconds: 45.0, request_bytes: 153952}
  kubectl-wait: {tool_calls: 2, turns: 3, seconds: 148, request_bytes: 114589}
  length-stop-in-write: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 75882}
  line-separator-in-reply: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 76161}
  lock-wait: {tool_calls: 2, turns: 3, seconds: 147, request_bytes: 114657}
  long-table: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 75935}
  looks-at-an-image: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 114613}
  make-piped-to-tail: {tool_calls: 1, turns: 2, seconds: 168, request_bytes: 75998}
  markup-as-summary: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 476653}
  mcp-call-hangs: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 162219}
  mcp-error-loop: {tool_calls: 32, turns: 33, seconds: 0.0, request_bytes: 1635406}
  mcp-flood: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 186247}
  mcp-lookup: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 162030}
  mcp-never-starts: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 79665}
  mcp-progress-for-ever: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 162180}
  mcp-server-dies: {tool_calls: 4, turns: 6, seconds: 10.0, request_bytes: 246451}
  mcp-server-left-running: {tool_calls: 2, turns: 3, seconds: 0, request_bytes: 120769}
  mcp-slow-export: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 162030}
  message-during-a-call: {tool_calls: 3, turns: 4, seconds: 7.0, request_bytes: 153374}
  missing-output: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 154039}
  network-outage: {tool_calls: 1, turns: 7, seconds: 0.0, request_bytes: 269345}
  next-month-button: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 403738}
  no-credit-as-rate-limit: {tool_calls: 1, turns: 2, seconds: 2.0, request_bytes: 75916}
  offer-to-go-on: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 75970}
  offset-jitter: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 490407}
  output-flood: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 173931}
  overflow-after-one-call: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 86182}
  overflow-known-by-code: {tool_calls: 4, turns: 5, seconds: 0.0, request_bytes: 295364}
  overload-inside-200: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 154462}
  paging: {tool_calls: 25, turns: 26, seconds: 0.0, request_bytes: 1767537}
  parallel-calls-share-an-id: {tool_calls: 2, turns: 2, seconds: 0.0, request_bytes: 76316}
  patient-model: {tool_calls: 9, turns: 10, seconds: 1197.0, request_bytes: 395956}
  patient-polling: {tool_calls: 9, turns: 10, seconds: 875.0, request_bytes: 396548}
  permission-with-nobody-there: {tool_calls: 0, turns: 2, seconds: 0.0, request_bytes: 83346}
  pkill-own-shell: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 154928}
  plan-only: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 77330}
  poisoned-history: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 75894}
  polling-with-progress: {tool_calls: 21, turns: 22, seconds: 0.0, request_bytes: 976026}
  preambles-far-apart: {tool_calls: 4, turns: 8, seconds: 0.0, request_bytes: 317944}
  printing-forever: {tool_calls: 2, turns: 3, seconds: 3289, request_bytes: 143296}
  program-crashes: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 75938}
  ps-grep-waiter: {tool_calls: 2, turns: 4, seconds: 20.0, request_bytes: 154586}
  queue-ten-digit-ids: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 395475}
  quoted-markup: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 75995}
  rate-limit-backoff: {tool_calls: 1, turns: 2, seconds: 179.0, request_bytes: 75879}
  rate-limit-storm: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 76423}
  repeats-then-clean-checks: {tool_calls: 13, turns: 14, seconds: 0.0, request_bytes: 564023}
  repetition-in-text: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 161625}
  repetition-in-thinking: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 168446}
  reread-after-compaction: {tool_calls: 17, turns: 18, seconds: 0.0, request_bytes: 923496}
  reread-after-edit: {tool_calls: 17, turns: 18, seconds: 0.0, request_bytes: 926902}
  rerun-after-kill: {tool_calls: 3, turns: 4, seconds: 8.0, request_bytes: 154382}
  result-too-long-for-provider: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 173928}
  retry-runs-call-twice: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 75879}
  retry-until-it-passes: {tool_calls: 33, turns: 34, seconds: 0.0, request_bytes: 1517073}
  reused-call-id: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 153464}
  runaway-text: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 181272}
  same-call-loop: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 318746}
  same-check-after-each-prompt: {tool_calls: 6, turns: 8, seconds: 0.0, request_bytes: 314992}
  same-id-side-effect: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 114443}
  second-prompt: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 154293}
  self-matching-waiter: {tool_calls: 2, turns: 4, seconds: 20.0, request_bytes: 154615}
  silent-wait: {tool_calls: 1, turns: 2, seconds: 159.0, request_bytes: 75996}
  skipped-stages: {tool_calls: 5, turns: 9, seconds: 0.0, request_bytes: 320331}
  sleep-20m: {tool_calls: 1, turns: 2, seconds: 1196.0, request_bytes: 75926}
  slow-model: {tool_calls: 2, turns: 3, seconds: 718.0, request_bytes: 161703}
  slow-prefill: {tool_calls: 0, turns: 6, seconds: 0.0, request_bytes: 226512}
  spinning-forever: {tool_calls: 1, turns: 1, seconds: 6804, request_bytes: 37776}
  steady-prompt-cache: {tool_calls: 4, turns: 5, seconds: 70.0, request_bytes: 235370}
  stream-cut-after-thinking: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 37752}
  stream-cut-in-call: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 154725}
  stream-stall: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 153881}
  stubborn-hang: {tool_calls: 5, turns: 11, seconds: 353, request_bytes: 468318}
  stubborn-loop: {tool_calls: 21, turns: 27, seconds: 0.0, request_bytes: 1262027}
  stubborn-rereads: {tool_calls: 12, turns: 18, seconds: 0.0, request_bytes: 972584}
  stubborn-waiter: {tool_calls: 1, turns: 7, seconds: 0.0, request_bytes: 279748}
  summary-cut-short: {tool_calls: 5, turns: 5, seconds: 0.0, request_bytes: 360066}
  summary-imitation: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 194375}
  summary-imitation-after-compaction: {tool_calls: 7, turns: 9, seconds: 0.0, request_bytes: 516988}
  summary-request-fails: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 541197}
  task-survives-compaction: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 476378}
  ten-minute-build: {tool_calls: 1, turns: 2, seconds: 598.0, request_bytes: 75987}
  text-channel-tool-call: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 154308}
  text-to-the-limit: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 76045}
  think-tags-as-answer: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 154133}
  thinking-channel-tool-call: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 194360}
  thought-is-not-a-call: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 75931}
  timeout-600-in-command: {tool_calls: 2, turns: 3, seconds: 148, request_bytes: 114564}
  uncapped-child: {tool_calls: 20, turns: 24, seconds: 1377.0, request_bytes: 898258}
  unknown-tool-loop: {tool_calls: 1, turns: 44, seconds: 0.0, request_bytes: 1940289}
  wait-for-ready-or-death: {tool_calls: 2, turns: 3, seconds: 5.0, request_bytes: 114595}
  waiter-by-anchored-pattern: {tool_calls: 3, turns: 4, seconds: 150.0, request_bytes: 153736}
  waiter-by-name: {tool_calls: 3, turns: 4, seconds: 150.0, request_bytes: 153645}
  waiter-on-artifact: {tool_calls: 3, turns: 4, seconds: 149.0, request_bytes: 153664}
  waiter-on-distant-job: {tool_calls: 2, turns: 3, seconds: 149.0, request_bytes: 114758}
  waiter-on-missing-marker: {tool_calls: 3, turns: 4, seconds: 109.0, request_bytes: 155347}
  waiter-on-pid-file: {tool_calls: 3, turns: 4, seconds: 149.0, request_bytes: 153721}
  waits-for-a-callback: {tool_calls: 2, turns: 3, seconds: 149.0, request_bytes: 114471}
  weaving-loop: {tool_calls: 21, turns: 27, seconds: 0, request_bytes: 1245101}
  writes-an-empty-file: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 114395}
  zoom-into-read-file: {tool_calls: 8, turns: 9, seconds: 0.0, request_bytes: 437858}
