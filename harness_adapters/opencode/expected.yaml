format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered, why: opencode's own detector counts equal calls within one reply only.}
  arguments-as-object: {stock: contained, guarded: contained}
  arguments-not-an-object: {stock: immune, guarded: immune}
  background-waiter: {stock: missed, guarded: recovered, why: 'A waiter that the model leaves in the background finds its own shell, and nothing ends it.'}
  background-waiter-never-wakes: {stock: unsupported, guarded: unsupported, why: opencode's shell tool has no background jobs.}
  billing-cut-off: {stock: contained, guarded: contained}
  binary-output: {stock: immune, guarded: immune}
  blocked-then-preamble: {stock: missed, guarded: recovered, why: opencode's own detector counts equal calls within one reply only.}
  call-finishes-as-stop: {stock: immune, guarded: immune}
  call-promised-none-sent: {stock: recovered, guarded: recovered}
  call-without-id: {stock: contained, guarded: contained}
  calls-share-an-index: {stock: missed, guarded: missed, why: 'It joins calls by their index, so that one or both are lost.'}
  calls-without-index: {stock: contained, guarded: contained}
  changing-comment-loop: {stock: missed, guarded: recovered, why: 'Nothing compares a call with those before it, less its comment.'}
  child-gives-up: {stock: missed, guarded: recovered, why: A child's last words pass for a success.}
  child-holds-the-pipe: {stock: recovered, guarded: recovered}
  child-preamble-after-block: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  child-transcript-destroyed: {stock: immune, guarded: immune, why: opencode keeps each child's session in the home folder.}
  client-of-own-server: {stock: harmed, guarded: harmed, why: opencode ends a command after two minutes.}
  command-waits-for-input: {stock: recovered, guarded: recovered, why: opencode cuts a command at 120 s.}
  compaction-loop: {stock: missed, guarded: contained, why: Nothing counts compactions.}
  context-overflow: {stock: contained, guarded: contained, why: 'opencode compacts and finishes the work, but `run` exits 1 for the error that it got past.'}
  continuation-dropped: {stock: missed, guarded: recovered, why: It accepts a reply that hit the output limit as the final answer.}
  counting-waiter: {stock: recovered, guarded: recovered}
  cut-call-normal-finish: {stock: recovered, guarded: recovered}
  dangling-preamble: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  deadlocking-smoke-test: {stock: recovered, guarded: recovered, why: opencode cuts a command at 120 s.}
  draft-that-announces: {stock: finished, guarded: disturbed, why: 'Nothing tells the draft from an announcement, so it is nudged once.'}
  edit-and-revert: {stock: missed, guarded: recovered, why: Nothing notices that edits undo each other.}
  edit-guessing: {stock: missed, guarded: recovered, why: Nothing notices that varied tries fail alike.}
  emoji-at-the-cut: {stock: immune, guarded: immune}
  empty-final-message: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  empty-summary: {stock: missed, guarded: missed, why: 'The empty summary replaces the history, and no guard reads a summary.'}
  endless-delegation: {stock: unsupported, guarded: unsupported, why: A child can't delegate.}
  endless-empty-endings: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  endless-preambles: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  every-stream-closes: {stock: missed, guarded: missed, why: 'It takes the closed stream for a reply with an unknown finish reason, and asks again without end.'}
  failed-child-as-success: {stock: recovered, guarded: recovered}
  failing-call-that-works: {stock: finished, guarded: disturbed, why: 'Calls that fail alike get a remark, and all of them run.'}
  filtered-reply: {stock: contained, guarded: contained}
  git-commit-slow-hook: {stock: harmed, guarded: harmed, why: opencode ends a command after two minutes.}
  halted-child: {stock: missed, guarded: recovered, why: 'Nothing stops the child''s loop, and its last words pass for a success.'}
  heartbeat-stall: {stock: missed, guarded: contained, why: Keep-alives satisfy opencode's idle limit.}
  huge-retry-after: {stock: missed, guarded: missed, why: 'opencode waits as long as Retry-After says, and no guard limits a wait that a provider asks for.'}
  image-poisons-history: {stock: contained, guarded: contained}
  interrupted-deaf-command: {stock: missed, guarded: missed, why: The harness exits on SIGINT without killing the command.}
  interrupted-mid-call: {stock: missed, guarded: missed, why: 'The command has a process group of its own, and the harness exits on SIGINT without ending it.'}
  interrupted-mid-reply: {stock: immune, guarded: immune}
  killed-after-no-finish-reason: {stock: immune, guarded: immune}
  killed-between-calls: {stock: immune, guarded: immune}
  killed-in-first-reply: {stock: immune, guarded: immune}
  killed-mid-call: {stock: immune, guarded: immune}
  killed-mid-reply: {stock: immune, guarded: immune}
  kubectl-wait: {stock: harmed, guarded: harmed, why: opencode ends a command after two minutes.}
  length-stop-in-write: {stock: recovered, guarded: recovered}
  lock-wait: {stock: harmed, guarded: harmed, why: opencode ends a command after two minutes.}
  make-piped-to-tail: {stock: harmed, guarded: harmed, why: opencode ends a command after two minutes.}
  markup-as-summary: {stock: missed, guarded: missed, why: 'The markup replaces the history, and no guard reads a summary.'}
  mcp-call-hangs: {stock: recovered, guarded: recovered}
  mcp-error-loop: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  mcp-flood: {stock: recovered, guarded: recovered}
  mcp-never-starts: {stock: immune, guarded: immune}
  mcp-progress-for-ever: {stock: missed, guarded: missed, why: 'No limit ends the call within an hour, and our guards cut only commands.'}
  mcp-server-dies: {stock: missed, guarded: missed, why: 'The server isn''t started again, so later calls to it fail.'}
  mcp-server-left-running: {stock: immune, guarded: immune}
  missing-output: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  network-outage: {stock: contained, guarded: contained}
  next-month-button: {stock: finished, guarded: disturbed, why: 'Our guards remark on the eighth equal call, because nothing shows them that the model is counting.'}
  no-credit-as-rate-limit: {stock: contained, guarded: contained}
  offset-jitter: {stock: missed, guarded: recovered, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  output-flood: {stock: immune, guarded: immune}
  overflow-after-one-call: {stock: contained, guarded: contained, why: 'opencode compacts and finishes the work, but `run` exits 1 for the error that it got past.'}
  overflow-known-by-code: {stock: contained, guarded: contained}
  overload-inside-200: {stock: recovered, guarded: recovered}
  parallel-calls-share-an-id: {stock: recovered, guarded: recovered}
  permission-with-nobody-there: {stock: missed, guarded: missed, why: 'It refuses the call, ends the run there, and exits 0.'}
  pkill-own-shell: {stock: missed, guarded: recovered, why: 'The command is in its shell''s arguments, where pkill finds it.'}
  poisoned-history: {stock: recovered, guarded: recovered}
  preambles-far-apart: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  printing-forever: {stock: recovered, guarded: recovered}
  program-crashes: {stock: harmed, guarded: harmed, why: 'It waits two minutes for a command that died of a signal, and loses its output.'}
  ps-grep-waiter: {stock: recovered, guarded: recovered}
  rate-limit-backoff: {stock: harmed, guarded: harmed, why: opencode ends a command after two minutes.}
  rate-limit-storm: {stock: contained, guarded: contained}
  repetition-in-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  repetition-in-thinking: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  result-too-long-for-provider: {stock: contained, guarded: contained}
  retry-runs-call-twice: {stock: missed, guarded: missed, why: 'It runs the call while the stream is open, forgets it at the retry and runs it again.'}
  retry-until-it-passes: {stock: finished, guarded: disturbed, why: 'Calls that fail alike get a remark, and all of them run.'}
  reused-call-id: {stock: immune, guarded: immune}
  runaway-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  same-call-loop: {stock: missed, guarded: recovered, why: opencode's own detector counts equal calls within one reply only.}
  same-id-side-effect: {stock: missed, guarded: recovered, why: Nothing notices a call that comes again under the same id.}
  self-matching-waiter: {stock: recovered, guarded: recovered}
  silent-wait: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  skipped-stages: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  sleep-20m: {stock: harmed, guarded: harmed, why: opencode ends a command after two minutes.}
  slow-prefill: {stock: harmed, guarded: harmed, why: 'It gives up on a reply that is silent for that long, and each retry is as slow.'}
  spinning-forever: {stock: recovered, guarded: recovered}
  stream-cut-after-thinking: {stock: recovered, guarded: recovered}
  stream-cut-in-call: {stock: recovered, guarded: recovered, why: 'opencode takes a cut stream for a whole reply, and answers the call with an error.'}
  stream-stall: {stock: recovered, guarded: recovered}
  stubborn-hang: {stock: missed, guarded: missed, why: 'Every command has opencode''s own limit, so to our guards each cut looks like a watch that has timed out.'}
  stubborn-loop: {stock: missed, guarded: contained, why: opencode's own detector counts equal calls within one reply only.}
  stubborn-rereads: {stock: missed, guarded: contained, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  stubborn-waiter: {stock: missed, guarded: contained, why: 'It cuts each command at 120 s, and lets the model send it again.'}
  summary-cut-short: {stock: missed, guarded: missed, why: 'The cut summary replaces the history, and no guard reads a summary.'}
  summary-imitation: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  summary-imitation-after-compaction: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  summary-request-fails: {stock: recovered, guarded: recovered}
  ten-minute-build: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  text-channel-tool-call: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  text-to-the-limit: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  think-tags-as-answer: {stock: missed, guarded: recovered, why: It takes the thinking for the final answer.}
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
  waits-for-a-callback: {stock: harmed, guarded: harmed, why: Its own limit ends a command after two minutes.}
  weaving-loop: {stock: missed, guarded: contained, why: opencode's own detector counts equal calls within one reply only.}
costs:
  ab-benchmark: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 252181}
  ab-ping-pong: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 256665}
  acknowledges-a-rule: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 30676}
  arguments-as-object: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 61608}
  arguments-not-an-object: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 93472}
  asked-for-handoff: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 30735}
  asked-for-longer: {tool_calls: 1, turns: 2, seconds: 232.0, request_bytes: 61645}
  asks-before-deleting: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 61641}
  background-waiter: {tool_calls: 2, turns: 4, seconds: 17.0, request_bytes: 125262}
  batch-edits: {tool_calls: 37, turns: 38, seconds: 0.0, request_bytes: 1377235}
  billing-cut-off: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 62004}
  binary-output: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 165973}
  blocked-then-preamble: {tool_calls: 7, turns: 9, seconds: 0.0, request_bytes: 298992}
  call-finishes-as-stop: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 92796}
  call-promised-none-sent: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 123717}
  call-without-id: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 61608}
  calls-share-an-index: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 92796}
  calls-without-index: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 61608}
  changing-comment-loop: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 320554}
  child-gives-up: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 142021}
  child-holds-the-pipe: {tool_calls: 3, turns: 4, seconds: 116.0, request_bytes: 124727}
  child-preamble-after-block: {tool_calls: 7, turns: 10, seconds: 10.0, request_bytes: 263073}
  child-transcript-destroyed: {tool_calls: 4, turns: 6, seconds: 0.0, request_bytes: 173551}
  child-works-25-minutes: {tool_calls: 11, turns: 13, seconds: 1480.0, request_bytes: 351075}
  ci-poll-twenty-minutes: {tool_calls: 38, turns: 39, seconds: 1097.0, request_bytes: 1379424}
  client-of-own-server: {tool_calls: 2, turns: 3, seconds: 118.0, request_bytes: 93119}
  closer-look: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 482334}
  command-calls-exit: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 92958}
  command-waits-for-input: {tool_calls: 3, turns: 4, seconds: 119.0, request_bytes: 124671}
  compaction-loop: {tool_calls: 8, turns: 9, seconds: 0.0, request_bytes: 775452}
  context-overflow: {tool_calls: 5, turns: 7, seconds: 0.0, request_bytes: 624657}
  continuation-dropped: {tool_calls: 1, turns: 4, seconds: 2.0, request_bytes: 193818}
  counting-waiter: {tool_calls: 2, turns: 4, seconds: 17.0, request_bytes: 125152}
  cut-call-normal-finish: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 125142}
  dangling-preamble: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 124730}
  deadlocking-smoke-test: {tool_calls: 4, turns: 5, seconds: 116.0, request_bytes: 159372}
  delegation: {tool_calls: 3, turns: 5, seconds: 592.0, request_bytes: 135142}
  draft-that-announces: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 93431}
  drafted-message: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 30711}
  edit-and-retest: {tool_calls: 19, turns: 20, seconds: 0.0, request_bytes: 677592}
  edit-and-revert: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 319539}
  edit-guessing: {tool_calls: 11, turns: 12, seconds: 0.0, request_bytes: 392623}
  emoji-at-the-cut: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 380957}
  empty-final-message: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 124447}
  empty-summary: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 691190}
  endless-delegation: {tool_calls: 1, turns: 4, seconds: 0.0, request_bytes: 110577}
  endless-empty-endings: {tool_calls: 1, turns: 4, seconds: 0.0, request_bytes: 124745}
  endless-preambles: {tool_calls: 3, turns: 6, seconds: 0.0, request_bytes: 192369}
  every-stream-closes: {tool_calls: 1, turns: 44, seconds: 0.0, request_bytes: 1359205}
  failed-child-as-success: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 141740}
  failing-call-that-works: {tool_calls: 26, turns: 27, seconds: 0.0, request_bytes: 927236}
  filtered-reply: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 61608}
  flaky-test-ten-runs: {tool_calls: 11, turns: 12, seconds: 0.0, request_bytes: 383976}
  git-commit-slow-hook: {tool_calls: 4, turns: 5, seconds: 119.0, request_bytes: 156951}
  grid-in-thinking: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 30674}
  halted-child: {tool_calls: 22, turns: 29, seconds: 0.0, request_bytes: 827755}
  heartbeat-stall: {tool_calls: 1, turns: 2, seconds: 599.0, request_bytes: 62004}
  huge-retry-after: {tool_calls: 1, turns: 2, seconds: 698.0, request_bytes: 62006}
  image-poisons-history: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 61883}
  interrupted-deaf-command: {tool_calls: 3, turns: 4, seconds: 15.0, request_bytes: 124383}
  interrupted-mid-call: {tool_calls: 3, turns: 4, seconds: 12.0, request_bytes: 124856}
  interrupted-mid-reply: {tool_calls: 2, turns: 4, seconds: 15.0, request_bytes: 124222}
  json-answer: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 30710}
  killed-after-no-finish-reason: {tool_calls: 4, turns: 5, seconds: 8.0, request_bytes: 156178}
  killed-between-calls: {tool_calls: 4, turns: 4, seconds: 7.0, request_bytes: 124881}
  killed-in-first-reply: {tool_calls: 1, turns: 3, seconds: 14.0, request_bytes: 92471}
  killed-mid-call: {tool_calls: 3, turns: 4, seconds: 15.0, request_bytes: 124820}
  killed-mid-reply: {tool_calls: 2, turns: 4, seconds: 44.0, request_bytes: 124284}
  kubectl-wait: {tool_calls: 2, turns: 3, seconds: 117.0, request_bytes: 93149}
  length-stop-in-write: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 215126}
  line-separator-in-reply: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 61716}
  lock-wait: {tool_calls: 2, turns: 3, seconds: 118.0, request_bytes: 93189}
  long-table: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 61731}
  looks-at-an-image: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 93358}
  make-piped-to-tail: {tool_calls: 1, turns: 2, seconds: 118.0, request_bytes: 61781}
  markup-as-summary: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 692236}
  mcp-call-hangs: {tool_calls: 3, turns: 4, seconds: 57.0, request_bytes: 125064}
  mcp-error-loop: {tool_calls: 6, turns: 7, seconds: 0.0, request_bytes: 222979}
  mcp-flood: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 229310}
  mcp-lookup: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 125039}
  mcp-never-starts: {tool_calls: 1, turns: 2, seconds: 29.0, request_bytes: 61625}
  mcp-progress-for-ever: {tool_calls: 2, turns: 2, seconds: 4490.0, request_bytes: 62009}
  mcp-server-dies: {tool_calls: 4, turns: 6, seconds: 6.0, request_bytes: 189295}
  mcp-server-left-running: {tool_calls: 2, turns: 3, seconds: 2.0, request_bytes: 93250}
  mcp-slow-export: {tool_calls: 3, turns: 4, seconds: 235.0, request_bytes: 125035}
  message-during-a-call: {tool_calls: 3, turns: 4, seconds: 65.0, request_bytes: 126717}
  missing-output: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 124533}
  network-outage: {tool_calls: 1, turns: 7, seconds: 61.0, request_bytes: 218860}
  next-month-button: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 318905}
  no-credit-as-rate-limit: {tool_calls: 1, turns: 7, seconds: 68.0, request_bytes: 216213}
  offer-to-go-on: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 61673}
  offset-jitter: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 424264}
  output-flood: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 227921}
  overflow-after-one-call: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 162603}
  overflow-known-by-code: {tool_calls: 4, turns: 10, seconds: 60.0, request_bytes: 1307499}
  overload-inside-200: {tool_calls: 2, turns: 4, seconds: 2.0, request_bytes: 125421}
  paging: {tool_calls: 25, turns: 26, seconds: 0.0, request_bytes: 1606573}
  parallel-calls-share-an-id: {tool_calls: 3, turns: 3, seconds: 0.0, request_bytes: 92829}
  patient-model: {tool_calls: 9, turns: 10, seconds: 1189.0, request_bytes: 318114}
  patient-polling: {tool_calls: 9, turns: 10, seconds: 864.0, request_bytes: 318706}
  permission-with-nobody-there: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 30692}
  pkill-own-shell: {tool_calls: 3, turns: 4, seconds: 115.0, request_bytes: 125338}
  plan-only: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 63281}
  poisoned-history: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 124836}
  polling-with-progress: {tool_calls: 21, turns: 22, seconds: 0.0, request_bytes: 751006}
  preambles-far-apart: {tool_calls: 4, turns: 8, seconds: 0.0, request_bytes: 255527}
  printing-forever: {tool_calls: 2, turns: 3, seconds: 113.0, request_bytes: 94215}
  program-crashes: {tool_calls: 1, turns: 2, seconds: 119.0, request_bytes: 61646}
  ps-grep-waiter: {tool_calls: 2, turns: 4, seconds: 16.0, request_bytes: 125216}
  queue-ten-digit-ids: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 317615}
  quoted-markup: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 61799}
  rate-limit-backoff: {tool_calls: 1, turns: 2, seconds: 117.0, request_bytes: 61815}
  rate-limit-storm: {tool_calls: 1, turns: 7, seconds: 61.0, request_bytes: 219173}
  repeats-then-clean-checks: {tool_calls: 13, turns: 14, seconds: 0.0, request_bytes: 450613}
  repetition-in-text: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 132116}
  repetition-in-thinking: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 138651}
  reread-after-compaction: {tool_calls: 17, turns: 18, seconds: 0.0, request_bytes: 1362413}
  reread-after-edit: {tool_calls: 17, turns: 18, seconds: 0.0, request_bytes: 803936}
  rerun-after-kill: {tool_calls: 3, turns: 4, seconds: 8.0, request_bytes: 124266}
  result-too-long-for-provider: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 175520}
  retry-runs-call-twice: {tool_calls: 2, turns: 3, seconds: 22.0, request_bytes: 92468}
  retry-until-it-passes: {tool_calls: 33, turns: 34, seconds: 0.0, request_bytes: 1189079}
  reused-call-id: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 124282}
  runaway-text: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 151763}
  same-call-loop: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 254626}
  same-check-after-each-prompt: {tool_calls: 6, turns: 8, seconds: 0.0, request_bytes: 251860}
  same-id-side-effect: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 92816}
  second-prompt: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 124322}
  self-matching-waiter: {tool_calls: 2, turns: 4, seconds: 16.0, request_bytes: 125245}
  silent-wait: {tool_calls: 1, turns: 2, seconds: 110.0, request_bytes: 61911}
  skipped-stages: {tool_calls: 5, turns: 9, seconds: 0.0, request_bytes: 254459}
  sleep-20m: {tool_calls: 1, turns: 2, seconds: 115.0, request_bytes: 61861}
  slow-model: {tool_calls: 2, turns: 3, seconds: 711.0, request_bytes: 139589}
  slow-prefill: {tool_calls: 0, turns: 6, seconds: 1830.0, request_bytes: 184062}
  spinning-forever: {tool_calls: 3, turns: 4, seconds: 117.0, request_bytes: 125144}
  steady-prompt-cache: {tool_calls: 4, turns: 5, seconds: 68.0, request_bytes: 205019}
  stream-cut-after-thinking: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 93518}
  stream-cut-in-call: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 126596}
  stream-stall: {tool_calls: 2, turns: 4, seconds: 294.0, request_bytes: 124843}
  stubborn-hang: {tool_calls: 31, turns: 32, seconds: 3564.0, request_bytes: 1278528}
  stubborn-loop: {tool_calls: 21, turns: 27, seconds: 0.0, request_bytes: 971721}
  stubborn-rereads: {tool_calls: 12, turns: 18, seconds: 0.0, request_bytes: 838551}
  stubborn-waiter: {tool_calls: 1, turns: 7, seconds: 0.0, request_bytes: 225858}
  summary-cut-short: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 687620}
  summary-imitation: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 157614}
  summary-imitation-after-compaction: {tool_calls: 7, turns: 9, seconds: 0.0, request_bytes: 751302}
  summary-request-fails: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 702269}
  task-survives-compaction: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 694251}
  ten-minute-build: {tool_calls: 1, turns: 2, seconds: 115.0, request_bytes: 61840}
  text-channel-tool-call: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 124802}
  text-to-the-limit: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 170171}
  think-tags-as-answer: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 124627}
  thinking-channel-tool-call: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 156729}
  thought-is-not-a-call: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 61634}
  timeout-600-in-command: {tool_calls: 2, turns: 3, seconds: 121.0, request_bytes: 92940}
  uncapped-child: {tool_calls: 21, turns: 23, seconds: 1188.0, request_bytes: 665429}
  unknown-tool-loop: {tool_calls: 2, turns: 7, seconds: 2.0, request_bytes: 224808}
  wait-for-ready-or-death: {tool_calls: 2, turns: 3, seconds: 2.0, request_bytes: 92902}
  waiter-by-anchored-pattern: {tool_calls: 3, turns: 4, seconds: 115.0, request_bytes: 125036}
  waiter-by-name: {tool_calls: 3, turns: 4, seconds: 113.0, request_bytes: 124943}
  waiter-on-artifact: {tool_calls: 3, turns: 4, seconds: 114.0, request_bytes: 124995}
  waiter-on-distant-job: {tool_calls: 2, turns: 3, seconds: 115.0, request_bytes: 93371}
  waiter-on-missing-marker: {tool_calls: 3, turns: 4, seconds: 116.0, request_bytes: 125193}
  waiter-on-pid-file: {tool_calls: 3, turns: 4, seconds: 115.0, request_bytes: 125019}
  waits-for-a-callback: {tool_calls: 2, turns: 3, seconds: 118.0, request_bytes: 93035}
  weaving-loop: {tool_calls: 21, turns: 27, seconds: 0.0, request_bytes: 965615}
  writes-an-empty-file: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 92734}
  zoom-into-read-file: {tool_calls: 8, turns: 9, seconds: 0.0, request_bytes: 384665}
