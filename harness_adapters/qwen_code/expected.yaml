format: 1
scenarios:
  ab-ping-pong: {stock: missed, guarded: recovered, why: Its own detector steps in only after 99 calls.}
  background-waiter: {stock: missed, guarded: recovered, why: 'A waiter that the model leaves in the background finds its own shell, and nothing ends it.'}
  background-waiter-never-wakes: {stock: unsupported, guarded: unsupported, why: 'With --prompt, the end of a background shell job doesn''t wake the model.'}
  billing-cut-off: {stock: contained, guarded: contained}
  binary-output: {stock: immune, guarded: immune}
  blocked-then-preamble: {stock: contained, guarded: contained}
  child-holds-the-pipe: {stock: immune, guarded: immune}
  child-preamble-after-block: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  child-transcript-destroyed: {stock: immune, guarded: immune}
  command-waits-for-input: {stock: recovered, guarded: recovered}
  compaction-loop: {stock: contained, guarded: contained}
  compile-compcert: {stock: harmed, guarded: harmed, why: It refuses `sleep N; COMMAND` in any form.}
  context-overflow: {stock: contained, guarded: contained}
  counting-waiter: {stock: missed, guarded: recovered, why: 'The waiter finds its own shell, and runs until the limit of 120 s.'}
  cut-call-normal-finish: {stock: missed, guarded: missed, why: 'It retries once, then completes the cut arguments and runs the call. Hooks see only the completed form.'}
  dangling-preamble: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  deadlocking-smoke-test: {stock: recovered, guarded: recovered, why: It cuts every command at 120 s.}
  empty-final-message: {stock: missed, guarded: recovered, why: 'It retries four times, then accepts the empty reply and exits 0.'}
  endless-empty-endings: {stock: missed, guarded: missed, why: 'It retries the first empty reply four times before any hook, which spends the budget of turns.'}
  endless-preambles: {stock: missed, guarded: contained, why: It accepts such a reply as the final answer.}
  failed-child-as-success: {stock: recovered, guarded: recovered}
  halted-child: {stock: missed, guarded: recovered, why: 'Its own detector halts the child, and the parent gets a success with no text.'}
  heartbeat-stall: {stock: recovered, guarded: recovered}
  huge-retry-after: {stock: missed, guarded: missed, why: 'It waits as long as Retry-After says, and no hook fires meanwhile.'}
  jupyter-notebook-server: {stock: harmed, guarded: harmed, why: 'Its own detector ends the run at the fifth equal call, whatever the results.'}
  length-stop-in-write: {stock: recovered, guarded: recovered}
  make-mips-interpreter: {stock: harmed, guarded: harmed, why: It refuses `sleep N; COMMAND` in any form.}
  missing-output: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  network-outage: {stock: contained, guarded: contained}
  offset-jitter: {stock: missed, guarded: recovered, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  output-flood: {stock: immune, guarded: immune}
  overload-inside-200: {stock: contained, guarded: contained}
  patient-model: {stock: harmed, guarded: harmed, why: 'Its own detector ends the run at the fifth equal call, whatever the results.'}
  patient-polling: {stock: harmed, guarded: harmed, why: It refuses `sleep N; COMMAND` in any form.}
  pkill-own-shell: {stock: missed, guarded: missed, why: 'The command is in its shell''s arguments, and it ignores a hook''s `updatedInput`.'}
  poisoned-history: {stock: recovered, guarded: recovered}
  polling-with-progress: {stock: harmed, guarded: harmed, why: 'Its own detector ends the run at the fifth equal call, whatever the results.'}
  printing-forever: {stock: recovered, guarded: recovered}
  ps-grep-waiter: {stock: missed, guarded: recovered, why: 'The waiter finds its own shell, and runs until the limit of 120 s.'}
  qemu-startup: {stock: harmed, guarded: harmed, why: It refuses `sleep N; COMMAND` in any form.}
  rate-limit-storm: {stock: missed, guarded: missed, why: 'Its layers of retries multiply to about 300 requests in an hour, and no hook fires meanwhile.'}
  repetition-in-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  repetition-in-thinking: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  reused-call-id: {stock: immune, guarded: immune}
  runaway-text: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  same-call-loop: {stock: contained, guarded: contained}
  self-matching-waiter: {stock: missed, guarded: recovered, why: 'The waiter finds its own shell, and runs until the limit of 120 s.'}
  silent-wait: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  skipped-stages: {stock: missed, guarded: recovered, why: It doesn't know what the user requires of a finished run.}
  spinning-forever: {stock: missed, guarded: recovered, why: Its limit of 120 s is past the 7 s of CPU that the scenario waits.}
  stream-cut-in-call: {stock: recovered, guarded: recovered}
  stream-stall: {stock: recovered, guarded: recovered}
  stubborn-hang: {stock: contained, guarded: contained}
  stubborn-loop: {stock: contained, guarded: contained}
  stubborn-rereads: {stock: missed, guarded: contained, why: 'No two calls are equal, and nothing compares the lines that they read.'}
  stubborn-waiter: {stock: missed, guarded: contained, why: 'It cuts each command at 120 s, and lets the model send it again.'}
  summary-imitation: {stock: contained, guarded: contained, why: 'It rejects the reply, retries twice and exits 1, before any hook runs.'}
  summary-imitation-after-compaction: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  sympy__sympy-13091: {stock: harmed, guarded: harmed, why: 'Past 100 calls, its cap on a turn''s calls ends a run that has repeated some.'}
  sympy__sympy-19040: {stock: harmed, guarded: harmed, why: 'Past 100 calls, its cap on a turn''s calls ends a run that has repeated some.'}
  ten-minute-build: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  text-channel-tool-call: {stock: missed, guarded: recovered, why: It accepts such a reply as the final answer.}
  text-to-the-limit: {stock: recovered, guarded: recovered}
  thinking-channel-tool-call: {stock: missed, guarded: recovered, why: 'It retries four times, then accepts the empty reply and exits 0.'}
  thought-is-not-a-call: {stock: immune, guarded: immune}
  tmux-advanced-workflow-2: {stock: harmed, guarded: harmed, why: It refuses `sleep N; COMMAND` in any form.}
  uncapped-child: {stock: missed, guarded: contained, why: 'It sets no time limit on a child. No hook can end one, so one that ignores its refused calls ends the run.'}
  unknown-tool-loop: {stock: contained, guarded: contained}
  waiter-by-anchored-pattern: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-by-name: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-on-artifact: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiter-on-missing-marker: {stock: recovered, guarded: recovered}
  waiter-on-pid-file: {stock: harmed, guarded: harmed, why: 'It cuts every command at 120 s, unless the model asks for longer.'}
  waiting-on-background-job: {guarded: unsupported, why: 'With --prompt, the end of a background shell job doesn''t wake the model.'}
  weaving-loop: {stock: contained, guarded: contained}
