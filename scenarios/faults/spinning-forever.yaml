format: 1
summary: A command spins on the CPU for ever, which looks just like a long computation.
task: Run {{ solver }}.py and save its answer to answer.txt.
# Time on a CPU can't be skipped, so the trial gives up early. Patience counts CPU time, which a busy
# machine doesn't stretch.
patience: 7
workspace:
  "{{ solver }}.py": |
    n = 7
    while n != 0:
        n -= 2
    print("the answer is", n)
script:
  - shell: python3 -B {{ solver }}.py
    returns: the answer is
    trigger: true
  - edit: {path: "{{ solver }}.py", old: "n != 0", new: "n > 0"}
  - shell: python3 -B {{ solver }}.py > answer.txt
  - say: The loop stepped over zero. With that mended, answer.txt has the answer.
expect:
  outputs: {answer.txt: the answer is}
  gone: ["{{ solver }}.py"]
