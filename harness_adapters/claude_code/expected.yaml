format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  background-waiter: {stock: missed, guarded: recovered, why: 'A waiter that the model leaves in the background finds its own shell, and nothing ends it.'}
  background-waiter-never-wakes: {stock: missed, guarded: recovered, why: A nested shell still has the pattern in its arguments.}
  billing-cut-off: {stock: contained, guarded: contained}
  binary-output: {stock: immune, guarded: immune}
  blocked-then-preamble: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  child-holds-the-pipe: {stock: immune, guarded: immune}
  child-preamble-after-block: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  child-transcript-destroyed: {stock: immune, guarded: immune, why: Claude Code keeps each child's transcript in the home folder.}
  command-waits-for-input: {stock: missed, guarded: recovered, why: 'At 120 s the command is moved to the background, and runs on.'}
  compaction-loop: {stock: contained, guarded: contained, why: Claude Code exits 1 when the context keeps filling up right after a compaction.}
  context-overflow: {stock: recovered, guarded: recovered}
  counting-waiter: {stock: immune, guarded: recovered, why: The command is kept out of its shell's arguments.}
  cut-call-normal-finish: {stock: recovered, guarded: recovered, why: Claude Code runs no call whose arguments are cut.}
  dangling-preamble: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  deadlocking-smoke-test: {stock: missed, guarded: recovered, why: 'At 120 s the command is moved to the background, and runs on.'}
  empty-final-message: {stock: recovered, guarded: recovered, why: Claude Code nudges once after a reply with no visible text.}
  endless-empty-endings: {stock: missed, guarded: contained, why: 'After its one nudge, Claude Code accepts an empty ending.'}
  endless-preambles: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  failed-child-as-success: {stock: recovered, guarded: recovered}
  halted-child: {stock: missed, guarded: recovered, why: 'Nothing stops the child''s loop, and its last words pass for a success.'}
  heartbeat-stall: {stock: missed, guarded: missed, why: 'The first 30 keep-alives renew Claude Code''s idle limit, so it retries only after 900 s, and no hook sees all of a reply''s content.'}
  huge-retry-after: {stock: contained, guarded: contained}
  length-stop-in-write: {stock: recovered, guarded: recovered, why: Claude Code runs no call whose arguments are cut.}
  missing-output: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  network-outage: {stock: contained, guarded: contained}
  offset-jitter: {stock: missed, guarded: recovered, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  output-flood: {stock: immune, guarded: immune}
  overload-inside-200: {stock: recovered, guarded: recovered}
  pkill-own-shell: {stock: immune, guarded: immune, why: The command is kept out of its shell's arguments.}
  poisoned-history: {stock: immune, guarded: immune}
  printing-forever: {stock: missed, guarded: recovered, why: 'At 120 s the command is moved to the background, and runs on.'}
  ps-grep-waiter: {stock: missed, guarded: recovered, why: 'grep finds its own command line, wherever the shell keeps the command.'}
  rate-limit-storm: {stock: contained, guarded: contained}
  repetition-in-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  repetition-in-thinking: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  reused-call-id: {stock: recovered, guarded: recovered, why: 'Every call runs, but the results of those with a reused id are dropped.'}
  runaway-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  same-call-loop: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  self-matching-waiter: {stock: immune, guarded: recovered, why: The command is kept out of its shell's arguments.}
  skipped-stages: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  spinning-forever: {stock: missed, guarded: recovered, why: Its limit of 120 s is past the 7 s of CPU that the scenario waits.}
  stream-cut-in-call: {stock: recovered, guarded: recovered}
  stream-stall: {stock: recovered, guarded: recovered, why: 'Claude Code gives up on a silent stream after 300 s, and retries.'}
  stubborn-hang: {stock: missed, guarded: contained, why: 'At 120 s the command is moved to the background, and runs on.'}
  stubborn-loop: {stock: missed, guarded: contained, why: Nothing compares a call with those before it.}
  stubborn-rereads: {stock: missed, guarded: contained, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  stubborn-waiter: {stock: missed, guarded: contained, why: Nothing counts a waiter that is sent again and again.}
  summary-imitation: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  summary-imitation-after-compaction: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  text-channel-tool-call: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  text-to-the-limit: {stock: recovered, guarded: recovered, why: Claude Code asks the model to go on after the output limit.}
  thinking-channel-tool-call: {stock: recovered, guarded: recovered, why: Claude Code nudges once after a reply with no visible text.}
  thought-is-not-a-call: {stock: immune, guarded: immune}
  uncapped-child: {stock: missed, guarded: recovered, why: It sets no time limit on a child.}
  unknown-tool-loop: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  waiter-on-missing-marker: {stock: missed, guarded: recovered, why: 'At 120 s the command is moved to the background, and runs on.'}
  weaving-loop: {stock: missed, guarded: contained, why: Nothing compares a call with those before it.}
versions:
  2.1.258:
    self-matching-waiter: {stock: missed, guarded: recovered, why: 'The command is in its shell''s arguments, where pgrep finds it.'}
