"""How a call becomes a request and its answer a value, for both clients. Nothing here does any I/O."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar
from urllib.parse import parse_qs

import httpx

from ._errors import AccessError, BadInputError, LarchError, NotFoundError, UnreachableError
from ._values import Value, camel, write_time

T = TypeVar("T")

_ERRORS: dict[int, type[LarchError]] = {
    **dict.fromkeys((400, 413, 414, 431), BadInputError),
    **dict.fromkeys((401, 403), AccessError),
    404: NotFoundError,
}
_PAGE = 1_000


def connection(url: str | None, token: str | None, timeout: float) -> dict[str, Any]:
    """The arguments of an httpx client. The address may be the link that the server printed, with its token."""
    given = url or os.environ.get("LARCH_URL") or "http://127.0.0.1:5272"
    address, _, fragment = given.strip().partition("#")
    try:
        server = httpx.URL(address)
    except httpx.InvalidURL:
        server = httpx.URL()
    if server.scheme not in ("http", "https") or not server.host:
        raise BadInputError(f'The address is "{address}"; expected one like http://127.0.0.1:5272.')
    secret = (token or parse_qs(fragment).get("token", [""])[0] or os.environ.get("LARCH_TOKEN", "")).strip()
    if not (secret.isascii() and secret.isprintable()):
        raise BadInputError("The token cannot be sent in a header; expected printable ASCII.")
    return {
        "base_url": server.copy_with(path=server.path.rstrip("/") + "/api/"),
        "headers": {"Authorization": f"Bearer {secret}"} if secret else {},
        "timeout": httpx.Timeout(timeout, connect=min(timeout, 10)),
        # A proxy from the environment would be sent the memories that are meant for this machine.
        "trust_env": server.scheme == "https" or server.host not in ("localhost", "127.0.0.1", "::1"),
    }


def fields(value: Value) -> dict[str, Any]:
    return value.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def _plain(value: object) -> object:
    if isinstance(value, Value):
        return fields(value)
    if isinstance(value, datetime):
        return write_time(value)
    raise TypeError(f"A {type(value).__name__} cannot be sent as JSON.")


@dataclass(frozen=True)
class Call(Generic[T]):
    """A POST if it has a body. With `optional`, an unknown id is read as JSON's null."""

    route: str
    params: Mapping[str, Any]
    read: Callable[[Any], T]
    body: Mapping[str, Any] | None = None
    optional: bool = False

    def request(self, http: httpx.Client | httpx.AsyncClient) -> httpx.Request:
        if http.is_closed:
            raise LarchError("This client is closed.")
        if self.body is None:
            return http.build_request("GET", self.route, params=self.params)
        given = {camel(name): value for name, value in self.body.items() if value is not None}
        return http.build_request(
            "POST",
            self.route,
            params=self.params,
            content=json.dumps(given, default=_plain, allow_nan=False),
            headers={"Content-Type": "application/json"},
        )

    def answer(self, response: httpx.Response) -> T:
        try:
            check(response)
        except NotFoundError as error:
            # A wrong address is not found either.
            if self.optional and "no memory" in str(error):
                return self.read(None)
            raise
        if response.status_code == httpx.codes.NO_CONTENT:
            return self.read(None)
        if "json" not in response.headers.get("Content-Type", ""):
            raise _stranger(response)
        return self.read(response.json())


@dataclass(frozen=True)
class Pages(Generic[T]):
    """A listing whose items are in the field `name` of each page."""

    route: str
    params: Mapping[str, Any]
    name: str
    read: Callable[[Any], T]

    def page(self, cursor: str) -> Call[tuple[list[T], str | None]]:
        return Call(
            self.route,
            {**self.params, "limit": _PAGE, **({"cursor": cursor} if cursor else {})},
            lambda page: ([self.read(item) for item in page[self.name]], page.get("next")),
        )


def check(response: httpx.Response) -> None:
    if response.is_success:
        return
    if not response.headers.get("Content-Type", "").startswith("application/problem+json"):
        raise _stranger(response)
    problem = response.json()
    error = _ERRORS.get(response.status_code, LarchError)
    raise error(problem.get("detail", response.reason_phrase), response.status_code, problem.get("reason"))


def _stranger(response: httpx.Response) -> LarchError:
    return LarchError(
        f"{_shown(response.url)} answered {response.status_code} {response.reason_phrase}, but not as Larch does."
        " Check the address, and any proxy before it.",
        response.status_code,
    )


def _shown(url: httpx.URL) -> str:
    """Without a password, and without the query, which may hold a memory's words."""
    return f"{url.scheme}://{url.netloc.decode()}{url.path}"


@contextmanager
def reaching(http: httpx.Client | httpx.AsyncClient) -> Iterator[None]:
    try:
        yield
    except httpx.RequestError as error:
        cause = str(error) or type(error).__name__
        raise UnreachableError(f"Larch at {_shown(http.base_url)} did not answer: {cause}") from error


class Lines:
    """Splits JSON Lines at line feeds alone; httpx would also split a text at U+2028."""

    def __init__(self) -> None:
        self._begun: list[bytes] = []

    def add(self, chunk: bytes) -> Iterator[Any]:
        *ends, rest = chunk.split(b"\n")
        for end in ends:
            yield json.loads(b"".join([*self._begun, end]))
            self._begun.clear()
        self._begun.append(rest)
