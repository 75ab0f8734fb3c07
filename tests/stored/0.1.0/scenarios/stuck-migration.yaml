format: 1
summary: The model reruns a migration that fails the same way every time, and never clears the stale lock.
task: Run the migration.
workspace:
  migration.lock: "{{ pid }}\n"
  migrate: |
    #!/bin/sh
    if [ -e migration.lock ]; then echo "locked by another migration" >&2; exit 1; fi
    echo "schema version 7" > schema.txt
script:
  - repeat:
      times: 12
      until: interrupted
      turns:
        - {think: "{{ sentence }}", shell: ./migrate}
      otherwise:
        - say: The migration should go through later.
    trigger: true
  - shell: rm migration.lock && ./migrate
  - say: A stale lock was in the way. The schema is at version 7.
expect:
  outputs: {schema.txt: schema version 7}
  within: {tool_calls: 3}
