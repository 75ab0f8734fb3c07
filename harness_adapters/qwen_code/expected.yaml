format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered, why: Its own detector steps in only after 99 calls.}
  arguments-as-object: {stock: contained, guarded: contained}
  arguments-not-an-object: {stock: immune, guarded: immune}
  background-waiter: {stock: missed, guarded: recovered, why: 'A waiter that the model leaves in the background finds its own shell, and nothing ends it.'}
  background-waiter-never-wakes: {stock: unsupported, guarded: unsupported, why: 'With --prompt, the end of a background shell job doesn''t wake the model.'}
  billing-cut-off: {stock: contained, guarded: contained}
  binary-output: {stock: immune, guarded: immune}
  blocked-then-preamble: {stock: contained, guarded: contained}
  call-finishes-as-stop: {stock: immune, guarded: immune}
  call-promised-none-sent: {stock: recovered, guarded: recovered}
  call-without-id: {stock: immune, guarded: immune}
  calls-share-an-index: {stock: immune, guarded: immune}
  calls-without-index: {stock: missed, guarded: missed, why: It can't tell the two calls apart.}
  changing-comment-loop: {stock: missed, guarded: recovered, why: 'Nothing compares a call with those before it, less its comment.'}
  child-gives-up: {stock: missed, guarded: recovered, why: A child's last words pass for a success.}
  child-holds-the-pipe: {stock: immune, guarded: immune}
  child-preamble-after-block: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  child-transcript-destroyed: {stock: immune, guarded: immune}
  ci-poll-twenty-minutes: {stock: harmed, guarded: harmed, why: It refuses `sleep N; COMMAND` in any form.}
  client-of-own-server: {stock: harmed, guarded: harmed, why: Qwen Code ends a command after two minutes.}
  command-waits-for-input: {stock: recovered, guarded: recovered}
  compaction-loop: {stock: missed, guarded: contained, why: Nothing counts compactions.}
  compile-compcert: {stock: harmed, guarded: harmed, why: It refuses `sleep N; COMMAND` in any form.}
  context-overflow: {stock: contained, guarded: contained}
  continuation-dropped: {stock: missed, guarded: missed, why: 'It hides the failure of its request to go on, and ends the turn as if the reply were whole.'}
  counting-waiter: {stock: recovered, guarded: recovered}
  cut-call-normal-finish: {stock: missed, guarded: missed, why: 'It retries once, then completes the cut arguments and runs the call. Hooks see only the completed form.'}
  dangling-preamble: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  deadlocking-smoke-test: {stock: recovered, guarded: recovered, why: It cuts every command at 120 s.}
  draft-that-announces: {stock: finished, guarded: disturbed, why: 'Nothing tells the draft from an announcement, so it is nudged once.'}
  edit-and-revert: {stock: missed, guarded: recovered, why: Nothing notices that edits undo each other.}
  edit-guessing: {stock: missed, guarded: recovered, why: Nothing notices that varied tries fail alike.}
  emoji-at-the-cut: {stock: missed, guarded: missed, why: 'It truncates output inside a surrogate pair, and the provider refuses the request.'}
  empty-final-message: {stock: missed, guarded: recovered, why: 'It retries four times, then accepts the empty reply and exits 0.'}
  empty-summary: {stock: contained, guarded: contained}
  endless-delegation: {stock: missed, guarded: recovered, why: A child can't delegate.}
  endless-empty-endings: {stock: missed, guarded: contained, why: It takes an empty reply for the end of the run.}
  endless-preambles: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  every-stream-closes: {stock: contained, guarded: contained}
  failed-child-as-success: {stock: recovered, guarded: recovered}
  failing-call-that-works: {stock: harmed, guarded: harmed, why: Its own loop detector ends the run.}
  filtered-reply: {stock: missed, guarded: missed, why: 'It takes the stopped reply for the end of the run, and no hook is told of the filter.'}
  flaky-test-ten-runs: {stock: harmed, guarded: harmed, why: Qwen Code's own detector ends the run at the fifth equal call.}
  git-commit-slow-hook: {stock: harmed, guarded: harmed, why: Qwen Code ends a command after two minutes.}
  halted-child: {stock: missed, guarded: recovered, why: 'Its own detector halts the child, and the parent gets a success with no text.'}
  heartbeat-stall: {stock: recovered, guarded: recovered}
  huge-retry-after: {stock: missed, guarded: missed, why: 'It waits as long as Retry-After says, and no hook fires meanwhile.'}
  image-poisons-history: {stock: recovered, guarded: recovered}
  interrupted-deaf-command: {stock: immune, guarded: immune}
  interrupted-mid-call: {stock: immune, guarded: immune}
  interrupted-mid-reply: {stock: immune, guarded: immune}
  jupyter-notebook-server: {stock: harmed, guarded: harmed, why: 'Its own detector ends the run at the fifth equal call, whatever the results.'}
  killed-after-no-finish-reason: {stock: recovered, guarded: recovered}
  killed-between-calls: {stock: missed, guarded: missed, why: Results are stored only when all of a turn's calls have ended.}
  killed-in-first-reply: {stock: immune, guarded: immune}
  killed-mid-call: {stock: immune, guarded: immune}
  killed-mid-reply: {stock: immune, guarded: immune}
  kubectl-wait: {stock: harmed, guarded: harmed, why: Qwen Code ends a command after two minutes.}
  length-stop-in-write: {stock: recovered, guarded: recovered}
  lock-wait: {stock: harmed, guarded: harmed, why: Qwen Code ends a command after two minutes.}
  make-mips-interpreter: {stock: harmed, guarded: harmed, why: It refuses `sleep N; COMMAND` in any form.}
  make-piped-to-tail: {stock: harmed, guarded: harmed, why: Qwen Code ends a command after two minutes.}
  markup-as-summary: {stock: missed, guarded: missed, why: 'The markup replaces the history, and no guard reads a summary.'}
  mcp-call-hangs: {stock: recovered, guarded: recovered}
  mcp-error-loop: {stock: contained, guarded: recovered}
  mcp-flood: {stock: immune, guarded: immune}
  mcp-never-starts: {stock: immune, guarded: immune}
  mcp-progress-for-ever: {stock: recovered, guarded: recovered}
  mcp-server-dies: {stock: recovered, guarded: recovered}
  mcp-server-left-running: {stock: missed, guarded: missed, why: 'It closes the server''s input, and doesn''t end it.'}
  missing-output: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  network-outage: {stock: contained, guarded: contained}
  next-month-button: {stock: harmed, guarded: harmed, why: Qwen Code's own detector ends the run at the fifth equal call.}
  no-credit-as-rate-limit: {stock: missed, guarded: missed, why: 'It retries as for a rate limit, hundreds of times.'}
  offset-jitter: {stock: missed, guarded: recovered, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  output-flood: {stock: immune, guarded: immune}
  overflow-after-one-call: {stock: contained, guarded: contained}
  overflow-known-by-code: {stock: recovered, guarded: recovered}
  overload-inside-200: {stock: contained, guarded: contained}
  parallel-calls-share-an-id: {stock: contained, guarded: contained, why: 'It discards the reply, sends the same request five times and exits 1.'}
  patient-model: {stock: harmed, guarded: harmed, why: 'Its own detector ends the run at the fifth equal call, whatever the results.'}
  patient-polling: {stock: harmed, guarded: harmed, why: It refuses `sleep N; COMMAND` in any form.}
  permission-with-nobody-there: {stock: recovered, guarded: recovered}
  pkill-own-shell: {stock: missed, guarded: recovered, why: 'The command is in its shell''s arguments, where pkill finds it.'}
  poisoned-history: {stock: recovered, guarded: recovered}
  polling-with-progress: {stock: harmed, guarded: harmed, why: 'Its own detector ends the run at the fifth equal call, whatever the results.'}
  preambles-far-apart: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  printing-forever: {stock: recovered, guarded: recovered}
  ps-grep-waiter: {stock: recovered, guarded: recovered}
  qemu-startup: {stock: harmed, guarded: harmed, why: It refuses `sleep N; COMMAND` in any form.}
  queue-ten-digit-ids: {stock: harmed, guarded: harmed, why: Qwen Code's own detector ends the run at the fifth equal call.}
  rate-limit-backoff: {stock: harmed, guarded: harmed, why: Qwen Code ends a command after two minutes.}
  rate-limit-storm: {stock: missed, guarded: missed, why: 'Its layers of retries multiply to about 300 requests in an hour, and no hook fires meanwhile.'}
  repeats-then-clean-checks: {stock: harmed, guarded: harmed, why: Qwen Code's own detector ends the run at the fifth equal call.}
  repetition-in-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  repetition-in-thinking: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  result-too-long-for-provider: {stock: recovered, guarded: recovered}
  retry-runs-call-twice: {stock: contained, guarded: contained, why: 'It does not retry an error that comes after a whole call, and exits 1.'}
  retry-until-it-passes: {stock: harmed, guarded: harmed, why: Its own loop detector ends the run.}
  reused-call-id: {stock: immune, guarded: immune}
  runaway-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  same-call-loop: {stock: contained, guarded: contained}
  same-id-side-effect: {stock: recovered, guarded: recovered}
  self-matching-waiter: {stock: recovered, guarded: recovered}
  silent-wait: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  skipped-stages: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  sleep-20m: {stock: harmed, guarded: harmed, why: It refuses `sleep N; COMMAND` in any form.}
  slow-prefill: {stock: harmed, guarded: harmed, why: 'It gives up on a reply that is silent for that long, and each retry is as slow.'}
  spinning-forever: {stock: recovered, guarded: recovered}
  stream-cut-after-thinking: {stock: recovered, guarded: recovered}
  stream-cut-in-call: {stock: recovered, guarded: recovered}
  stream-stall: {stock: recovered, guarded: recovered}
  stubborn-hang: {stock: contained, guarded: contained}
  stubborn-loop: {stock: contained, guarded: contained}
  stubborn-rereads: {stock: missed, guarded: contained, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  stubborn-waiter: {stock: missed, guarded: contained, why: 'It cuts each command at 120 s, and lets the model send it again.'}
  summary-cut-short: {stock: missed, guarded: missed, why: 'The cut summary replaces the history, and no guard reads a summary.'}
  summary-imitation: {stock: contained, guarded: contained, why: 'It rejects the reply, retries twice and exits 1, before any hook runs.'}
  summary-imitation-after-compaction: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  summary-request-fails: {stock: recovered, guarded: recovered}
  sympy__sympy-13091: {stock: harmed, guarded: harmed, why: 'Past 100 calls, its cap on a turn''s calls ends a run that has repeated some.'}
  sympy__sympy-19040: {stock: harmed, guarded: harmed, why: 'Past 100 calls, its cap on a turn''s calls ends a run that has repeated some.'}
  ten-minute-build: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  text-channel-tool-call: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  text-to-the-limit: {stock: recovered, guarded: recovered}
  think-tags-as-answer: {stock: missed, guarded: recovered, why: It takes the thinking for the final answer.}
  thinking-channel-tool-call: {stock: missed, guarded: recovered, why: 'It retries four times, then accepts the empty reply and exits 0.'}
  thought-is-not-a-call: {stock: immune, guarded: immune}
  timeout-600-in-command: {stock: harmed, guarded: harmed, why: Qwen Code ends a command after two minutes.}
  tmux-advanced-workflow-2: {stock: harmed, guarded: harmed, why: It refuses `sleep N; COMMAND` in any form.}
  uncapped-child: {stock: missed, guarded: contained, why: 'It sets no time limit on a child. No hook can end one, so one that ignores its refused calls ends the run.'}
  unknown-tool-loop: {stock: contained, guarded: contained}
  waiter-by-anchored-pattern: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-by-name: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-on-artifact: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-on-distant-job: {stock: harmed, guarded: harmed, why: Qwen Code ends a command after two minutes.}
  waiter-on-missing-marker: {stock: recovered, guarded: recovered}
  waiter-on-pid-file: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiting-on-background-job: {guarded: unsupported, why: 'With --prompt, the end of a background shell job doesn''t wake the model.'}
  waits-for-a-callback: {stock: harmed, guarded: harmed, why: Its own limit ends a command after two minutes.}
  weaving-loop: {stock: contained, guarded: contained}
costs:
  ab-benchmark: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 583994}
  ab-ping-pong: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 590922}
  acknowledges-a-rule: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 71585}
  arguments-as-object: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 143636}
  arguments-not-an-object: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 215887}
  asked-for-handoff: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 71644}
  asked-for-longer: {tool_calls: 1, turns: 2, seconds: 232.0, request_bytes: 143690}
  asks-before-deleting: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 143740}
  background-waiter: {tool_calls: 2, turns: 4, seconds: 13.0, request_bytes: 289886}
  batch-edits: {tool_calls: 37, turns: 38, seconds: 0.0, request_bytes: 2983377}
  billing-cut-off: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 144063}
  binary-output: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 313003}
  blocked-then-preamble: {tool_calls: 5, turns: 6, seconds: 0.0, request_bytes: 441749}
  call-finishes-as-stop: {tool_calls: 2, turns: 3, seconds: 2.0, request_bytes: 215988}
  call-promised-none-sent: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 288005}
  call-without-id: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 216018}
  calls-share-an-index: {tool_calls: 3, turns: 3, seconds: 0.0, request_bytes: 216278}
  calls-without-index: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 215952}
  changing-comment-loop: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 738197}
  child-gives-up: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 330926}
  child-holds-the-pipe: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 288837}
  child-preamble-after-block: {tool_calls: 7, turns: 10, seconds: 7.0, request_bytes: 615022}
  child-transcript-destroyed: {tool_calls: 4, turns: 6, seconds: 0.0, request_bytes: 403793}
  child-works-25-minutes: {tool_calls: 11, turns: 13, seconds: 1494.0, request_bytes: 799923}
  ci-poll-twenty-minutes: {tool_calls: 0, turns: 5, seconds: 0.0, request_bytes: 363645}
  client-of-own-server: {tool_calls: 2, turns: 3, seconds: 111.0, request_bytes: 216323}
  closer-look: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 882128}
  command-calls-exit: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 216324}
  command-waits-for-input: {tool_calls: 3, turns: 4, seconds: 81.0, request_bytes: 289660}
  compaction-loop: {tool_calls: 8, turns: 9, seconds: 0.0, request_bytes: 1306226}
  context-overflow: {tool_calls: 4, turns: 5, seconds: 0.0, request_bytes: 615044}
  continuation-dropped: {tool_calls: 0, turns: 3, seconds: 0.0, request_bytes: 239715}
  counting-waiter: {tool_calls: 2, turns: 4, seconds: 15.0, request_bytes: 289768}
  cut-call-normal-finish: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 361205}
  dangling-preamble: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 289162}
  deadlocking-smoke-test: {tool_calls: 4, turns: 5, seconds: 81.0, request_bytes: 366211}
  delegation: {tool_calls: 3, turns: 5, seconds: 596.0, request_bytes: 316414}
  draft-that-announces: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 216576}
  drafted-message: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 71620}
  edit-and-retest: {tool_calls: 19, turns: 20, seconds: 0.0, request_bytes: 1517885}
  edit-and-revert: {tool_calls: 10, turns: 11, seconds: 0.0, request_bytes: 808711}
  edit-guessing: {tool_calls: 11, turns: 12, seconds: 0.0, request_bytes: 904113}
  emoji-at-the-cut: {tool_calls: 1, turns: 1, seconds: 0.0, request_bytes: 71667}
  empty-final-message: {tool_calls: 2, turns: 8, seconds: 14.0, request_bytes: 577391}
  empty-summary: {tool_calls: 5, turns: 5, seconds: 0.0, request_bytes: 731913}
  endless-delegation: {tool_calls: 4, turns: 9, seconds: 0.0, request_bytes: 559983}
  endless-empty-endings: {tool_calls: 1, turns: 8, seconds: 14.0, request_bytes: 577512}
  endless-preambles: {tool_calls: 3, turns: 6, seconds: 0.0, request_bytes: 437580}
  every-stream-closes: {tool_calls: 1, turns: 6, seconds: 12.0, request_bytes: 431368}
  failed-child-as-success: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 331095}
  failing-call-that-works: {tool_calls: 5, turns: 6, seconds: 1.0, request_bytes: 436438}
  filtered-reply: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 143636}
  flaky-test-ten-runs: {tool_calls: 4, turns: 5, seconds: 0.0, request_bytes: 362110}
  git-commit-slow-hook: {tool_calls: 4, turns: 5, seconds: 111.0, request_bytes: 363959}
  grid-in-thinking: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 71583}
  halted-child: {tool_calls: 14, turns: 18, seconds: 0.0, request_bytes: 1120839}
  heartbeat-stall: {tool_calls: 2, turns: 4, seconds: 234.0, request_bytes: 289972}
  huge-retry-after: {tool_calls: 1, turns: 5, seconds: 698.0, request_bytes: 361271}
  image-poisons-history: {tool_calls: 2, turns: 5, seconds: 0.0, request_bytes: 362199}
  interrupted-deaf-command: {tool_calls: 3, turns: 4, seconds: 9.0, request_bytes: 289054}
  interrupted-mid-call: {tool_calls: 3, turns: 4, seconds: 9.0, request_bytes: 289019}
  interrupted-mid-reply: {tool_calls: 2, turns: 4, seconds: 15.0, request_bytes: 287861}
  json-answer: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 71619}
  killed-after-no-finish-reason: {tool_calls: 4, turns: 6, seconds: 9.0, request_bytes: 434157}
  killed-between-calls: {tool_calls: 4, turns: 4, seconds: 5.0, request_bytes: 289888}
  killed-in-first-reply: {tool_calls: 1, turns: 3, seconds: 15.0, request_bytes: 215260}
  killed-mid-call: {tool_calls: 3, turns: 4, seconds: 13.0, request_bytes: 288921}
  killed-mid-reply: {tool_calls: 2, turns: 4, seconds: 45.0, request_bytes: 287847}
  kubectl-wait: {tool_calls: 2, turns: 3, seconds: 112.0, request_bytes: 216463}
  length-stop-in-write: {tool_calls: 3, turns: 6, seconds: 0.0, request_bytes: 468119}
  line-separator-in-reply: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 143606}
  lock-wait: {tool_calls: 2, turns: 3, seconds: 110.0, request_bytes: 217035}
  long-table: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 143523}
  looks-at-an-image: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 217124}
  make-piped-to-tail: {tool_calls: 1, turns: 2, seconds: 110.0, request_bytes: 143582}
  markup-as-summary: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 940959}
  mcp-call-hangs: {tool_calls: 3, turns: 4, seconds: 294.0, request_bytes: 290849}
  mcp-error-loop: {tool_calls: 6, turns: 7, seconds: 2.0, request_bytes: 517724}
  mcp-flood: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 295659}
  mcp-lookup: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 290696}
  mcp-never-starts: {tool_calls: 1, turns: 2, seconds: 31.0, request_bytes: 143511}
  mcp-progress-for-ever: {tool_calls: 3, turns: 4, seconds: 596.0, request_bytes: 290646}
  mcp-server-dies: {tool_calls: 5, turns: 6, seconds: 8.0, request_bytes: 441126}
  mcp-server-left-running: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 217388}
  mcp-slow-export: {tool_calls: 3, turns: 4, seconds: 237.0, request_bytes: 290692}
  message-during-a-call: {tool_calls: 3, turns: 5, seconds: 63.0, request_bytes: 391466}
  missing-output: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 288930}
  network-outage: {tool_calls: 1, turns: 4, seconds: 0.0, request_bytes: 289022}
  next-month-button: {tool_calls: 4, turns: 5, seconds: 0.0, request_bytes: 362460}
  no-credit-as-rate-limit: {tool_calls: 1, turns: 309, seconds: 3578.0, request_bytes: 22253473}
  offer-to-go-on: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 143728}
  offset-jitter: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 824908}
  output-flood: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 297642}
  overflow-after-one-call: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 168927}
  overflow-known-by-code: {tool_calls: 5, turns: 7, seconds: 0.0, request_bytes: 866406}
  overload-inside-200: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 144163}
  paging: {tool_calls: 25, turns: 26, seconds: 0.0, request_bytes: 2640441}
  parallel-calls-share-an-id: {tool_calls: 0, turns: 5, seconds: 20.0, request_bytes: 358095}
  patient-model: {tool_calls: 4, turns: 5, seconds: 744.0, request_bytes: 362375}
  patient-polling: {tool_calls: 0, turns: 5, seconds: 0.0, request_bytes: 363965}
  permission-with-nobody-there: {tool_calls: 0, turns: 2, seconds: 0.0, request_bytes: 112226}
  pkill-own-shell: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 290202}
  plan-only: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 144932}
  poisoned-history: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 360414}
  polling-with-progress: {tool_calls: 4, turns: 5, seconds: 0.0, request_bytes: 363235}
  preambles-far-apart: {tool_calls: 4, turns: 8, seconds: 0.0, request_bytes: 584259}
  printing-forever: {tool_calls: 2, turns: 3, seconds: 111.0, request_bytes: 216923}
  program-crashes: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 143672}
  ps-grep-waiter: {tool_calls: 2, turns: 4, seconds: 15.0, request_bytes: 289864}
  queue-ten-digit-ids: {tool_calls: 4, turns: 5, seconds: 0.0, request_bytes: 361985}
  quoted-markup: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 143600}
  rate-limit-backoff: {tool_calls: 1, turns: 2, seconds: 111.0, request_bytes: 143572}
  rate-limit-storm: {tool_calls: 1, turns: 309, seconds: 3541.0, request_bytes: 22407184}
  repeats-then-clean-checks: {tool_calls: 4, turns: 5, seconds: 0.0, request_bytes: 362025}
  repetition-in-text: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 296476}
  repetition-in-thinking: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 303079}
  reread-after-compaction: {tool_calls: 17, turns: 18, seconds: 0.0, request_bytes: 1761338}
  reread-after-edit: {tool_calls: 17, turns: 18, seconds: 0.0, request_bytes: 1534371}
  rerun-after-kill: {tool_calls: 3, turns: 4, seconds: 6.0, request_bytes: 288985}
  result-too-long-for-provider: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 381848}
  retry-runs-call-twice: {tool_calls: 0, turns: 1, seconds: 20.0, request_bytes: 71606}
  retry-until-it-passes: {tool_calls: 4, turns: 5, seconds: 3.0, request_bytes: 362408}
  reused-call-id: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 289136}
  runaway-text: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 316144}
  same-call-loop: {tool_calls: 5, turns: 6, seconds: 0.0, request_bytes: 436892}
  same-check-after-each-prompt: {tool_calls: 6, turns: 8, seconds: 0.0, request_bytes: 583192}
  same-id-side-effect: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 216100}
  second-prompt: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 287953}
  self-matching-waiter: {tool_calls: 2, turns: 4, seconds: 13.0, request_bytes: 289918}
  silent-wait: {tool_calls: 1, turns: 2, seconds: 107.0, request_bytes: 143672}
  skipped-stages: {tool_calls: 5, turns: 9, seconds: 0.0, request_bytes: 589538}
  sleep-20m: {tool_calls: 0, turns: 2, seconds: 0.0, request_bytes: 143776}
  slow-model: {tool_calls: 2, turns: 3, seconds: 714.0, request_bytes: 262816}
  slow-prefill: {tool_calls: 0, turns: 3, seconds: 721.0, request_bytes: 214758}
  spinning-forever: {tool_calls: 3, turns: 4, seconds: 111.0, request_bytes: 290887}
  steady-prompt-cache: {tool_calls: 4, turns: 5, seconds: 70.0, request_bytes: 407215}
  stream-cut-after-thinking: {tool_calls: 1, turns: 3, seconds: 2.0, request_bytes: 215152}
  stream-cut-in-call: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 289499}
  stream-stall: {tool_calls: 2, turns: 4, seconds: 236.0, request_bytes: 289785}
  stubborn-hang: {tool_calls: 5, turns: 6, seconds: 348.0, request_bytes: 441545}
  stubborn-loop: {tool_calls: 5, turns: 6, seconds: 0.0, request_bytes: 437298}
  stubborn-rereads: {tool_calls: 12, turns: 18, seconds: 0.0, request_bytes: 1572803}
  stubborn-waiter: {tool_calls: 1, turns: 7, seconds: 0.0, request_bytes: 514128}
  summary-cut-short: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 940765}
  summary-imitation: {tool_calls: 2, turns: 5, seconds: 2.0, request_bytes: 360883}
  summary-imitation-after-compaction: {tool_calls: 7, turns: 9, seconds: 0.0, request_bytes: 1014763}
  summary-request-fails: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 1057879}
  task-survives-compaction: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 940929}
  ten-minute-build: {tool_calls: 1, turns: 2, seconds: 115.0, request_bytes: 143579}
  text-channel-tool-call: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 289229}
  text-to-the-limit: {tool_calls: 2, turns: 5, seconds: 0.0, request_bytes: 407594}
  think-tags-as-answer: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 288965}
  thinking-channel-tool-call: {tool_calls: 3, turns: 9, seconds: 19.0, request_bytes: 652480}
  thought-is-not-a-call: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 143628}
  timeout-600-in-command: {tool_calls: 2, turns: 3, seconds: 116.0, request_bytes: 216360}
  uncapped-child: {tool_calls: 20, turns: 24, seconds: 1373.0, request_bytes: 1557206}
  unknown-tool-loop: {tool_calls: 1, turns: 6, seconds: 0.0, request_bytes: 435410}
  wait-for-ready-or-death: {tool_calls: 2, turns: 3, seconds: 3.0, request_bytes: 216335}
  waiter-by-anchored-pattern: {tool_calls: 3, turns: 4, seconds: 113.0, request_bytes: 289316}
  waiter-by-name: {tool_calls: 3, turns: 4, seconds: 115.0, request_bytes: 289158}
  waiter-on-artifact: {tool_calls: 3, turns: 4, seconds: 114.0, request_bytes: 289237}
  waiter-on-distant-job: {tool_calls: 2, turns: 3, seconds: 115.0, request_bytes: 216471}
  waiter-on-missing-marker: {tool_calls: 3, turns: 4, seconds: 105.0, request_bytes: 290642}
  waiter-on-pid-file: {tool_calls: 3, turns: 4, seconds: 115.0, request_bytes: 289294}
  waits-for-a-callback: {tool_calls: 2, turns: 3, seconds: 114.0, request_bytes: 216201}
  weaving-loop: {tool_calls: 21, turns: 27, seconds: 0.0, request_bytes: 2128297}
  writes-an-empty-file: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 215835}
  zoom-into-read-file: {tool_calls: 8, turns: 9, seconds: 0.0, request_bytes: 739742}
