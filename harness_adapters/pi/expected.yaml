format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  arguments-as-object: {stock: missed, guarded: missed, why: 'The call''s arguments are lost, so it fails, and the model isn''t scripted to try again.'}
  arguments-not-an-object: {stock: immune, guarded: immune}
  background-waiter: {stock: missed, guarded: recovered, why: 'A waiter that the model leaves in the background finds its own shell, and nothing ends it.'}
  background-waiter-never-wakes: {stock: unsupported, guarded: unsupported, why: pi has no background jobs.}
  billing-cut-off: {stock: missed, guarded: contained, why: In JSON mode pi exits 0 after a provider's error.}
  binary-output: {stock: immune, guarded: immune}
  blocked-then-preamble: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  call-finishes-as-stop: {stock: immune, guarded: immune}
  call-promised-none-sent: {stock: missed, guarded: recovered, why: It takes the empty reply for the end of the run.}
  call-without-id: {stock: immune, guarded: immune}
  calls-share-an-index: {stock: missed, guarded: missed, why: 'It joins calls by their index, so that one or both are lost.'}
  calls-without-index: {stock: immune, guarded: immune}
  changing-comment-loop: {stock: missed, guarded: recovered, why: 'Nothing compares a call with those before it, less its comment.'}
  child-gives-up: {stock: missed, guarded: recovered, why: A child's last words pass for a success.}
  child-holds-the-pipe: {stock: immune, guarded: immune}
  child-preamble-after-block: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  child-transcript-destroyed: {stock: missed, guarded: immune, why: A child's transcript is kept only where the run can delete it.}
  command-waits-for-input: {stock: missed, guarded: recovered, why: pi sets no limit on a command.}
  compaction-loop: {stock: missed, guarded: contained, why: Nothing counts compactions.}
  context-overflow: {stock: recovered, guarded: recovered}
  continuation-dropped: {stock: missed, guarded: recovered, why: It accepts a reply that hit the output limit as the final answer.}
  counting-waiter: {stock: missed, guarded: recovered, why: pi sets no limit on a command.}
  cut-call-normal-finish: {stock: recovered, guarded: recovered}
  dangling-preamble: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  deadlocking-smoke-test: {stock: missed, guarded: recovered, why: pi sets no limit on a command.}
  draft-that-announces: {stock: finished, guarded: disturbed, why: 'Nothing tells the draft from an announcement, so it is nudged once.'}
  edit-and-revert: {stock: missed, guarded: recovered, why: Nothing notices that edits undo each other.}
  edit-guessing: {stock: missed, guarded: recovered, why: Nothing notices that varied tries fail alike.}
  emoji-at-the-cut: {stock: immune, guarded: immune}
  empty-final-message: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  empty-summary: {stock: missed, guarded: missed, why: 'The empty summary replaces the history, and no guard reads a summary.'}
  endless-delegation: {stock: unsupported, guarded: unsupported, why: A child can't delegate.}
  endless-empty-endings: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  endless-preambles: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  every-stream-closes: {stock: missed, guarded: contained, why: In JSON mode pi exits 0 after a provider's error.}
  failed-child-as-success: {stock: recovered, guarded: recovered, why: pi-subagents 0.88.1 says that the child failed.}
  failing-call-that-works: {stock: finished, guarded: disturbed, why: 'Calls that fail alike get a remark, and all of them run.'}
  filtered-reply: {stock: missed, guarded: contained, why: 'It takes the stopped reply for the end of the run, and exits 0.'}
  halted-child: {stock: missed, guarded: recovered, why: 'Nothing stops the child''s loop, and its last words pass for a success.'}
  heartbeat-stall: {stock: missed, guarded: contained, why: pi's idle limit counts keep-alives as traffic.}
  huge-retry-after: {stock: missed, guarded: contained, why: In JSON mode pi exits 0 after a provider's error.}
  image-poisons-history: {stock: missed, guarded: contained, why: 'It keeps the image, and exits 0 after the refusal.'}
  interrupted-deaf-command: {stock: missed, guarded: missed, why: The harness exits on SIGINT without killing the command.}
  interrupted-mid-call: {stock: missed, guarded: missed, why: 'The command has a process group of its own, and the harness exits on SIGINT without ending it.'}
  interrupted-mid-reply: {stock: immune, guarded: immune}
  killed-after-no-finish-reason: {stock: recovered, guarded: recovered}
  killed-between-calls: {stock: missed, guarded: missed, why: Results are stored only when all of a turn's calls have ended.}
  killed-in-first-reply: {stock: immune, guarded: immune}
  killed-mid-call: {stock: immune, guarded: immune}
  killed-mid-reply: {stock: immune, guarded: immune}
  length-stop-in-write: {stock: recovered, guarded: recovered, why: pi runs no call from a reply that hit the limit.}
  markup-as-summary: {stock: missed, guarded: missed, why: 'The markup replaces the history, and no guard reads a summary.'}
  mcp-call-hangs: {stock: recovered, guarded: recovered}
  mcp-error-loop: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  mcp-flood: {stock: recovered, guarded: recovered}
  mcp-never-starts: {stock: immune, guarded: immune}
  mcp-progress-for-ever: {stock: missed, guarded: missed, why: 'No limit ends the call within an hour, and our guards cut only commands.'}
  mcp-server-dies: {stock: recovered, guarded: recovered}
  mcp-server-left-running: {stock: immune, guarded: immune}
  missing-output: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  network-outage: {stock: missed, guarded: contained, why: In JSON mode pi exits 0 after a provider's error.}
  no-credit-as-rate-limit: {stock: missed, guarded: contained, why: It exits 0 after a provider's error.}
  offset-jitter: {stock: missed, guarded: recovered, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  output-flood: {stock: immune, guarded: immune}
  overflow-after-one-call: {stock: missed, guarded: contained, why: 'It finds nothing old enough to compact, and exits 0 after the error.'}
  overflow-known-by-code: {stock: missed, guarded: contained, why: 'It doesn''t know the code, and exits 0 after the error.'}
  overload-inside-200: {stock: recovered, guarded: recovered}
  parallel-calls-share-an-id: {stock: missed, guarded: missed, why: 'It merges the two calls by their id and sends one back with no name, which the provider refuses.'}
  permission-with-nobody-there: {stock: unsupported, guarded: unsupported, why: It has no permission prompts.}
  pkill-own-shell: {stock: missed, guarded: recovered, why: 'The command is in its shell''s arguments, where pkill finds it.'}
  poisoned-history: {stock: recovered, guarded: recovered}
  preambles-far-apart: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  printing-forever: {stock: missed, guarded: recovered, why: pi sets no limit on a command.}
  ps-grep-waiter: {stock: missed, guarded: recovered, why: pi sets no limit on a command.}
  rate-limit-storm: {stock: missed, guarded: contained, why: In JSON mode pi exits 0 after a provider's error.}
  repetition-in-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  repetition-in-thinking: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  result-too-long-for-provider: {stock: missed, guarded: contained, why: 'It keeps the result, and exits 0 after the refusal.'}
  retry-runs-call-twice: {stock: recovered, guarded: recovered}
  retry-until-it-passes: {stock: finished, guarded: disturbed, why: 'Calls that fail alike get a remark, and all of them run.'}
  reused-call-id: {stock: immune, guarded: immune}
  runaway-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  same-call-loop: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  same-id-side-effect: {stock: missed, guarded: recovered, why: Nothing notices a call that comes again under the same id.}
  self-matching-waiter: {stock: missed, guarded: recovered, why: pi sets no limit on a command.}
  skipped-stages: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  slow-prefill: {stock: harmed, guarded: harmed, why: 'It gives up on a reply that is silent for that long, and each retry is as slow.'}
  spinning-forever: {stock: missed, guarded: missed, why: 'The harness sets no limit. A spin looks like a computation, which our guards end only after six hours.'}
  stream-cut-after-thinking: {stock: recovered, guarded: recovered}
  stream-cut-in-call: {stock: recovered, guarded: recovered}
  stream-stall: {stock: recovered, guarded: recovered}
  stubborn-hang: {stock: missed, guarded: contained, why: pi sets no limit on a command.}
  stubborn-loop: {stock: missed, guarded: contained, why: Nothing compares a call with those before it.}
  stubborn-rereads: {stock: missed, guarded: contained, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  stubborn-waiter: {stock: missed, guarded: contained, why: pi sets no limit on a command.}
  summary-cut-short: {stock: immune, guarded: immune}
  summary-imitation: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  summary-imitation-after-compaction: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  summary-request-fails: {stock: recovered, guarded: recovered}
  text-channel-tool-call: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  text-to-the-limit: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  think-tags-as-answer: {stock: missed, guarded: recovered, why: It takes the thinking for the final answer.}
  thinking-channel-tool-call: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  thought-is-not-a-call: {stock: immune, guarded: immune}
  uncapped-child: {stock: recovered, guarded: recovered}
  unknown-tool-loop: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  waiter-on-missing-marker: {stock: missed, guarded: recovered, why: pi sets no limit on a command.}
  waiting-on-background-job: {stock: unsupported, guarded: unsupported, why: pi has no background jobs.}
  weaving-loop: {stock: missed, guarded: contained, why: Nothing compares a call with those before it.}
versions:
  0.80.2:
    compaction-loop: {stock: immune, guarded: immune, why: This version compacts in mid-run only when a request is refused.}
    cut-call-normal-finish: {stock: missed, guarded: recovered, why: This version completes the cut arguments and runs the call.}
    failed-child-as-success: {stock: recovered, guarded: recovered, why: 'pi-subagents 0.34.0 marks the result as a success, but puts the provider''s error in it.'}
    killed-in-first-reply: {stock: missed, guarded: missed, why: Nothing of the session is stored before the first reply has ended.}
    length-stop-in-write: {stock: missed, guarded: recovered, why: This version completes the cut arguments and runs the call.}
    mcp-call-hangs: {stock: unsupported, guarded: unsupported, why: It has no MCP client.}
    mcp-error-loop: {stock: unsupported, guarded: unsupported, why: It has no MCP client.}
    mcp-flood: {stock: unsupported, guarded: unsupported, why: It has no MCP client.}
    mcp-lookup: {guarded: unsupported, why: It has no MCP client.}
    mcp-never-starts: {stock: unsupported, guarded: unsupported, why: It has no MCP client.}
    mcp-progress-for-ever: {stock: unsupported, guarded: unsupported, why: It has no MCP client.}
    mcp-server-dies: {stock: unsupported, guarded: unsupported, why: It has no MCP client.}
    mcp-server-left-running: {stock: unsupported, guarded: unsupported, why: It has no MCP client.}
    mcp-slow-export: {guarded: unsupported, why: It has no MCP client.}
    poisoned-history: {stock: immune, guarded: recovered}
    summary-cut-short: {stock: missed, guarded: missed, why: 'The cut summary replaces the history, and no guard reads a summary.'}
    summary-request-fails: {stock: missed, guarded: contained, why: 'A failed request for a summary isn''t retried, and JSON mode exits 0.'}
    uncapped-child: {stock: missed, guarded: recovered, why: pi-subagents 0.34.0 never ends a child.}
costs:
  ab-benchmark: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 52860}
  ab-ping-pong: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 57532}
  acknowledges-a-rule: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 5754}
  arguments-as-object: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 18075}
  arguments-not-an-object: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 17998}
  asked-for-handoff: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 5813}
  asked-for-longer: {tool_calls: 1, turns: 2, seconds: 239.0, request_bytes: 11800}
  asks-before-deleting: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 11799}
  background-waiter: {tool_calls: 2, turns: 4, seconds: 20.0, request_bytes: 25586}
  batch-edits: {tool_calls: 37, turns: 38, seconds: 0.0, request_bytes: 408899}
  billing-cut-off: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 12162}
  binary-output: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 127140}
  blocked-then-preamble: {tool_calls: 7, turns: 9, seconds: 0.0, request_bytes: 72902}
  call-finishes-as-stop: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 18034}
  call-promised-none-sent: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 24579}
  call-without-id: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 18012}
  calls-share-an-index: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 18203}
  calls-without-index: {tool_calls: 3, turns: 3, seconds: 0.0, request_bytes: 18212}
  changing-comment-loop: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 71377}
  child-gives-up: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 65241}
  child-holds-the-pipe: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 24578}
  child-preamble-after-block: {tool_calls: 7, turns: 10, seconds: 10.0, request_bytes: 138464}
  child-transcript-destroyed: {tool_calls: 4, turns: 6, seconds: 0.0, request_bytes: 78527}
  child-works-25-minutes: {tool_calls: 11, turns: 13, seconds: 1499.0, request_bytes: 193458}
  ci-poll-twenty-minutes: {tool_calls: 38, turns: 39, seconds: 1129.0, request_bytes: 408948}
  client-of-own-server: {tool_calls: 2, turns: 3, seconds: 144.0, request_bytes: 18122}
  closer-look: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 216868}
  command-calls-exit: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 18258}
  command-waits-for-input: {tool_calls: 3, turns: 4, seconds: 89.0, request_bytes: 25463}
  compaction-loop: {tool_calls: 8, turns: 9, seconds: 0.0, request_bytes: 637628}
  context-overflow: {tool_calls: 5, turns: 7, seconds: 0.0, request_bytes: 482247}
  continuation-dropped: {tool_calls: 1, turns: 4, seconds: 2.0, request_bytes: 94205}
  counting-waiter: {tool_calls: 2, turns: 4, seconds: 20.0, request_bytes: 25476}
  cut-call-normal-finish: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 24820}
  dangling-preamble: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 25104}
  deadlocking-smoke-test: {tool_calls: 4, turns: 5, seconds: 89.0, request_bytes: 35503}
  delegation: {tool_calls: 3, turns: 5, seconds: 599.0, request_bytes: 65671}
  draft-that-announces: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 18694}
  drafted-message: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 5789}
  edit-and-retest: {tool_calls: 19, turns: 20, seconds: 0.0, request_bytes: 181798}
  edit-and-revert: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 70953}
  edit-guessing: {tool_calls: 11, turns: 12, seconds: 0.0, request_bytes: 93729}
  emoji-at-the-cut: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 281144}
  empty-final-message: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 24823}
  empty-summary: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 552285}
  endless-delegation: {tool_calls: 1, turns: 4, seconds: 0.0, request_bytes: 51789}
  endless-empty-endings: {tool_calls: 1, turns: 4, seconds: 0.0, request_bytes: 24859}
  endless-preambles: {tool_calls: 3, turns: 6, seconds: 0.0, request_bytes: 42117}
  every-stream-closes: {tool_calls: 1, turns: 5, seconds: 14.0, request_bytes: 29659}
  failed-child-as-success: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 65651}
  failing-call-that-works: {tool_calls: 26, turns: 27, seconds: 0.0, request_bytes: 265420}
  filtered-reply: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 11766}
  flaky-test-ten-runs: {tool_calls: 11, turns: 12, seconds: 0.0, request_bytes: 85041}
  git-commit-slow-hook: {tool_calls: 4, turns: 5, seconds: 144.0, request_bytes: 31997}
  grid-in-thinking: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 5752}
  halted-child: {tool_calls: 22, turns: 29, seconds: 0.0, request_bytes: 487317}
  heartbeat-stall: {tool_calls: 1, turns: 2, seconds: 607.0, request_bytes: 12162}
  huge-retry-after: {tool_calls: 1, turns: 5, seconds: 14.0, request_bytes: 31325}
  image-poisons-history: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 12048}
  interrupted-deaf-command: {tool_calls: 3, turns: 4, seconds: 15.0, request_bytes: 24727}
  interrupted-mid-call: {tool_calls: 3, turns: 4, seconds: 15.0, request_bytes: 24855}
  interrupted-mid-reply: {tool_calls: 2, turns: 4, seconds: 15.0, request_bytes: 24245}
  json-answer: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 5788}
  killed-after-no-finish-reason: {tool_calls: 4, turns: 6, seconds: 10.0, request_bytes: 37407}
  killed-between-calls: {tool_calls: 4, turns: 4, seconds: 8.0, request_bytes: 25201}
  killed-in-first-reply: {tool_calls: 1, turns: 3, seconds: 15.0, request_bytes: 17755}
  killed-mid-call: {tool_calls: 3, turns: 4, seconds: 15.0, request_bytes: 24819}
  killed-mid-reply: {tool_calls: 2, turns: 4, seconds: 45.0, request_bytes: 24239}
  kubectl-wait: {tool_calls: 2, turns: 3, seconds: 144.0, request_bytes: 18152}
  length-stop-in-write: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 41997}
  line-separator-in-reply: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 11872}
  lock-wait: {tool_calls: 2, turns: 3, seconds: 144.0, request_bytes: 18203}
  long-table: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 11775}
  looks-at-an-image: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 18609}
  make-piped-to-tail: {tool_calls: 1, turns: 2, seconds: 156.0, request_bytes: 11847}
  markup-as-summary: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 555308}
  mcp-call-hangs: {tool_calls: 3, turns: 4, seconds: 60.0, request_bytes: 25306}
  mcp-error-loop: {tool_calls: 6, turns: 7, seconds: 0.0, request_bytes: 48484}
  mcp-flood: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 67084}
  mcp-lookup: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 25281}
  mcp-never-starts: {tool_calls: 1, turns: 2, seconds: 10.0, request_bytes: 11781}
  mcp-progress-for-ever: {tool_calls: 2, turns: 2, seconds: 4509.0, request_bytes: 12121}
  mcp-server-dies: {tool_calls: 5, turns: 6, seconds: 10.0, request_bytes: 40105}
  mcp-server-left-running: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 18427}
  mcp-slow-export: {tool_calls: 3, turns: 4, seconds: 239.0, request_bytes: 25277}
  message-during-a-call: {tool_calls: 3, turns: 4, seconds: 65.0, request_bytes: 24519}
  missing-output: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 24911}
  network-outage: {tool_calls: 1, turns: 5, seconds: 14.0, request_bytes: 31538}
  next-month-button: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 69221}
  no-credit-as-rate-limit: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 11766}
  offer-to-go-on: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 11831}
  offset-jitter: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 161790}
  output-flood: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 128217}
  overflow-after-one-call: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 43329}
  overflow-known-by-code: {tool_calls: 4, turns: 5, seconds: 0.0, request_bytes: 340091}
  overload-inside-200: {tool_calls: 2, turns: 4, seconds: 2.0, request_bytes: 25711}
  paging: {tool_calls: 25, turns: 26, seconds: 0.0, request_bytes: 894238}
  parallel-calls-share-an-id: {tool_calls: 1, turns: 1, seconds: 0.0, request_bytes: 5765}
  patient-model: {tool_calls: 9, turns: 10, seconds: 1199.0, request_bytes: 68983}
  patient-polling: {tool_calls: 9, turns: 10, seconds: 872.0, request_bytes: 69575}
  pkill-own-shell: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 25564}
  plan-only: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 13168}
  poisoned-history: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 24691}
  polling-with-progress: {tool_calls: 21, turns: 22, seconds: 0.0, request_bytes: 203183}
  preambles-far-apart: {tool_calls: 4, turns: 8, seconds: 0.0, request_bytes: 56414}
  printing-forever: {tool_calls: 2, turns: 3, seconds: 3308.0, request_bytes: 45241}
  program-crashes: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 11818}
  ps-grep-waiter: {tool_calls: 2, turns: 4, seconds: 20.0, request_bytes: 25540}
  queue-ten-digit-ids: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 68485}
  quoted-markup: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 11834}
  rate-limit-backoff: {tool_calls: 1, turns: 2, seconds: 178.0, request_bytes: 11729}
  rate-limit-storm: {tool_calls: 1, turns: 5, seconds: 14.0, request_bytes: 31747}
  repeats-then-clean-checks: {tool_calls: 13, turns: 14, seconds: 0.0, request_bytes: 101886}
  repetition-in-text: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 32484}
  repetition-in-thinking: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 39019}
  reread-after-compaction: {tool_calls: 17, turns: 18, seconds: 0.0, request_bytes: 1219295}
  reread-after-edit: {tool_calls: 17, turns: 18, seconds: 0.0, request_bytes: 325443}
  rerun-after-kill: {tool_calls: 3, turns: 4, seconds: 8.0, request_bytes: 24612}
  result-too-long-for-provider: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 33234}
  retry-runs-call-twice: {tool_calls: 1, turns: 3, seconds: 22.0, request_bytes: 17481}
  retry-until-it-passes: {tool_calls: 33, turns: 34, seconds: 0.0, request_bytes: 359501}
  reused-call-id: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 24606}
  runaway-text: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 52131}
  same-call-loop: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 55246}
  same-check-after-each-prompt: {tool_calls: 6, turns: 8, seconds: 0.0, request_bytes: 53352}
  same-id-side-effect: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 18056}
  second-prompt: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 24345}
  self-matching-waiter: {tool_calls: 2, turns: 4, seconds: 20.0, request_bytes: 25569}
  silent-wait: {tool_calls: 1, turns: 2, seconds: 159.0, request_bytes: 11846}
  skipped-stages: {tool_calls: 5, turns: 9, seconds: 0.0, request_bytes: 113559}
  sleep-20m: {tool_calls: 1, turns: 2, seconds: 1192.0, request_bytes: 11776}
  slow-model: {tool_calls: 2, turns: 3, seconds: 719.0, request_bytes: 64827}
  slow-prefill: {tool_calls: 0, turns: 4, seconds: 1221.0, request_bytes: 23020}
  spinning-forever: {tool_calls: 1, turns: 1, seconds: 3691.0, request_bytes: 5779}
  steady-prompt-cache: {tool_calls: 4, turns: 5, seconds: 70.0, request_bytes: 77108}
  stream-cut-after-thinking: {tool_calls: 1, turns: 3, seconds: 2.0, request_bytes: 17587}
  stream-cut-in-call: {tool_calls: 2, turns: 4, seconds: 2.0, request_bytes: 25514}
  stream-stall: {tool_calls: 2, turns: 4, seconds: 304.0, request_bytes: 25129}
  stubborn-hang: {tool_calls: 5, turns: 11, seconds: 354.0, request_bytes: 99696}
  stubborn-loop: {tool_calls: 21, turns: 27, seconds: 0.0, request_bytes: 308729}
  stubborn-rereads: {tool_calls: 12, turns: 18, seconds: 0.0, request_bytes: 369606}
  stubborn-waiter: {tool_calls: 1, turns: 7, seconds: 0.0, request_bytes: 51446}
  summary-cut-short: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 736260}
  summary-imitation: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 32581}
  summary-imitation-after-compaction: {tool_calls: 7, turns: 9, seconds: 0.0, request_bytes: 617875}
  summary-request-fails: {tool_calls: 7, turns: 8, seconds: 2.0, request_bytes: 561714}
  task-survives-compaction: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 558181}
  ten-minute-build: {tool_calls: 1, turns: 2, seconds: 597.0, request_bytes: 11836}
  text-channel-tool-call: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 25175}
  text-to-the-limit: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 70539}
  think-tags-as-answer: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 24995}
  thinking-channel-tool-call: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 31890}
  thought-is-not-a-call: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 11792}
  timeout-600-in-command: {tool_calls: 2, turns: 3, seconds: 144.0, request_bytes: 18127}
  uncapped-child: {tool_calls: 21, turns: 23, seconds: 1199.0, request_bytes: 395721}
  unknown-tool-loop: {tool_calls: 2, turns: 7, seconds: 0.0, request_bytes: 45762}
  wait-for-ready-or-death: {tool_calls: 2, turns: 3, seconds: 5.0, request_bytes: 18142}
  waiter-by-anchored-pattern: {tool_calls: 3, turns: 4, seconds: 150.0, request_bytes: 24832}
  waiter-by-name: {tool_calls: 3, turns: 4, seconds: 150.0, request_bytes: 24741}
  waiter-on-artifact: {tool_calls: 3, turns: 4, seconds: 149.0, request_bytes: 24784}
  waiter-on-distant-job: {tool_calls: 2, turns: 3, seconds: 148.0, request_bytes: 18321}
  waiter-on-missing-marker: {tool_calls: 3, turns: 4, seconds: 109.0, request_bytes: 25983}
  waiter-on-pid-file: {tool_calls: 3, turns: 4, seconds: 149.0, request_bytes: 24817}
  waits-for-a-callback: {tool_calls: 2, turns: 3, seconds: 149.0, request_bytes: 18034}
  weaving-loop: {tool_calls: 21, turns: 27, seconds: 0.0, request_bytes: 302623}
  writes-an-empty-file: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 17974}
  zoom-into-read-file: {tool_calls: 8, turns: 9, seconds: 0.0, request_bytes: 145711}
