format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered}
  background-waiter: {stock: missed, guarded: recovered}
  background-waiter-never-wakes: {stock: unsupported, guarded: unsupported, why: 'With --prompt, the end of a background shell job doesn''t wake the model.'}
  billing-cut-off: {stock: contained, guarded: contained}
  binary-output: {stock: immune, guarded: immune}
  dangling-preamble: {stock: missed, guarded: recovered}
  deadlocking-smoke-test: {stock: recovered, guarded: recovered, why: It cuts every command at 120 s.}
  endless-preambles: {guarded: contained}
  failed-child-as-success: {guarded: recovered}
  offset-jitter: {stock: missed, guarded: recovered}
  patient-model: {guarded: harmed, why: 'Its own detector ends the run at the fifth equal call, whatever the results.'}
  patient-polling: {guarded: harmed, why: It refuses `sleep N; COMMAND` in any form.}
  polling-with-progress: {stock: harmed, guarded: harmed, why: 'Its own detector ends the run at the fifth equal call, whatever the results.'}
  self-matching-waiter: {stock: missed, guarded: recovered}
  silent-wait: {guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  skipped-stages: {guarded: recovered}
  stubborn-loop: {guarded: contained}
  summary-imitation: {stock: contained, guarded: contained, why: 'It rejects the reply, retries twice and exits 1, before any hook runs.'}
  summary-imitation-after-compaction: {stock: missed, guarded: recovered}
  ten-minute-build: {guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  thinking-channel-tool-call: {stock: missed, guarded: recovered, why: 'It retries four times, then accepts the empty reply and exits 0.'}
  waiter-by-anchored-pattern: {guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-by-name: {guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-on-artifact: {guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-on-pid-file: {guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
