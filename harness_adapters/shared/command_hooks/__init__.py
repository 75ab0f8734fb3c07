"""The guards for harnesses whose hooks are commands: JSON on standard input, JSON on standard output.

    harness -> hook.bash -> server.py (one per harness process) -> a `Dialect` -> `Guards`

An adapter subclasses `dialect.Dialect`, and calls `shim.Shim.install` and `uninstall`. The dialect's module
is copied into the user's home with this package, and runs where only `snagbench.guards`, `.vocabulary`,
`.errors` and msgspec can be imported.
"""
