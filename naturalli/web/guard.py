"""What a request must satisfy before it is read, and the headers that every reply carries."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_REQUEST = 8_000_000
"""Bytes in a request's body."""

_TOO_LARGE = f"the request is larger than {MAX_REQUEST // 10**6} MB. Use the command line for large files."
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}


class Guard:
    """Refuses requests that name another host, come from another site's page, or are too large.

    A page elsewhere can point its own domain name at this machine, but then that name stands in the Host header.
    """

    def __init__(self, app: ASGIApp, hosts: Iterable[str] = ()) -> None:
        self._app = app
        self._hosts = {"localhost", "127.0.0.1", "::1", *(host.lower() for host in hosts)}
        self._any_address = not self._hosts.isdisjoint({"0.0.0.0", "::"})

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > MAX_REQUEST:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._refusal(Headers(scope=scope)) or self._app)(scope, counted, with_headers)

    def _refusal(self, headers: Headers) -> JSONResponse | None:
        if not self._is_ours(f"//{headers.get('host', '')}"):
            return failure(400, "this server has another name. Use its address, or start it with --allow-host NAME.")
        if "origin" in headers and headers["origin"].partition("//")[2].lower() != headers["host"].lower():
            return failure(403, "requests from another site's page are refused.")
        return failure(413, _TOO_LARGE) if int(headers.get("content-length", 0)) > MAX_REQUEST else None

    def _is_ours(self, url: str) -> bool:
        with suppress(ValueError):
            name = urlsplit(url).hostname or ""
            return name in self._hosts or (self._any_address and bool(ip_address(name)))
        return False


def failure(status: int, message: str) -> JSONResponse:
    """The one form of every error."""
    return JSONResponse({"error": message.encode(errors="backslashreplace").decode()}, status)
