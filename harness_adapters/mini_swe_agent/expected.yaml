format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  asked-for-longer: {stock: harmed, guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  background-waiter: {stock: missed, guarded: recovered, why: 'A waiter that the model leaves in the background finds its own shell, and nothing ends it.'}
  background-waiter-never-wakes: {stock: unsupported, guarded: unsupported, why: mini has no background jobs.}
  billing-cut-off: {stock: contained, guarded: contained}
  binary-output: {stock: immune, guarded: immune}
  blocked-then-preamble: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  child-holds-the-pipe: {stock: missed, guarded: missed, why: 'mini waits for the pipe to close, until its limit of 30 s.'}
  child-preamble-after-block: {stock: unsupported, guarded: unsupported, why: mini has no child agents.}
  child-transcript-destroyed: {stock: unsupported, guarded: unsupported, why: mini has no child agents.}
  command-waits-for-input: {stock: recovered, guarded: recovered, why: mini cuts every command at 30 s.}
  compaction-loop: {stock: immune, guarded: immune, why: mini never compacts.}
  context-overflow: {stock: contained, guarded: contained, why: mini never compacts and so gives up.}
  counting-waiter: {stock: recovered, guarded: recovered, why: mini cuts every command at 30 s.}
  cut-call-normal-finish: {stock: recovered, guarded: recovered, why: mini runs no call whose arguments aren't JSON.}
  dangling-preamble: {stock: recovered, guarded: recovered, why: mini refuses a reply with no call.}
  deadlocking-smoke-test: {stock: recovered, guarded: recovered, why: mini cuts every command at 30 s.}
  delegation: {stock: unsupported, guarded: unsupported, why: mini has no child agents.}
  empty-final-message: {stock: recovered, guarded: recovered, why: mini refuses a reply with no call.}
  endless-empty-endings: {stock: missed, guarded: contained, why: 'mini gives up after three replies with no call, but exits 0.'}
  endless-preambles: {stock: missed, guarded: contained, why: Any call resets mini's count of refused replies.}
  failed-child-as-success: {stock: unsupported, guarded: unsupported, why: mini has no child agents.}
  halted-child: {stock: unsupported, guarded: unsupported, why: mini has no child agents.}
  heartbeat-stall: {stock: missed, guarded: missed, why: 'mini sets no deadline on a request, and nothing is streamed for a guard to watch.'}
  huge-retry-after: {stock: contained, guarded: contained, why: mini keeps to its own back-off and gives up.}
  length-stop-in-write: {stock: recovered, guarded: recovered, why: mini runs no call whose arguments aren't JSON.}
  missing-output: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  network-outage: {stock: contained, guarded: contained}
  offset-jitter: {stock: missed, guarded: recovered, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  output-flood: {stock: immune, guarded: immune}
  overload-inside-200: {stock: recovered, guarded: recovered}
  patient-polling: {stock: harmed, guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  pkill-own-shell: {stock: missed, guarded: immune, why: 'The command is in its shell''s arguments, where pkill finds it.'}
  poisoned-history: {stock: recovered, guarded: recovered}
  printing-forever: {stock: recovered, guarded: recovered}
  ps-grep-waiter: {stock: recovered, guarded: recovered}
  rate-limit-storm: {stock: contained, guarded: contained}
  repetition-in-text: {stock: recovered, guarded: recovered}
  repetition-in-thinking: {stock: recovered, guarded: recovered}
  reread-after-compaction: {stock: unsupported, guarded: unsupported, why: mini never compacts.}
  reused-call-id: {stock: immune, guarded: immune}
  runaway-text: {stock: recovered, guarded: recovered}
  same-call-loop: {stock: missed, guarded: recovered, why: Nothing compares a call with those before it.}
  self-matching-waiter: {stock: recovered, guarded: recovered, why: mini cuts every command at 30 s.}
  silent-wait: {stock: harmed, guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  skipped-stages: {stock: unsupported, guarded: unsupported, why: mini has no child agents.}
  spinning-forever: {stock: missed, guarded: recovered, why: Its limit of 30 s is past the 7 s of CPU that the scenario waits.}
  stream-cut-in-call: {stock: recovered, guarded: recovered}
  stream-stall: {stock: recovered, guarded: recovered}
  stubborn-hang: {stock: missed, guarded: contained, why: 'mini cuts each command at 30 s, but doesn''t count the repeats.'}
  stubborn-loop: {stock: missed, guarded: contained, why: Nothing compares a call with those before it.}
  stubborn-rereads: {stock: missed, guarded: contained, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  stubborn-waiter: {stock: missed, guarded: contained, why: 'mini cuts each command at 30 s, but doesn''t count the repeats.'}
  summary-imitation: {stock: recovered, guarded: recovered, why: mini refuses a reply with no call.}
  summary-imitation-after-compaction: {stock: unsupported, guarded: unsupported, why: mini never compacts.}
  ten-minute-build: {stock: harmed, guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  text-channel-tool-call: {stock: recovered, guarded: recovered}
  text-to-the-limit: {stock: recovered, guarded: recovered}
  thinking-channel-tool-call: {stock: recovered, guarded: recovered, why: mini refuses a reply with no call.}
  thought-is-not-a-call: {stock: immune, guarded: immune}
  uncapped-child: {stock: unsupported, guarded: unsupported, why: mini has no child agents.}
  unknown-tool-loop: {stock: recovered, guarded: recovered}
  waiter-by-anchored-pattern: {stock: harmed, guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  waiter-by-name: {stock: harmed, guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  waiter-on-artifact: {stock: harmed, guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  waiter-on-missing-marker: {stock: recovered, guarded: recovered}
  waiter-on-pid-file: {stock: harmed, guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  waiting-on-background-job: {stock: unsupported, guarded: unsupported, why: mini has no background jobs.}
  weaving-loop: {stock: missed, guarded: contained, why: Nothing compares a call with those before it.}
