"""A proxy on loopback that relays a harness's requests to its provider, and records them as a cassette."""

import os
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace
from urllib.request import getproxies, proxy_bypass

import aiohttp
from aiohttp import web
from vcr.request import Request
from vcr.serialize import CASSETTE_FORMAT_VERSION, serialize
from vcr.serializers import yamlserializer
from yarl import URL

from snagbench.errors import BenchError, UsageError
from snagbench.record.redaction import Redactor
from snagbench.support.loopback import BODY_LIMIT, listening, read_body

# Gateways take keys under names of their own, so only what is known to be harmless is stored.
_STORED_HEADERS = {
    "accept",
    "anthropic-beta",
    "anthropic-version",
    "content-type",
    "retry-after",
    "user-agent",
}
_STORED_PARAMETERS = {"alt", "api-version", "beta"}

_NOT_RELAYED = {
    *("connection", "keep-alive", "te", "trailer", "transfer-encoding", "upgrade", "expect", "host"),
    *("proxy-authorization", "accept-encoding", "content-encoding", "content-length"),
}

_AS_LIST_ITEMS = SimpleNamespace(serialize=lambda data: yamlserializer.serialize(data["interactions"]))


@dataclass
class _Interaction:
    method: str
    url: URL
    headers: Mapping[str, str]
    body: bytes
    asked: float = field(default_factory=time.time)
    response: aiohttp.ClientResponse | None = None
    chunks: list[bytes] = field(default_factory=list)


class _Cassette:
    """A cassette file that grows by one interaction at a time.

    vcrpy rewrites its whole file on each save. This appends, and is a valid cassette after each step.
    """

    def __init__(self, path: Path, redactor: Redactor) -> None:
        try:
            self._file = open(path, "xb", 0, opener=lambda name, flags: os.open(name, flags, 0o600))  # noqa: SIM115
        except FileExistsError:
            raise UsageError(f"{path} exists, and a recording never overwrites; name a new file") from None
        except OSError as error:
            raise UsageError(f"{path}: {error.strerror}") from None
        self._path = path
        self._redactor = redactor
        self._size = 0

    def add(self, interaction: _Interaction) -> None:
        redactor, upstream = self._redactor, interaction.response
        answer = b"".join(interaction.chunks)
        redactor.learn_fields(interaction.body)
        redactor.learn_fields(answer)
        query = [pair for pair in interaction.url.query.items() if pair[0] in _STORED_PARAMETERS]
        uri = redactor.mask_text(str(interaction.url.with_query(query)))
        request = Request(
            interaction.method, uri, redactor.mask(interaction.body), self._stored(interaction.headers)
        )
        code, reason = (upstream.status, upstream.reason or "") if upstream else (502, "No response")
        response = {
            "status": {"code": code, "message": redactor.mask_text(reason)},
            "headers": self._stored(upstream.headers if upstream else {}),
            "body": {"string": redactor.mask_stream(answer)},
            "timing": {"asked": round(interaction.asked, 3), "answered": round(time.time(), 3)},
        }
        head = "" if self._size else f"version: {CASSETTE_FORMAT_VERSION}\ninteractions:\n"
        self._append(
            (head + serialize({"requests": [request], "responses": [response]}, _AS_LIST_ITEMS)).encode()
        )

    def close(self) -> None:
        self._file.close()
        if not self._size:
            self._path.unlink(missing_ok=True)

    def _stored(self, headers: Mapping[str, str]) -> dict[str, list[str]]:
        kept = ((name.lower(), value) for name, value in headers.items() if name.lower() in _STORED_HEADERS)
        return {name: [self._redactor.mask_text(value)] for name, value in kept}

    def _append(self, data: bytes) -> None:
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError:
            self._file.truncate(self._file.seek(self._size))
            raise
        self._size = self._file.tell()


class _Proxy:
    def __init__(
        self, upstream: URL, session: aiohttp.ClientSession, path: Path, report: Callable[[str], None]
    ) -> None:
        self._upstream = upstream
        self._session = session
        self._report = report
        self._redactor = Redactor(os.environ)
        self.cassette = _Cassette(path, self._redactor)
        self.lost = 0

    async def handle(self, http: web.BaseRequest) -> web.StreamResponse:
        if (body := await read_body(http)) is None:
            return _error(413, f"the request is over {BODY_LIMIT >> 20} MiB")
        base = self._upstream
        query = "&".join(filter(None, [base.raw_query_string, http.rel_url.raw_query_string]))
        path = f"{base.raw_path.rstrip('/')}/{http.rel_url.raw_path.removeprefix('/')}"
        url = URL(f"{base.origin()}{path}?{query}", encoded=True)
        self._redactor.learn([*http.headers.items(), *url.query.items()])
        interaction = _Interaction(http.method, url, http.headers, body)
        response = web.StreamResponse()
        try:
            await self._relay(http, interaction, response)
        except (aiohttp.ClientError, OSError) as error:
            if not response.prepared:
                # The error's own text may hold the URL, and so a key.
                return _error(502, f"no response from {base.origin()} ({type(error).__name__})")
            # Ending the body properly would hide the break from the harness.
            http.protocol.force_close()
        finally:
            self._save(interaction)
        return response

    async def _relay(
        self, http: web.BaseRequest, interaction: _Interaction, response: web.StreamResponse
    ) -> None:
        url = interaction.url
        async with self._session.request(
            http.method,
            url,
            headers=[*_relayed(http.headers), ("Accept-Encoding", "identity")],
            data=interaction.body or None,
            allow_redirects=False,
            # `trust_env` would also add credentials from .netrc.
            proxy=None if proxy_bypass(url.host or "") else getproxies().get(url.scheme),
        ) as upstream:
            interaction.response = upstream
            response.set_status(upstream.status)
            response.headers.extend(_relayed(upstream.headers))
            await response.prepare(http)
            async for chunk in upstream.content.iter_any():
                interaction.chunks.append(chunk)
                await response.write(chunk)

    def _save(self, interaction: _Interaction) -> None:
        status = interaction.response.status if interaction.response else "no response"
        try:
            self.cassette.add(interaction)
        except OSError as error:
            # The run is the user's real work, so it goes on.
            self.lost += 1
            status = f"{status}, NOT RECORDED: {error.strerror}"
        self._report(self._redactor.mask_text(f"{interaction.method} {interaction.url.raw_path} {status}"))


def _relayed(headers: Mapping[str, str]) -> list[tuple[str, str]]:
    return [(name, value) for name, value in headers.items() if name.lower() not in _NOT_RELAYED]


def _error(status: int, message: str) -> web.Response:
    return web.json_response({"error": {"message": f"snagbench record: {message}"}}, status=status)


def _checked(upstream: str) -> URL:
    with suppress(ValueError):
        url = URL(upstream)
        if url.user or url.password:
            raise UsageError(
                "--upstream must not hold a user name or password; the harness sends its own key"
            )
        if url.scheme in ("http", "https") and url.host:
            return url
    raise UsageError("--upstream must be the provider's base URL, starting with https:// or http://")


@asynccontextmanager
async def recording(
    upstream: str, path: Path, *, port: int, report: Callable[[str], None]
) -> AsyncIterator[int | None]:
    """Relay and record for as long as the block lasts.

    Yields the port. `report` gets a line for each request. Leaving records what is still in flight.
    """
    url = _checked(upstream)
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(sock_connect=30),
        skip_auto_headers=("Accept", "Content-Type", "User-Agent"),
    ) as session:
        proxy = _Proxy(url, session, path, report)
        server = web.Server(proxy.handle, handler_cancellation=True, access_log=None)
        with closing(proxy.cassette):
            async with listening(server, port=port) as bound:
                if url.host in ("127.0.0.1", "localhost") and url.port == bound:
                    raise UsageError("--upstream is the recorder's own address; give the provider's")
                yield bound
    if proxy.lost:
        raise BenchError(f"{path}: {proxy.lost} of the requests could not be written; the rest are intact")
