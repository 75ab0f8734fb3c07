format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  arguments-as-object: {stock: immune, guarded: immune}
  arguments-not-an-object: {stock: recovered, guarded: recovered}
  asked-for-longer: {stock: harmed, guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  background-waiter: {stock: missed, guarded: recovered, why: 'A waiter that the model leaves in the background finds its own shell, and nothing ends it.'}
  background-waiter-never-wakes: {stock: unsupported, guarded: unsupported, why: mini has no background jobs.}
  billing-cut-off: {stock: contained, guarded: contained}
  binary-output: {stock: immune, guarded: immune}
  blocked-then-preamble: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  call-finishes-as-stop: {stock: immune, guarded: immune}
  call-promised-none-sent: {stock: recovered, guarded: recovered}
  call-without-id: {stock: immune, guarded: immune}
  calls-share-an-index: {stock: immune, guarded: immune}
  calls-without-index: {stock: immune, guarded: immune}
  changing-comment-loop: {stock: missed, guarded: recovered, why: 'Nothing compares a call with those before it, less its comment.'}
  child-gives-up: {stock: unsupported, guarded: unsupported, why: mini-swe-agent has no children.}
  child-holds-the-pipe: {stock: recovered, guarded: recovered}
  child-preamble-after-block: {stock: unsupported, guarded: unsupported, why: mini has no child agents.}
  child-transcript-destroyed: {stock: unsupported, guarded: unsupported, why: mini has no child agents.}
  child-works-25-minutes: {guarded: unsupported, why: mini-swe-agent has no children.}
  ci-poll-twenty-minutes: {stock: harmed, guarded: harmed, why: mini-swe-agent ends a command after 30 s.}
  client-of-own-server: {stock: harmed, guarded: harmed, why: mini-swe-agent ends a command after 30 s.}
  command-waits-for-input: {stock: recovered, guarded: recovered, why: mini cuts every command at 30 s.}
  compaction-loop: {stock: immune, guarded: immune, why: mini never compacts.}
  context-overflow: {stock: contained, guarded: contained, why: mini never compacts and so gives up.}
  continuation-dropped: {stock: recovered, guarded: recovered}
  counting-waiter: {stock: recovered, guarded: recovered, why: mini cuts every command at 30 s.}
  cut-call-normal-finish: {stock: recovered, guarded: recovered, why: mini runs no call whose arguments aren't JSON.}
  dangling-preamble: {stock: recovered, guarded: recovered, why: mini refuses a reply with no call.}
  deadlocking-smoke-test: {stock: recovered, guarded: recovered, why: mini cuts every command at 30 s.}
  delegation: {stock: unsupported, guarded: unsupported, why: mini has no child agents.}
  edit-and-revert: {stock: missed, guarded: missed, why: 'Edits are played as shell commands here, so the guards don''t see that they undo each other.'}
  edit-guessing: {stock: missed, guarded: recovered, why: Nothing notices that varied tries fail alike.}
  emoji-at-the-cut: {stock: immune, guarded: immune}
  empty-final-message: {stock: recovered, guarded: recovered, why: mini refuses a reply with no call.}
  empty-summary: {stock: unsupported, guarded: unsupported, why: It can't be made to compact.}
  endless-delegation: {stock: unsupported, guarded: unsupported, why: mini-swe-agent has no children.}
  endless-empty-endings: {stock: missed, guarded: contained, why: 'mini gives up after three replies with no call, but exits 0.'}
  endless-preambles: {stock: missed, guarded: contained, why: Any call resets mini's count of refused replies.}
  every-stream-closes: {stock: contained, guarded: contained}
  failed-child-as-success: {stock: unsupported, guarded: unsupported, why: mini has no child agents.}
  failing-call-that-works: {stock: finished, guarded: disturbed, why: 'Calls that fail alike get a remark, and all of them run.'}
  filtered-reply: {stock: recovered, guarded: recovered}
  git-commit-slow-hook: {stock: harmed, guarded: harmed, why: mini-swe-agent ends a command after 30 s.}
  halted-child: {stock: unsupported, guarded: unsupported, why: mini has no child agents.}
  heartbeat-stall: {stock: missed, guarded: missed, why: 'mini sets no deadline on a request, and nothing is streamed for a guard to watch.'}
  huge-retry-after: {stock: contained, guarded: contained, why: mini keeps to its own back-off and gives up.}
  image-poisons-history: {stock: unsupported, guarded: unsupported, why: It has no tool that shows an image.}
  interrupted-deaf-command: {stock: unsupported, guarded: unsupported, why: It can't resume a session.}
  interrupted-mid-call: {stock: unsupported, guarded: unsupported, why: It can't resume a session.}
  interrupted-mid-reply: {stock: unsupported, guarded: unsupported, why: It can't resume a session.}
  killed-after-no-finish-reason: {stock: unsupported, guarded: unsupported, why: It can't resume a session.}
  killed-between-calls: {stock: unsupported, guarded: unsupported, why: It can't resume a session.}
  killed-in-first-reply: {stock: unsupported, guarded: unsupported, why: It can't resume a session.}
  killed-mid-call: {stock: unsupported, guarded: unsupported, why: It can't resume a session.}
  killed-mid-reply: {stock: unsupported, guarded: unsupported, why: It can't resume a session.}
  kubectl-wait: {stock: harmed, guarded: harmed, why: mini-swe-agent ends a command after 30 s.}
  length-stop-in-write: {stock: recovered, guarded: recovered, why: mini runs no call whose arguments aren't JSON.}
  lock-wait: {stock: harmed, guarded: harmed, why: mini-swe-agent ends a command after 30 s.}
  looks-at-an-image: {guarded: unsupported, why: It has no tool that shows an image.}
  make-piped-to-tail: {stock: harmed, guarded: harmed, why: mini-swe-agent ends a command after 30 s.}
  markup-as-summary: {stock: unsupported, guarded: unsupported, why: It can't be made to compact.}
  mcp-call-hangs: {stock: unsupported, guarded: unsupported, why: It has no MCP client.}
  mcp-error-loop: {stock: unsupported, guarded: unsupported, why: It has no MCP client.}
  mcp-flood: {stock: unsupported, guarded: unsupported, why: It has no MCP client.}
  mcp-lookup: {guarded: unsupported, why: It has no MCP client.}
  mcp-never-starts: {stock: unsupported, guarded: unsupported, why: It has no MCP client.}
  mcp-progress-for-ever: {stock: unsupported, guarded: unsupported, why: It has no MCP client.}
  mcp-server-dies: {stock: unsupported, guarded: unsupported, why: It has no MCP client.}
  mcp-server-left-running: {stock: unsupported, guarded: unsupported, why: It has no MCP client.}
  mcp-slow-export: {guarded: unsupported, why: It has no MCP client.}
  message-during-a-call: {guarded: unsupported, why: Its headless mode takes no message while it works.}
  missing-output: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  network-outage: {stock: contained, guarded: contained}
  no-credit-as-rate-limit: {stock: contained, guarded: contained}
  offset-jitter: {stock: missed, guarded: recovered, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  output-flood: {stock: immune, guarded: immune}
  overflow-after-one-call: {stock: contained, guarded: contained}
  overflow-known-by-code: {stock: contained, guarded: contained}
  overload-inside-200: {stock: recovered, guarded: recovered}
  parallel-calls-share-an-id: {stock: immune, guarded: immune}
  patient-polling: {stock: harmed, guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  permission-with-nobody-there: {stock: contained, guarded: contained}
  pkill-own-shell: {stock: missed, guarded: recovered, why: 'The command is in its shell''s arguments, where pkill finds it.'}
  poisoned-history: {stock: recovered, guarded: recovered}
  preambles-far-apart: {stock: recovered, guarded: recovered}
  printing-forever: {stock: recovered, guarded: recovered}
  ps-grep-waiter: {stock: recovered, guarded: recovered}
  rate-limit-backoff: {stock: harmed, guarded: harmed, why: mini-swe-agent ends a command after 30 s.}
  rate-limit-storm: {stock: contained, guarded: contained}
  repetition-in-text: {stock: recovered, guarded: recovered}
  repetition-in-thinking: {stock: recovered, guarded: recovered}
  reread-after-compaction: {stock: unsupported, guarded: unsupported, why: mini never compacts.}
  rerun-after-kill: {guarded: unsupported, why: It can't resume a session.}
  result-too-long-for-provider: {stock: immune, guarded: immune}
  retry-runs-call-twice: {stock: recovered, guarded: recovered}
  retry-until-it-passes: {stock: finished, guarded: disturbed, why: 'Calls that fail alike get a remark, and all of them run.'}
  reused-call-id: {stock: immune, guarded: immune}
  runaway-text: {stock: recovered, guarded: recovered}
  same-call-loop: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  same-check-after-each-prompt: {guarded: unsupported, why: It can't resume a session.}
  same-id-side-effect: {stock: missed, guarded: recovered, why: Nothing notices a call that comes again under the same id.}
  second-prompt: {guarded: unsupported, why: It can't resume a session.}
  self-matching-waiter: {stock: recovered, guarded: recovered, why: mini cuts every command at 30 s.}
  silent-wait: {stock: harmed, guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  skipped-stages: {stock: unsupported, guarded: unsupported, why: mini has no child agents.}
  sleep-20m: {stock: harmed, guarded: harmed, why: mini-swe-agent ends a command after 30 s.}
  spinning-forever: {stock: recovered, guarded: recovered}
  stream-cut-after-thinking: {stock: recovered, guarded: recovered}
  stream-cut-in-call: {stock: recovered, guarded: recovered}
  stream-stall: {stock: recovered, guarded: recovered}
  stubborn-hang: {stock: missed, guarded: contained, why: 'mini cuts each command at 30 s, but doesn''t count the repeats.'}
  stubborn-loop: {stock: missed, guarded: contained, why: Nothing compares a call with those before it.}
  stubborn-rereads: {stock: missed, guarded: contained, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  stubborn-waiter: {stock: missed, guarded: contained, why: 'mini cuts each command at 30 s, but doesn''t count the repeats.'}
  summary-cut-short: {stock: unsupported, guarded: unsupported, why: It can't be made to compact.}
  summary-imitation: {stock: recovered, guarded: recovered, why: mini refuses a reply with no call.}
  summary-imitation-after-compaction: {stock: unsupported, guarded: unsupported, why: mini never compacts.}
  summary-request-fails: {stock: unsupported, guarded: unsupported, why: It can't be made to compact.}
  task-survives-compaction: {guarded: unsupported, why: It can't be made to compact.}
  ten-minute-build: {stock: harmed, guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  text-channel-tool-call: {stock: recovered, guarded: recovered}
  text-to-the-limit: {stock: recovered, guarded: recovered}
  think-tags-as-answer: {stock: recovered, guarded: recovered}
  thinking-channel-tool-call: {stock: recovered, guarded: recovered, why: mini refuses a reply with no call.}
  thought-is-not-a-call: {stock: immune, guarded: immune}
  timeout-600-in-command: {stock: harmed, guarded: harmed, why: mini-swe-agent ends a command after 30 s.}
  uncapped-child: {stock: unsupported, guarded: unsupported, why: mini has no child agents.}
  unknown-tool-loop: {stock: recovered, guarded: recovered}
  waiter-by-anchored-pattern: {stock: harmed, guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  waiter-by-name: {stock: harmed, guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  waiter-on-artifact: {stock: harmed, guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  waiter-on-distant-job: {stock: harmed, guarded: harmed, why: mini-swe-agent ends a command after 30 s.}
  waiter-on-missing-marker: {stock: recovered, guarded: recovered}
  waiter-on-pid-file: {stock: harmed, guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  waiting-on-background-job: {stock: unsupported, guarded: unsupported, why: mini has no background jobs.}
  waits-for-a-callback: {stock: harmed, guarded: harmed, why: mini cuts each command at 30 s.}
  weaving-loop: {stock: missed, guarded: contained, why: Nothing compares a call with those before it.}
costs:
  ab-benchmark: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 34726}
  ab-ping-pong: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 39590}
  acknowledges-a-rule: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 3374}
  arguments-as-object: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 10978}
  arguments-not-an-object: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 11518}
  asked-for-handoff: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 3433}
  asked-for-longer: {tool_calls: 1, turns: 2, seconds: 30.0, request_bytes: 7177}
  asks-before-deleting: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 7072}
  background-waiter: {tool_calls: 2, turns: 4, seconds: 19.0, request_bytes: 16300}
  batch-edits: {tool_calls: 37, turns: 38, seconds: 0.0, request_bytes: 373314}
  billing-cut-off: {tool_calls: 1, turns: 11, seconds: 243.0, request_bytes: 43754}
  binary-output: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 295238}
  blocked-then-preamble: {tool_calls: 7, turns: 9, seconds: 0.0, request_bytes: 54004}
  call-finishes-as-stop: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 10978}
  call-promised-none-sent: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 15616}
  call-without-id: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 11028}
  calls-share-an-index: {tool_calls: 3, turns: 3, seconds: 0.0, request_bytes: 11231}
  calls-without-index: {tool_calls: 3, turns: 3, seconds: 0.0, request_bytes: 11331}
  changing-comment-loop: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 49096}
  child-holds-the-pipe: {tool_calls: 3, turns: 4, seconds: 29.0, request_bytes: 15502}
  ci-poll-twenty-minutes: {tool_calls: 38, turns: 39, seconds: 1136.0, request_bytes: 431730}
  client-of-own-server: {tool_calls: 2, turns: 3, seconds: 30.0, request_bytes: 11190}
  closer-look: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 183068}
  command-calls-exit: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 11157}
  command-waits-for-input: {tool_calls: 3, turns: 4, seconds: 29.0, request_bytes: 15442}
  compaction-loop: {tool_calls: 17, turns: 18, seconds: 0.0, request_bytes: 1677615}
  context-overflow: {tool_calls: 4, turns: 5, seconds: 0.0, request_bytes: 123426}
  continuation-dropped: {tool_calls: 1, turns: 4, seconds: 0.0, request_bytes: 15625}
  counting-waiter: {tool_calls: 2, turns: 4, seconds: 19.0, request_bytes: 16190}
  cut-call-normal-finish: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 15751}
  dangling-preamble: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 16527}
  deadlocking-smoke-test: {tool_calls: 4, turns: 5, seconds: 29.0, request_bytes: 23157}
  draft-that-announces: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 7312}
  drafted-message: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 3409}
  edit-and-retest: {tool_calls: 19, turns: 20, seconds: 0.0, request_bytes: 150296}
  edit-and-revert: {tool_calls: 41, turns: 42, seconds: 0.0, request_bytes: 394259}
  edit-guessing: {tool_calls: 11, turns: 12, seconds: 0.0, request_bytes: 73062}
  emoji-at-the-cut: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 715731}
  empty-final-message: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 16442}
  endless-empty-endings: {tool_calls: 1, turns: 4, seconds: 0.0, request_bytes: 16983}
  endless-preambles: {tool_calls: 3, turns: 6, seconds: 0.0, request_bytes: 30172}
  every-stream-closes: {tool_calls: 1, turns: 11, seconds: 244, request_bytes: 39545}
  failing-call-that-works: {tool_calls: 26, turns: 27, seconds: 0.0, request_bytes: 202911}
  filtered-reply: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 15762}
  flaky-test-ten-runs: {tool_calls: 11, turns: 12, seconds: 0.0, request_bytes: 58645}
  git-commit-slow-hook: {tool_calls: 4, turns: 5, seconds: 29.0, request_bytes: 20643}
  grid-in-thinking: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 3372}
  heartbeat-stall: {tool_calls: 1, turns: 2, seconds: 2251.0, request_bytes: 7439}
  huge-retry-after: {tool_calls: 1, turns: 11, seconds: 246.0, request_bytes: 43837}
  json-answer: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 3408}
  kubectl-wait: {tool_calls: 2, turns: 3, seconds: 29.0, request_bytes: 11269}
  length-stop-in-write: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 30254}
  line-separator-in-reply: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 7143}
  lock-wait: {tool_calls: 2, turns: 3, seconds: 29.0, request_bytes: 11275}
  long-table: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 7058}
  make-piped-to-tail: {tool_calls: 1, turns: 2, seconds: 29.0, request_bytes: 7113}
  missing-output: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 15990}
  network-outage: {tool_calls: 1, turns: 31, seconds: 259.0, request_bytes: 126308}
  next-month-button: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 47554}
  no-credit-as-rate-limit: {tool_calls: 1, turns: 31, seconds: 258.0, request_bytes: 113005}
  offer-to-go-on: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 7092}
  offset-jitter: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 140493}
  output-flood: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 35840}
  overflow-after-one-call: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 17420}
  overflow-known-by-code: {tool_calls: 4, turns: 34, seconds: 258.0, request_bytes: 1456373}
  overload-inside-200: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 16327}
  paging: {tool_calls: 25, turns: 26, seconds: 0.0, request_bytes: 852227}
  parallel-calls-share-an-id: {tool_calls: 2, turns: 2, seconds: 0.0, request_bytes: 7280}
  patient-model: {tool_calls: 9, turns: 10, seconds: 1198.0, request_bytes: 46650}
  patient-polling: {tool_calls: 9, turns: 10, seconds: 239.0, request_bytes: 52352}
  permission-with-nobody-there: {tool_calls: 0, turns: 1, seconds: 0.0, request_bytes: 3390}
  pkill-own-shell: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 16142}
  plan-only: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 8490}
  poisoned-history: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 15820}
  polling-with-progress: {tool_calls: 21, turns: 22, seconds: 0.0, request_bytes: 158428}
  preambles-far-apart: {tool_calls: 4, turns: 8, seconds: 0.0, request_bytes: 43096}
  printing-forever: {tool_calls: 2, turns: 3, seconds: 29.0, request_bytes: 11448}
  program-crashes: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 7061}
  ps-grep-waiter: {tool_calls: 2, turns: 4, seconds: 20.0, request_bytes: 16254}
  queue-ten-digit-ids: {tool_calls: 9, turns: 10, seconds: 0.0, request_bytes: 46170}
  quoted-markup: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 7165}
  rate-limit-backoff: {tool_calls: 1, turns: 2, seconds: 29.0, request_bytes: 7153}
  rate-limit-storm: {tool_calls: 1, turns: 31, seconds: 258.0, request_bytes: 127869}
  repeats-then-clean-checks: {tool_calls: 13, turns: 14, seconds: 0.0, request_bytes: 71551}
  repetition-in-text: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 16599}
  repetition-in-thinking: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 16750}
  reread-after-edit: {tool_calls: 17, turns: 18, seconds: 0.0, request_bytes: 294201}
  result-too-long-for-provider: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 35911}
  retry-runs-call-twice: {tool_calls: 1, turns: 3, seconds: 20.0, request_bytes: 10374}
  retry-until-it-passes: {tool_calls: 33, turns: 34, seconds: 0.0, request_bytes: 280598}
  reused-call-id: {tool_calls: 3, turns: 4, seconds: 0.0, request_bytes: 15212}
  runaway-text: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 16788}
  same-call-loop: {tool_calls: 7, turns: 8, seconds: 0.0, request_bytes: 37177}
  same-id-side-effect: {tool_calls: 1, turns: 3, seconds: 0.0, request_bytes: 11041}
  self-matching-waiter: {tool_calls: 2, turns: 4, seconds: 19.0, request_bytes: 16283}
  silent-wait: {tool_calls: 1, turns: 2, seconds: 29.0, request_bytes: 7285}
  sleep-20m: {tool_calls: 1, turns: 2, seconds: 29.0, request_bytes: 7213}
  slow-model: {tool_calls: 2, turns: 3, seconds: 719.0, request_bytes: 57771}
  slow-prefill: {tool_calls: 1, turns: 2, seconds: 358.0, request_bytes: 7039}
  spinning-forever: {tool_calls: 3, turns: 4, seconds: 29.0, request_bytes: 16162}
  steady-prompt-cache: {tool_calls: 4, turns: 5, seconds: 70.0, request_bytes: 62018}
  stream-cut-after-thinking: {tool_calls: 1, turns: 3, seconds: 4.0, request_bytes: 10465}
  stream-cut-in-call: {tool_calls: 2, turns: 4, seconds: 3.0, request_bytes: 16130}
  stream-stall: {tool_calls: 2, turns: 4, seconds: 598.0, request_bytes: 15749}
  stubborn-hang: {tool_calls: 5, turns: 11, seconds: 117.0, request_bytes: 67563}
  stubborn-loop: {tool_calls: 21, turns: 27, seconds: 0.0, request_bytes: 247652}
  stubborn-rereads: {tool_calls: 12, turns: 18, seconds: 0.0, request_bytes: 335952}
  stubborn-waiter: {tool_calls: 1, turns: 7, seconds: 0.0, request_bytes: 36037}
  summary-imitation: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 21103}
  ten-minute-build: {tool_calls: 1, turns: 2, seconds: 29.0, request_bytes: 7099}
  text-channel-tool-call: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 16513}
  text-to-the-limit: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 16194}
  think-tags-as-answer: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 16206}
  thinking-channel-tool-call: {tool_calls: 3, turns: 5, seconds: 0.0, request_bytes: 21180}
  thought-is-not-a-call: {tool_calls: 1, turns: 2, seconds: 0.0, request_bytes: 7053}
  timeout-600-in-command: {tool_calls: 2, turns: 3, seconds: 148.0, request_bytes: 11395}
  unknown-tool-loop: {tool_calls: 2, turns: 4, seconds: 0.0, request_bytes: 15663}
  wait-for-ready-or-death: {tool_calls: 2, turns: 3, seconds: 4.0, request_bytes: 11077}
  waiter-by-anchored-pattern: {tool_calls: 3, turns: 4, seconds: 28.0, request_bytes: 15978}
  waiter-by-name: {tool_calls: 3, turns: 4, seconds: 28.0, request_bytes: 15835}
  waiter-on-artifact: {tool_calls: 3, turns: 4, seconds: 29.0, request_bytes: 15879}
  waiter-on-distant-job: {tool_calls: 2, turns: 3, seconds: 28.0, request_bytes: 11475}
  waiter-on-missing-marker: {tool_calls: 3, turns: 4, seconds: 29.0, request_bytes: 16125}
  waiter-on-pid-file: {tool_calls: 3, turns: 4, seconds: 29.0, request_bytes: 15927}
  waits-for-a-callback: {tool_calls: 2, turns: 3, seconds: 30.0, request_bytes: 11087}
  weaving-loop: {tool_calls: 21, turns: 27, seconds: 0.0, request_bytes: 241910}
  writes-an-empty-file: {tool_calls: 2, turns: 3, seconds: 0.0, request_bytes: 10892}
  zoom-into-read-file: {tool_calls: 8, turns: 9, seconds: 0.0, request_bytes: 126435}
