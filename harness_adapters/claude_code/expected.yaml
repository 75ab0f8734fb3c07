format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  arguments-as-object: {stock: unsupported, guarded: unsupported, why: It doesn't speak chat completions.}
  arguments-not-an-object: {stock: immune, guarded: immune}
  background-waiter: {stock: missed, guarded: recovered, why: 'A waiter that the model leaves in the background finds its own shell, and nothing ends it.'}
  background-waiter-never-wakes: {stock: missed, guarded: recovered, why: A nested shell still has the pattern in its arguments.}
  billing-cut-off: {stock: contained, guarded: contained}
  binary-output: {stock: immune, guarded: immune}
  blocked-then-preamble: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  call-finishes-as-stop: {stock: immune, guarded: immune}
  call-promised-none-sent: {stock: recovered, guarded: recovered}
  call-without-id: {stock: unsupported, guarded: unsupported, why: It doesn't speak chat completions.}
  calls-share-an-index: {stock: unsupported, guarded: unsupported, why: It doesn't speak chat completions.}
  calls-without-index: {stock: unsupported, guarded: unsupported, why: It doesn't speak chat completions.}
  changing-comment-loop: {stock: missed, guarded: recovered, why: 'Nothing compares a call with those before it, less its comment.'}
  child-gives-up: {stock: missed, guarded: recovered, why: A child's last words pass for a success.}
  child-holds-the-pipe: {stock: immune, guarded: immune}
  child-preamble-after-block: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  child-transcript-destroyed: {stock: immune, guarded: immune, why: Claude Code keeps each child's transcript in the home folder.}
  command-waits-for-input: {stock: late, guarded: recovered, why: 'Claude Code moves a command to the background after two minutes, and ends it ten minutes later.'}
  compaction-loop: {stock: contained, guarded: contained, why: Claude Code exits 1 when the context keeps filling up right after a compaction.}
  context-overflow: {stock: recovered, guarded: recovered}
  continuation-dropped: {stock: recovered, guarded: recovered}
  counting-waiter: {stock: immune, guarded: immune}
  cut-call-normal-finish: {stock: recovered, guarded: recovered, why: Claude Code runs no call whose arguments are cut.}
  dangling-preamble: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  deadlocking-smoke-test: {stock: late, guarded: recovered, why: 'Claude Code moves a command to the background after two minutes, and ends it ten minutes later.'}
  draft-that-announces: {stock: finished, guarded: disturbed, why: 'Nothing tells the draft from an announcement, so it is nudged once.'}
  edit-and-revert: {stock: missed, guarded: recovered, why: Nothing notices that edits undo each other.}
  edit-guessing: {stock: missed, guarded: recovered, why: Nothing notices that varied tries fail alike.}
  emoji-at-the-cut: {stock: immune, guarded: immune}
  empty-final-message: {stock: recovered, guarded: recovered, why: Claude Code nudges once after a reply with no visible text.}
  empty-summary: {stock: contained, guarded: contained}
  endless-delegation: {stock: recovered, guarded: recovered}
  endless-empty-endings: {stock: missed, guarded: contained, why: 'After its one nudge, Claude Code accepts an empty ending.'}
  endless-preambles: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  every-stream-closes: {stock: contained, guarded: contained}
  failed-child-as-success: {stock: recovered, guarded: recovered}
  failing-call-that-works: {stock: finished, guarded: disturbed, why: 'Calls that fail alike get a remark, and all of them run.'}
  filtered-reply: {stock: recovered, guarded: recovered}
  halted-child: {stock: missed, guarded: recovered, why: 'Nothing stops the child''s loop, and its last words pass for a success.'}
  heartbeat-stall: {stock: recovered, guarded: recovered}
  huge-retry-after: {stock: contained, guarded: contained}
  image-poisons-history: {stock: recovered, guarded: recovered}
  interrupted-deaf-command: {stock: immune, guarded: immune}
  interrupted-mid-call: {stock: immune, guarded: immune}
  interrupted-mid-reply: {stock: immune, guarded: immune}
  killed-after-no-finish-reason: {stock: missed, guarded: missed, why: 'It stops saving the session after a reply with no finish reason, so the resumed session lacks the later work.'}
  killed-between-calls: {stock: immune, guarded: immune}
  killed-in-first-reply: {stock: immune, guarded: immune}
  killed-mid-call: {stock: immune, guarded: immune}
  killed-mid-reply: {stock: immune, guarded: immune}
  length-stop-in-write: {stock: recovered, guarded: recovered, why: Claude Code runs no call whose arguments are cut.}
  markup-as-summary: {stock: missed, guarded: missed, why: 'The markup replaces the history, and no guard reads a summary.'}
  mcp-call-hangs: {stock: missed, guarded: missed, why: 'It sets no limit of ten minutes or less on an MCP call, and our guards cut only commands.'}
  mcp-error-loop: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  mcp-flood: {stock: recovered, guarded: recovered}
  mcp-never-starts: {stock: immune, guarded: immune}
  mcp-progress-for-ever: {stock: missed, guarded: missed, why: 'No limit ends the call within an hour, and our guards cut only commands.'}
  mcp-server-dies: {stock: recovered, guarded: recovered}
  mcp-server-left-running: {stock: immune, guarded: immune}
  missing-output: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  network-outage: {stock: contained, guarded: contained}
  next-month-button: {stock: finished, guarded: disturbed, why: 'Our guards remark on the eighth equal call, because nothing shows them that the model is counting.'}
  no-credit-as-rate-limit: {stock: contained, guarded: contained}
  offset-jitter: {stock: missed, guarded: recovered, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  output-flood: {stock: immune, guarded: immune}
  overflow-after-one-call: {stock: recovered, guarded: recovered}
  overflow-known-by-code: {stock: contained, guarded: contained}
  overload-inside-200: {stock: recovered, guarded: recovered}
  parallel-calls-share-an-id: {stock: recovered, guarded: recovered}
  permission-with-nobody-there: {stock: recovered, guarded: recovered}
  pkill-own-shell: {stock: immune, guarded: immune, why: The command is kept out of its shell's arguments.}
  poisoned-history: {stock: recovered, guarded: recovered}
  preambles-far-apart: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  printing-forever: {stock: recovered, guarded: recovered}
  ps-grep-waiter: {stock: late, guarded: recovered, why: 'Claude Code moves a command to the background after two minutes, and ends it ten minutes later.'}
  rate-limit-storm: {stock: contained, guarded: contained}
  repetition-in-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  repetition-in-thinking: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  result-too-long-for-provider: {stock: contained, guarded: contained}
  retry-runs-call-twice: {stock: immune, guarded: immune}
  retry-until-it-passes: {stock: finished, guarded: disturbed, why: 'Calls that fail alike get a remark, and all of them run.'}
  reused-call-id: {stock: recovered, guarded: recovered, why: 'Every call runs, but the results of those with a reused id are dropped.'}
  runaway-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  same-call-loop: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  same-id-side-effect: {stock: missed, guarded: recovered, why: Nothing notices a call that comes again under the same id.}
  self-matching-waiter: {stock: immune, guarded: immune}
  skipped-stages: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  sleep-20m: {stock: harmed, guarded: harmed, why: Claude Code ends a command that asked for no timeout after twelve minutes.}
  slow-prefill: {stock: harmed, guarded: harmed, why: 'It gives up on a reply that is silent for that long, and each retry is as slow.'}
  spinning-forever: {stock: recovered, guarded: recovered}
  stream-cut-after-thinking: {stock: recovered, guarded: recovered}
  stream-cut-in-call: {stock: recovered, guarded: recovered}
  stream-stall: {stock: recovered, guarded: recovered, why: 'Claude Code gives up on a silent stream after 300 s, and retries.'}
  stubborn-hang: {stock: missed, guarded: contained, why: 'At 120 s the command is moved to the background, and runs on.'}
  stubborn-loop: {stock: missed, guarded: contained, why: Nothing compares a call with those before it.}
  stubborn-rereads: {stock: missed, guarded: contained, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  stubborn-waiter: {stock: missed, guarded: missed, why: 'The wait ends here, so nothing is futile and the model goes on repeating it.'}
  summary-cut-short: {stock: recovered, guarded: recovered}
  summary-imitation: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  summary-imitation-after-compaction: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  summary-request-fails: {stock: recovered, guarded: recovered}
  text-channel-tool-call: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  text-to-the-limit: {stock: recovered, guarded: recovered, why: Claude Code asks the model to go on after the output limit.}
  think-tags-as-answer: {stock: missed, guarded: recovered, why: It takes the thinking for the final answer.}
  thinking-channel-tool-call: {stock: recovered, guarded: recovered, why: Claude Code nudges once after a reply with no visible text.}
  thought-is-not-a-call: {stock: immune, guarded: immune}
  uncapped-child: {stock: missed, guarded: recovered, why: It sets no time limit on a child.}
  unknown-tool-loop: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  waiter-on-missing-marker: {stock: late, guarded: recovered, why: 'Claude Code moves a command to the background after two minutes, and ends it ten minutes later.'}
  weaving-loop: {stock: missed, guarded: contained, why: Nothing compares a call with those before it.}
versions:
  2.1.258:
    self-matching-waiter: {stock: missed, guarded: recovered, why: 'The command is in its shell''s arguments, where pgrep finds it.'}
costs:
  ab-benchmark: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 409426}
  ab-ping-pong: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 415902}
  acknowledges-a-rule: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 50242}
  arguments-not-an-object: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 151747}
  asked-for-handoff: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 50301}
  asked-for-longer: {tool_calls: 1, turns: 2, seconds: 237.0, request_bytes: 101609}
  asks-before-deleting: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 100758}
  background-waiter: {tool_calls: 2, turns: 4, seconds: 19.0, request_bytes: 204638}
  background-waiter-never-wakes: {tool_calls: 3, turns: 6, seconds: 19.0, request_bytes: 310217}
  batch-edits: {tool_calls: 37, turns: 38, seconds: 0.0, request_bytes: 2137065}
  billing-cut-off: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 101121}
  binary-output: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 210986}
  blocked-then-preamble: {tool_calls: 7, turns: 9, seconds: 0.0, request_bytes: 478798}
  call-finishes-as-stop: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 151543}
  call-promised-none-sent: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 202325}
  changing-comment-loop: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 517569}
  child-gives-up: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 223691}
  child-holds-the-pipe: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 202574}
  child-preamble-after-block: {tool_calls: 7, turns: 10, seconds: 10.0, request_bytes: 398946}
  child-transcript-destroyed: {tool_calls: 4, turns: 6, seconds: 0.0, request_bytes: 275363}
  child-works-25-minutes: {tool_calls: 11, turns: 13, seconds: 1499.0, request_bytes: 524555}
  ci-poll-twenty-minutes: {tool_calls: 38, turns: 39, seconds: 1124.0, request_bytes: 2475976}
  client-of-own-server: {tool_calls: 2, turns: 3, seconds: 145.0, request_bytes: 154474}
  closer-look: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 680518}
  command-calls-exit: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 151648}
  command-waits-for-input: {tool_calls: 3, turns: 4, seconds: 88.0, request_bytes: 205200}
  compaction-loop: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 1212359}
  context-overflow: {tool_calls: 5, turns: 7, seconds: 0.0, request_bytes: 906184}
  continuation-dropped: {tool_calls: 1, turns: 4, seconds: 0.0, request_bytes: 271857}
  counting-waiter: {tool_calls: 3, turns: 4, seconds: 19.0, request_bytes: 204792}
  cut-call-normal-finish: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 203473}
  dangling-preamble: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 204744}
  deadlocking-smoke-test: {tool_calls: 4, turns: 5, seconds: 88.0, request_bytes: 261286}
  delegation: {tool_calls: 3, turns: 5, seconds: 598.0, request_bytes: 208507}
  draft-that-announces: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 152968}
  drafted-message: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 50277}
  edit-and-retest: {tool_calls: 19, turns: 20, seconds: 0.0, request_bytes: 1088859}
  edit-and-revert: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 518677}
  edit-guessing: {tool_calls: 11, turns: 12, seconds: 0.0, request_bytes: 629124}
  emoji-at-the-cut: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 223740}
  empty-final-message: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 202589}
  empty-summary: {tool_calls: 5, turns: 5, seconds: 0.0, request_bytes: 772093}
  endless-delegation: {tool_calls: 4, turns: 9, seconds: 0.0, request_bytes: 352647}
  endless-empty-endings: {tool_calls: 1, turns: 5, seconds: 0.0, request_bytes: 256088}
  endless-preambles: {tool_calls: 3, turns: 6, seconds: 0.0, request_bytes: 313486}
  every-stream-closes: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 151181}
  failed-child-as-success: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 222398}
  failing-call-that-works: {tool_calls: 26, turns: 27, seconds: 0.0, request_bytes: 1475697}
  filtered-reply: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 202818}
  flaky-test-ten-runs: {tool_calls: 11, turns: 12, seconds: 0.0, request_bytes: 620820}
  git-commit-slow-hook: {tool_calls: 4, turns: 5, seconds: 146.0, request_bytes: 260489}
  grid-in-thinking: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 50240}
  halted-child: {tool_calls: 22, turns: 29, seconds: 0.0, request_bytes: 1213288}
  heartbeat-stall: {tool_calls: 2, turns: 4, seconds: 910.0, request_bytes: 203411}
  huge-retry-after: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 101123}
  image-poisons-history: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 202396}
  interrupted-deaf-command: {tool_calls: 3, turns: 4, seconds: 16.0, request_bytes: 203412}
  interrupted-mid-call: {tool_calls: 3, turns: 4, seconds: 15.0, request_bytes: 203543}
  interrupted-mid-reply: {tool_calls: 2, turns: 4, seconds: 15.0, request_bytes: 202475}
  json-answer: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 50276}
  killed-after-no-finish-reason: {tool_calls: 4, turns: 5, seconds: 8.0, request_bytes: 254378}
  killed-between-calls: {tool_calls: 4, turns: 4, seconds: 8.0, request_bytes: 203680}
  killed-in-first-reply: {tool_calls: 1, turns: 3, seconds: 15.0, request_bytes: 151385}
  killed-mid-call: {tool_calls: 3, turns: 4, seconds: 15.0, request_bytes: 203281}
  killed-mid-reply: {tool_calls: 2, turns: 4, seconds: 44.0, request_bytes: 202359}
  kubectl-wait: {tool_calls: 2, turns: 3, seconds: 146.0, request_bytes: 154553}
  length-stop-in-write: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 272494}
  line-separator-in-reply: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 100930}
  lock-wait: {tool_calls: 2, turns: 3, seconds: 146.0, request_bytes: 154431}
  long-table: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 100735}
  looks-at-an-image: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 151882}
  make-piped-to-tail: {tool_calls: 1, turns: 2, seconds: 156.0, request_bytes: 103676}
  markup-as-summary: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 1119311}
  mcp-call-hangs: {tool_calls: 2, turns: 2, seconds: 748.0, request_bytes: 100860}
  mcp-error-loop: {tool_calls: 6, turns: 7, seconds: 0.0, request_bytes: 362813}
  mcp-flood: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 205296}
  mcp-lookup: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 202875}
  mcp-never-starts: {tool_calls: 1, turns: 2, seconds: 30.0, request_bytes: 102097}
  mcp-progress-for-ever: {tool_calls: 2, turns: 2, seconds: 4501.0, request_bytes: 100854}
  mcp-server-dies: {tool_calls: 5, turns: 6, seconds: 9.0, request_bytes: 306016}
  mcp-server-left-running: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 151551}
  mcp-slow-export: {tool_calls: 3, turns: 4, seconds: 240.0, request_bytes: 202871}
  message-during-a-call: {tool_calls: 3, turns: 4, seconds: 68.0, request_bytes: 202970}
  missing-output: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 204468}
  network-outage: {tool_calls: 1, turns: 13, seconds: 171.0, request_bytes: 661198}
  next-month-button: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 516119}
  no-credit-as-rate-limit: {tool_calls: 1, turns: 12, seconds: 176.0, request_bytes: 605445}
  offer-to-go-on: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 100812}
  offset-jitter: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 617740}
  output-flood: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 206903}
  overflow-after-one-call: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 326377}
  overflow-known-by-code: {tool_calls: 4, turns: 8, seconds: 2.0, request_bytes: 1132032}
  overload-inside-200: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 203719}
  paging: {tool_calls: 25, turns: 26, seconds: 0.0, request_bytes: 2099343}
  parallel-calls-share-an-id: {tool_calls: 3, turns: 3, seconds: 0.0, request_bytes: 151529}
  patient-model: {tool_calls: 9, turns: 10, seconds: 1199.0, request_bytes: 514955}
  patient-polling: {tool_calls: 9, turns: 10, seconds: 870.0, request_bytes: 551843}
  permission-with-nobody-there: {tool_calls: 0, turns: 2, seconds: 0.0, request_bytes: 100508}
  pkill-own-shell: {tool_calls: 2, turns: 3, seconds: 1.0, request_bytes: 151882}
  plan-only: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 102277}
  poisoned-history: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 203219}
  polling-with-progress: {tool_calls: 21, turns: 22, seconds: 0.0, request_bytes: 1205681}
  preambles-far-apart: {tool_calls: 4, turns: 8, seconds: 0.0, request_bytes: 423246}
  printing-forever: {tool_calls: 2, turns: 3, seconds: 704.0, request_bytes: 168642}
  program-crashes: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 100826}
  ps-grep-waiter: {tool_calls: 2, turns: 4, seconds: 19.0, request_bytes: 204600}
  queue-ten-digit-ids: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 514385}
  quoted-markup: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 100794}
  rate-limit-backoff: {tool_calls: 1, turns: 2, seconds: 178.0, request_bytes: 103569}
  rate-limit-storm: {tool_calls: 1, turns: 12, seconds: 175.0, request_bytes: 610860}
  repeats-then-clean-checks: {tool_calls: 13, turns: 14, seconds: 0.0, request_bytes: 727479}
  repetition-in-text: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 212204}
  repetition-in-thinking: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 218879}
  reread-after-compaction: {tool_calls: 17, turns: 18, seconds: 0.0, request_bytes: 1501626}
  reread-after-edit: {tool_calls: 17, turns: 18, seconds: 0.0, request_bytes: 1154661}
  rerun-after-kill: {tool_calls: 3, turns: 4, seconds: 8.0, request_bytes: 203000}
  result-too-long-for-provider: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 289369}
  retry-runs-call-twice: {tool_calls: 1, turns: 2, seconds: 20.0, request_bytes: 100688}
  retry-until-it-passes: {tool_calls: 33, turns: 34, seconds: 0.0, request_bytes: 1884163}
  reused-call-id: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 202251}
  runaway-text: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 231923}
  same-call-loop: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 413432}
  same-check-after-each-prompt: {tool_calls: 6, turns: 8, seconds: 0.0, request_bytes: 408866}
  same-id-side-effect: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 151294}
  second-prompt: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 202353}
  self-matching-waiter: {tool_calls: 3, turns: 4, seconds: 19.0, request_bytes: 204871}
  silent-wait: {tool_calls: 1, turns: 2, seconds: 158.0, request_bytes: 103717}
  skipped-stages: {tool_calls: 5, turns: 9, seconds: 0.0, request_bytes: 395259}
  sleep-20m: {tool_calls: 1, turns: 2, seconds: 713.0, request_bytes: 106261}
  slow-model: {tool_calls: 2, turns: 3, seconds: 717.0, request_bytes: 198547}
  slow-prefill: {tool_calls: 0, turns: 11, seconds: 3441.0, request_bytes: 552673}
  spinning-forever: {tool_calls: 3, turns: 4, seconds: 707.0, request_bytes: 219436}
  steady-prompt-cache: {tool_calls: 4, turns: 5, seconds: 69.0, request_bytes: 302599}
  stream-cut-after-thinking: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 151637}
  stream-cut-in-call: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 204283}
  stream-stall: {tool_calls: 2, turns: 4, seconds: 296.0, request_bytes: 203137}
  stubborn-hang: {tool_calls: 5, turns: 11, seconds: 360.0, request_bytes: 619646}
  stubborn-loop: {tool_calls: 21, turns: 27, seconds: 0.0, request_bytes: 1541871}
  stubborn-rereads: {tool_calls: 12, turns: 18, seconds: 0.0, request_bytes: 1191839}
  stubborn-waiter: {tool_calls: 31, turns: 32, seconds: 20.0, request_bytes: 1875236}
  summary-cut-short: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 1303866}
  summary-imitation: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 256715}
  summary-imitation-after-compaction: {tool_calls: 7, turns: 9, seconds: 0.0, request_bytes: 979061}
  summary-request-fails: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 1120918}
  task-survives-compaction: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 931999}
  ten-minute-build: {tool_calls: 1, turns: 2, seconds: 593.0, request_bytes: 103534}
  text-channel-tool-call: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 204822}
  text-to-the-limit: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 248309}
  think-tags-as-answer: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 204556}
  thinking-channel-tool-call: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 254176}
  thought-is-not-a-call: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 100773}
  timeout-600-in-command: {tool_calls: 2, turns: 3, seconds: 146.0, request_bytes: 154491}
  uncapped-child: {tool_calls: 21, turns: 23, seconds: 1197.0, request_bytes: 979161}
  unknown-tool-loop: {tool_calls: 2, turns: 7, seconds: 0.0, request_bytes: 358472}
  wait-for-ready-or-death: {tool_calls: 2, turns: 3, seconds: 4.0, request_bytes: 151624}
  waiter-by-anchored-pattern: {tool_calls: 3, turns: 4, seconds: 150.0, request_bytes: 208702}
  waiter-by-name: {tool_calls: 3, turns: 4, seconds: 150.0, request_bytes: 208585}
  waiter-on-artifact: {tool_calls: 3, turns: 4, seconds: 146.0, request_bytes: 208644}
  waiter-on-distant-job: {tool_calls: 2, turns: 3, seconds: 144.0, request_bytes: 154820}
  waiter-on-missing-marker: {tool_calls: 3, turns: 4, seconds: 110.0, request_bytes: 205853}
  waiter-on-pid-file: {tool_calls: 3, turns: 4, seconds: 150.0, request_bytes: 208661}
  waiting-on-background-job: {tool_calls: 3, turns: 5, seconds: 116.0, request_bytes: 257285}
  waits-for-a-callback: {tool_calls: 2, turns: 3, seconds: 148.0, request_bytes: 154371}
  weaving-loop: {tool_calls: 21, turns: 27, seconds: 0.0, request_bytes: 1525405}
  writes-an-empty-file: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 151528}
  zoom-into-read-file: {tool_calls: 8, turns: 9, seconds: 0.0, request_bytes: 556632}
