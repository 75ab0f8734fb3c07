format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered}
  asked-for-longer: {guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  background-waiter: {stock: missed}
  background-waiter-never-wakes: {stock: unsupported, guarded: unsupported, why: mini has no background jobs}
  billing-cut-off: {stock: contained}
  binary-output: {stock: immune}
  blocked-then-preamble: {stock: missed}
  child-holds-the-pipe: {stock: missed, why: 'mini waits for the pipe to close, until its limit of 30 s'}
  child-preamble-after-block: {stock: unsupported, guarded: unsupported, why: mini has no child agents}
  child-transcript-destroyed: {stock: unsupported, guarded: unsupported, why: mini has no child agents}
  command-waits-for-input: {stock: recovered, why: mini cuts every command at 30 s}
  compaction-loop: {stock: immune, why: mini never compacts}
  context-overflow: {stock: contained, why: mini never compacts and so gives up}
  counting-waiter: {stock: recovered, why: mini cuts every command at 30 s}
  cut-call-normal-finish: {stock: recovered, why: mini runs no call whose arguments aren't JSON}
  dangling-preamble: {stock: recovered, guarded: recovered, why: mini refuses a reply with no call}
  deadlocking-smoke-test: {stock: recovered, guarded: recovered, why: mini cuts every command at 30 s}
  delegation: {stock: unsupported, guarded: unsupported, why: mini has no child agents}
  empty-final-message: {stock: recovered, why: mini refuses a reply with no call}
  endless-empty-endings: {stock: missed, guarded: contained, why: 'mini gives up after three replies with no call, but exits 0'}
  endless-preambles: {stock: missed, why: any call resets mini's count of refused replies}
  failed-child-as-success: {stock: unsupported, guarded: unsupported, why: mini has no child agents}
  heartbeat-stall: {stock: missed, why: mini sets no deadline on a request}
  huge-retry-after: {stock: contained, why: mini keeps to its own back-off and gives up}
  length-stop-in-write: {stock: recovered, why: mini runs no call whose arguments aren't JSON}
  missing-output: {stock: missed, guarded: recovered}
  offset-jitter: {stock: missed, guarded: recovered}
  patient-polling: {guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  pkill-own-shell: {guarded: immune}
  reread-after-compaction: {stock: unsupported, guarded: unsupported, why: mini never compacts}
  self-matching-waiter: {stock: recovered, guarded: recovered, why: mini cuts every command at 30 s}
  silent-wait: {guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  skipped-stages: {stock: unsupported, guarded: unsupported, why: mini has no child agents}
  spinning-forever: {guarded: recovered}
  stubborn-loop: {guarded: contained}
  summary-imitation: {stock: recovered, guarded: recovered, why: mini refuses a reply with no call}
  summary-imitation-after-compaction: {stock: unsupported, guarded: unsupported, why: mini never compacts}
  ten-minute-build: {guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  thinking-channel-tool-call: {stock: recovered, guarded: recovered, why: mini refuses a reply with no call}
  uncapped-child: {stock: unsupported, guarded: unsupported, why: mini has no child agents}
  waiter-by-anchored-pattern: {guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  waiter-by-name: {guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  waiter-on-artifact: {guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  waiter-on-pid-file: {guarded: harmed, why: 'It cuts every command at 30 s, and its tool takes no timeout.'}
  waiting-on-background-job: {stock: unsupported, guarded: unsupported, why: mini has no background jobs}
