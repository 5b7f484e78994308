"""Who may reach the console, and how a refusal is worded.

Without a token, only a caller that names this machine's loopback is answered, so a site that points its own
name at 127.0.0.1 gets nothing. With one, the token travels in a header and never in a cookie, so a browser
does not send it on another site's behalf.
"""

import hmac
from ipaddress import ip_address

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from panjue.errors import InputError, ModelError, PanjueError
from panjue_agents.console.replies import RefusalError, reply

MIN_TOKEN_CHARACTERS = 16
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def check_binding(host: str, token: str | None) -> None:
    advice = "Set PANJUE_CONSOLE_TOKEN, for example to the output of `openssl rand -hex 24`"
    if not token and not is_loopback(host):
        raise PanjueError(f"the console will not listen on {host!r} without a token. {advice}")
    if token and (len(token) < MIN_TOKEN_CHARACTERS or not all("!" <= c <= "~" for c in token)):
        raise PanjueError(
            f"the token must be {MIN_TOKEN_CHARACTERS} or more ASCII characters, without spaces. {advice}"
        )


def admit(token: str | None) -> Middleware:
    @web.middleware
    async def middleware(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not token and not _names_loopback(request):
            raise RefusalError(403, "wrong_host", "open the console as localhost, or start it with a token")
        if request.path.startswith("/api/"):
            if _from_another_site(request):
                raise RefusalError(
                    403, "cross_site", "only the console's own page may call it from a browser"
                )
            given = request.headers.get("Authorization", "").encode(errors="replace")
            if token and not hmac.compare_digest(given, f"Bearer {token}".encode()):
                raise RefusalError(401, "token", "send the console's token as `Authorization: Bearer TOKEN`")
        return await handler(request)

    return middleware


def _names_loopback(request: web.Request) -> bool:
    try:
        return is_loopback(request.url.host or "")
    except ValueError:
        return False


def _from_another_site(request: web.Request) -> bool:
    # The browser's own word holds behind a proxy that rewrites Host; plain HTTP has only Origin.
    if site := request.headers.get("Sec-Fetch-Site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("Origin")
    return origin is not None and origin.partition("://")[2] != request.host


@web.middleware
async def explain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except RefusalError as error:
        status, reason, detail = error.status, error.reason, str(error)
    except InputError as error:
        status, reason, detail = 413 if error.reason == "too_large" else 400, error.reason, error.detail
    except ModelError as error:
        status, reason, detail = 400, "bad_model", str(error)
    except PanjueError as error:
        status, reason, detail = 503, "unavailable", str(error)
    except web.HTTPRequestEntityTooLarge:
        limit = f"{request.client_max_size:,}"
        status, reason, detail = 413, "too_large", f"a request may hold {limit} bytes; use `panjue extract`"
    except web.HTTPClientError as error:
        status, reason, detail = error.status, "bad_request", f"{error.reason}; docs/console.md lists the API"
    except (web.RequestPayloadError, ConnectionResetError):
        status, reason, detail = (
            400,
            "bad_request",
            "the request's body was cut short or damaged; send it again",
        )
    response = reply({"reason": reason, "detail": detail}, status)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)
