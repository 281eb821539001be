"""Requests to Solr. Every failure and every partial answer becomes a ``StoreError`` that holds no credentials."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from naturalli.errors import InputError, StoreError, missing_extra
from naturalli.index.locations import shown

try:
    import pysolr
    import requests
except ImportError:
    raise missing_extra("solr", "an index in Solr") from None

OPTIONS = {"shards": 2, "replicas": 1, "timeout": 120}
"""What a URL's query may set, with the defaults. The timeout is in seconds."""

QUIET = {"echoParams": "none", "logParamsList": ""}
"""Without this, Solr logs about 400 kB of parameters for each question."""

_NAME = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,99}")
_SERVER = re.compile(r"(?i)https?://[^/]+/")
_CHECK = "Check that Solr is running at this address, with every shard active."


class NoSuchCollection(StoreError):
    """Solr answered, and has nothing of this name."""


class Client:
    """The server and collection of a URL such as ``https://user:password@host:8983/solr/name?shards=4``."""

    def __init__(self, url: str) -> None:
        self.url = shown(url)
        self.server, _, self.name = self.url.rpartition("/")
        credentials, _, rest = url.strip().partition("//")[2].rpartition("@")
        try:
            parts = urlsplit(f"//{rest}")
            given = {key: int(value) for key, value in parse_qsl(parts.query)}
            valid = parts.hostname and parts.port != 0 and given.keys() <= OPTIONS.keys() and 0 not in given.values()
        except ValueError:
            valid = False
        if not (valid and _NAME.fullmatch(self.name) and _SERVER.match(self.server)):
            mend = f"Write it as http://HOST:8983/solr/NAME, with any of ?{'&'.join(f'{k}=N' for k in OPTIONS)}."
            raise InputError("this is not the URL of a Solr collection", mend, file=self.url)
        self.options = OPTIONS | given
        self._session = requests.Session()
        if credentials:
            user, _, password = credentials.partition(":")
            self._session.auth = (unquote(user).encode(), unquote(password).encode())  # type: ignore[assignment]
        self._session.hooks["response"].append(self._refusals)

    def select(self, collection: str, query: str, **params: Any) -> dict[str, Any]:
        """Solr's whole reply to a search."""
        with self._errors():
            reply = self._solr(collection).search(query, **{"shards.tolerant": "false", **QUIET, **params})
            if reply["responseHeader"].get("partialResults") or "error" in reply or "response" not in reply:
                raise StoreError("Solr gave a partial answer", _CHECK, file=self.url)
            return reply

    def add(self, collection: str, documents: list[dict[str, Any]]) -> None:
        with self._errors():
            self._solr(collection).add(documents)

    def commit(self, collection: str) -> None:
        with self._errors():
            self._solr(collection).commit()

    def admin(self, path: str, body: bytes | None = None, kind: str = "json", **params: Any) -> dict[str, Any]:
        """A call to one of the administrative interfaces that pysolr does not cover."""
        with self._errors():
            reply = self._session.request(
                "GET" if body is None else "POST",
                f"{self.server}/{path}",
                params={"wt": "json", **params},
                data=body,
                headers={} if body is None else {"Content-Type": f"application/{kind}"},
                timeout=self.options["timeout"],
            ).json()
            if problem := reply.get("error") or reply.get("failure"):
                raise pysolr.SolrError(problem.get("msg") or problem)
            return reply

    def _solr(self, collection: str) -> Any:
        url = f"{self.server}/{collection}"
        return pysolr.Solr(url, timeout=self.options["timeout"], results_cls=dict, session=self._session)

    def _refusals(self, response: requests.Response, **_: Any) -> None:
        if response.status_code in (401, 403):
            mend = "Give a user who has the right, as https://USER:PASSWORD@HOST/solr/NAME."
            raise StoreError(f"Solr refused access (HTTP {response.status_code})", mend, file=self.url)
        if response.status_code in (404, 405):
            mend = "Check the URL, or build one with: naturalli index CORPUS --out URL"
            raise NoSuchCollection("there is no index here, or it has been replaced", mend, file=self.url)

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, LookupError, TypeError, AttributeError):
            raise StoreError("the reply was cut short or is not Solr's", _CHECK, file=self.url) from None
        except (pysolr.SolrError, requests.RequestException) as error:
            reason = error.__context__ if isinstance(error.__context__, requests.RequestException) else error
            if isinstance(reason, requests.Timeout) or "Read timed out" in str(reason):
                cause = f"Solr did not answer within {self.options['timeout']} s"
                raise StoreError(cause, "Try again, or add ?timeout=SECONDS to the URL.", file=self.url) from None
            cause = "cannot reach Solr" if isinstance(reason, requests.ConnectionError) else f"Solr failed: {error}"
            if isinstance(reason, requests.exceptions.SSLError):
                cause = "Solr's TLS certificate or protocol was not accepted"
            raise StoreError(cause[:300], _CHECK, file=self.url) from None
