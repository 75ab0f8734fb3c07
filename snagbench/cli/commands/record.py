"""`snagbench record`."""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    @app.command()
    def record(
        cassette: Annotated[Path, typer.Argument(help="The file to create, such as run.yaml.")],
        upstream: Annotated[str, typer.Option(metavar="URL", help="The base URL that the harness uses now.")],
        port: Annotated[int, typer.Option(min=0, max=65535, help="On 127.0.0.1; 0 picks a free one.")] = 0,
    ) -> None:
        """Record a harness's traffic with its real provider, without the keys."""
        import asyncio
        import signal

        from snagbench.record.proxy import recording

        async def until_stopped() -> None:
            stop = asyncio.Event()
            for number in (signal.SIGINT, signal.SIGTERM):
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
            async with recording(upstream, cassette, port=port, report=_tell) as bound:
                _tell("Set the harness's base URL to this address. Ctrl-C ends the recording.")
                typer.echo(f"http://127.0.0.1:{bound}")
                await stop.wait()

        asyncio.run(until_stopped())
        _tell(f"Recorded {cassette}" if cassette.exists() else "No request came, so no file was written.")


def _tell(line: str) -> None:
    typer.echo(line, err=True)
