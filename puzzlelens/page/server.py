"""What is served beside Streamlit: the browser's modules, a cookie for each visitor, and their own files."""

from mimetypes import guess_type
from pathlib import Path
from urllib.parse import quote

from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from puzzlelens.page.state.links import KEPT_PATH
from puzzlelens.page.state.visitors import COOKIE, KEPT_HOURS, VISITORS, is_token, new_token
from solver.errors import InputError

BROWSER = Path(__file__).parent / "browser"
BROWSER_PATH = "/lens/browser"
_COOKIE_SECONDS = 365 * 24 * 3600


def _module(request: Request) -> Response:
    """The type is stated, as some systems' tables call JavaScript plain text."""
    path = next((path for path in BROWSER.glob("*.js") if path.name == request.path_params["name"]), None)
    if path is None:
        return PlainTextResponse("There is no such module.", 404)
    return Response(path.read_bytes(), media_type="text/javascript", headers={"Cache-Control": "no-cache"})


def _kept(request: Request) -> Response:
    desk = VISITORS.find(request.cookies.get(COOKIE, ""))
    offer = desk.links.find(request.path_params["key"]) if desk else None
    if offer is None:
        return PlainTextResponse("This file is no longer kept. Go back and reload the page.", 404)
    try:
        data = offer.make(request.query_params)
    except InputError as error:
        return PlainTextResponse(str(error), 422)
    headers = {"Cache-Control": f"private, max-age={KEPT_HOURS * 3600}", "X-Content-Type-Options": "nosniff"}
    if offer.is_download:
        headers["Cache-Control"] = "no-store"
        headers["Content-Disposition"] = f"attachment; filename*=UTF-8''{quote(offer.name, errors='replace')}"
    return Response(data, media_type=guess_type(offer.name)[0] or "application/octet-stream", headers=headers)


class _VisitorCookie:
    """Given with the page itself, so that it is there when the browser connects."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope) if scope["type"] == "http" else None
        if request is None or "text/html" not in request.headers.get("accept", ""):
            await self._app(scope, receive, send)
            return
        token = given if is_token(given := request.cookies.get(COOKIE, "")) else new_token()
        cookie = f"{COOKIE}={token}; Path=/; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax"

        async def with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("Set-Cookie", cookie)
            await send(message)

        await self._app(scope, receive, with_cookie)


ROUTES = [Route(f"{BROWSER_PATH}/{{name}}", _module), Route(f"{KEPT_PATH}/{{key}}", _kept)]
MIDDLEWARE = [Middleware(_VisitorCookie)]
