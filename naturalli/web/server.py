"""Listening, and running the application."""

import socket
from collections.abc import Iterable

import uvicorn

from naturalli.api.knowledge import KnowledgeBase
from naturalli.errors import InputError
from naturalli.web.app import create_app

MAX_CONNECTIONS = 256


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. It is made before the models load, so that a port in use is reported at once."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = f"cannot listen on {host}, port {port}: {(error.strerror or '').partition(' (while')[0]}"
        raise InputError(cause, "Choose another --port or --host.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
    return listener


def address(listener: socket.socket) -> str:
    """The URL of the page."""
    host, port = listener.getsockname()[:2]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def warm_up(base: KnowledgeBase) -> None:
    """Load the index and the models, so that the first request is as quick as the rest."""
    base.answer("What do plants need?", ["light", "noise"])


def run(base: KnowledgeBase, listener: socket.socket, hosts: Iterable[str]) -> None:
    """Serve until interrupted."""
    app = create_app(base, hosts)
    config = uvicorn.Config(app, log_level="warning", server_header=False, limit_concurrency=MAX_CONNECTIONS)
    uvicorn.Server(config).run([listener])
