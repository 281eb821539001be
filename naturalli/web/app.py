"""The routes. Each hands its request to the API, and gives the results as JSON, as a picture or as CSV."""

import asyncio
import re
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

from fastapi import FastAPI, Query
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.staticfiles import StaticFiles

from naturalli import __version__
from naturalli.api.batches import fail, only, sound
from naturalli.api.entailment import entail_batch, polarity_batch
from naturalli.api.knowledge import KnowledgeBase
from naturalli.api.tables import verify_batch
from naturalli.errors import InputError, NaturalLIError
from naturalli.formats.table_files import Sheet, parse_table, read_sheets, sheet_from_rows
from naturalli.formats.text import suffix_of
from naturalli.render import html
from naturalli.render.answers import skipped_picture
from naturalli.render.blocks import Data
from naturalli.render.pictures import picture
from naturalli.render.spreadsheet import row_of, to_csv
from naturalli.web import schemas
from naturalli.web.guard import Guard, failure

Format = Annotated[Literal["json", "html"], Query(description="html gives the picture, as a fragment of a page.")]
ListFormat = Annotated[Literal["json", "html", "csv"], Query(description="html gives pictures; csv, a row a result.")]


def create_app(base: KnowledgeBase, hosts: Iterable[str] = ()) -> FastAPI:
    """The page and the API over one knowledge base. ``hosts`` are this server's names, besides the loopback ones."""
    failures: dict[int | str, Any] = {status: {"model": schemas.Failure} for status in (400, 403, 413, 422, 503)}
    app = FastAPI(title="NaturalLI", version=__version__, docs_url=None, redoc_url=None, responses=failures)
    app.add_middleware(Guard, hosts=hosts)
    for kind in (NaturalLIError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _explain)
    worker = ThreadPoolExecutor(1)  # the parser and the caches are not shared between threads

    async def reply(work: Callable[[], Data], format: str) -> Response:
        return await asyncio.get_running_loop().run_in_executor(worker, lambda: _response(work(), format))

    @app.post("/api/answer", response_model=schemas.AnswerReply)
    async def answer(request: schemas.AnswerRequest, format: Format = "json") -> Response:
        """Answer a multiple-choice question."""
        least = request.min_confidence or 0.0
        return await reply(lambda: base.answer(request.model_dump(), min_confidence=least).to_dict(), format)

    @app.post("/api/ask", response_model=schemas.AskReply)
    async def ask(request: schemas.AskRequest, format: Format = "json") -> Response:
        """Answer a question that has no choices."""
        return await reply(lambda: only(base.ask_batch([request.model_dump()], top=request.top or 5)).to_dict(), format)

    @app.post("/api/prove", response_model=schemas.ProveReply)
    async def prove(request: schemas.ProveRequest, format: ListFormat = "json") -> Response:
        """Check each claim of a text."""

        def work() -> Data:
            claims = base.prove_text(request.text, request.context)
            return _listed(claims) | {"skipped": [asdict(item) for item in claims.skipped]}

        return await reply(work, format)

    @app.post("/api/entail", response_model=schemas.EntailReply)
    async def entail(request: schemas.EntailRequest, format: Format = "json") -> Response:
        """Prove or refute a hypothesis from premises."""
        return await reply(lambda: only(entail_batch([request.model_dump()], **base.options)).to_dict(), format)

    @app.post("/api/polarity", response_model=schemas.PolarityReply)
    async def polarity(request: schemas.PolarityRequest, format: Format = "json") -> Response:
        """Mark the polarity of each word."""
        return await reply(lambda: only(polarity_batch([request.model_dump()], **base.options)).to_dict(), format)

    @app.post("/api/verify", response_model=schemas.VerifyReply)
    async def verify(request: schemas.VerifyRequest, format: ListFormat = "json") -> Response:
        """Check statements against a table."""
        return await reply(
            lambda: _listed(verify_batch(request.statements, table=_table(request), caption=request.caption)), format
        )

    @app.get("/api/info")
    async def info() -> dict[str, str | int]:
        """The version, and the knowledge base's name and size."""
        return {"version": __version__, "knowledge_base": base.name, "sentences": len(base)}

    @app.get("/picture.css", include_in_schema=False)
    async def style_sheet() -> Response:
        return Response(html.style_sheet(), media_type="text/css")

    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def _listed(results: Sequence[Any]) -> Data:
    return {"results": [result.to_dict() for result in sound(results, (), fail)]}


def _response(data: Data, format: str) -> Response:
    if format == "json":
        return JSONResponse(data)
    results = data.get("results", [data])
    if format == "csv":
        return Response(to_csv(list(map(row_of, results))).encode("utf-8-sig"), media_type="text/csv")
    pictures = [*map(picture, results), skipped_picture(data.get("skipped", ()))]
    return HTMLResponse("".join(map(html.fragment, filter(None, pictures))))


def _table(request: schemas.VerifyRequest) -> list[Sheet]:
    """The sheets that the request holds. A string never reaches ``verify``, which would take it for a path."""
    if sum(form is not None for form in (request.text, request.file, request.rows)) != 1:
        raise InputError("the request needs one table", 'Give "text", "file", or "header" and "rows".')
    if request.text is not None:
        return [parse_table(request.text.removeprefix("\ufeff"), "table")]
    if request.file is None:
        return [sheet_from_rows(request.header or (), request.rows or ())]
    with TemporaryDirectory() as folder:
        suffix = suffix_of(request.file.name)
        path = Path(folder, "upload" + suffix * bool(re.fullmatch(r"\.[a-z]{1,8}", suffix)))
        path.write_bytes(request.file.data)
        try:
            return [replace(sheet, file=path.name) for sheet in read_sheets(path, request.sheet or None)]
        except InputError as error:
            raise InputError(error.cause, error.mend, file=path.name, place=error.place) from error


def _explain(request: object, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return failure(422, f"{'.'.join(map(str, first['loc'][1:])) or 'the request'}: {first['msg']}.")
    if isinstance(error, HTTPException):
        return failure(error.status_code, error.detail)
    if isinstance(error, NaturalLIError):
        return failure(422 if isinstance(error, InputError) else 503, str(error))
    return failure(500, "NaturalLI failed on this request. The server's terminal shows why.")
