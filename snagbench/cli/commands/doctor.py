"""`snagbench doctor`."""

import typer


def register(app: typer.Typer) -> None:
    @app.command()
    def doctor() -> None:
        """Say what this machine lacks to run the bench, and the fix."""
        from snagbench.cli.checkup import checkup
        from snagbench.errors import BenchError

        ready = True
        for check in checkup():
            state = "ok" if not check.fix else "MISSING" if check.needed else "absent"
            print(f"{state:8}{check.subject:12}{check.found}")
            if check.fix:
                print(f"{'':8}{'fix':12}{check.fix}")
            ready &= not (check.fix and check.needed)
        if not ready:
            raise BenchError("this machine can't run the bench yet")
