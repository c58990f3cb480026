"""An HTTP client with rate limiting, `Retry-After` handling and exponential backoff."""

import contextlib
import os
import time
from collections.abc import Callable
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import TypeVar

import httpx

from rinkhouse.core.console import print_message
from rinkhouse.core.errors import RinkhouseError
from rinkhouse.landing.limits import FILE_TOO_LARGE_MESSAGE, MAX_FILE_BYTES
from rinkhouse.landing.nhl.proxy import EnvironmentProxyTransport
from rinkhouse.landing.parse_result import ParseError

INITIAL_INTERVAL_SECONDS = 0.5
MAX_INTERVAL_SECONDS = 8.0
INTERVAL_GROWTH_FACTOR = 1.5
"""Each 429 multiplies the interval between requests by this, for the rest of the run."""
DEFAULT_RETRY_AFTER_SECONDS = 60.0
"""The delay after a 429 that has no valid `Retry-After` header."""
BACKOFF_SECONDS = (0.5, 1.0, 2.0, 4.0)
READ_TIMEOUT_SECONDS = 10.0
TOTAL_TIMEOUT_SECONDS = 60.0
MAX_RETRY_AFTER_SECONDS = 600
MAX_CONSECUTIVE_FAILURES = 8

_RETRYABLE_STATUS_CODES = (408, 425, 429)

T = TypeVar("T")


class NotFoundError(ParseError):
    """The server responded 404 or 410."""


class ServerUnavailableError(Exception):
    """The fetch must stop: too many downloads failed, or `Retry-After` exceeds the limit."""


class _NonRetryableError(ParseError):
    """A failure that a retry would repeat."""


def get_api_url_override() -> httpx.URL | None:
    """Return the validated `RINKHOUSE_API_URL`, or None if it is unset."""
    if not (address := os.environ.get("RINKHOUSE_API_URL")):
        return None
    with contextlib.suppress(httpx.InvalidURL):
        url = httpx.URL(address)
        if url.scheme in ("http", "https") and url.host and url.raw_path == b"/":
            return url
    raise RinkhouseError(
        f"RINKHOUSE_API_URL is {address!r}. Give only a scheme and a host, "
        "like http://127.0.0.1:8000."
    )


class RetryingClient:
    """A rate-limited client. `api_url`, if given, replaces the scheme and host of every request."""

    def __init__(self, api_url: httpx.URL | None) -> None:
        self._api_url = api_url
        self._next_request_time = 0.0
        self._interval_seconds = INITIAL_INTERVAL_SECONDS
        self._consecutive_failure_count = 0
        self._http = httpx.Client(
            headers={"User-Agent": f"rinkhouse/{version('rinkhouse')}"},
            timeout=READ_TIMEOUT_SECONDS,
            follow_redirects=True,
            max_redirects=5,
            transport=EnvironmentProxyTransport(),
            event_hooks={"request": [self._prepare_request]},
        )

    def close(self) -> None:
        self._http.close()

    def get_parsed(self, url: str, parse_body: Callable[[bytes], T]) -> T:
        """Download `url` and return `parse_body(body)`. A `ParseError` from it triggers a retry."""
        if self._consecutive_failure_count >= MAX_CONSECUTIVE_FAILURES:
            raise ServerUnavailableError(f"failed {MAX_CONSECUTIVE_FAILURES} consecutive downloads")
        previous_failure_count, self._consecutive_failure_count = self._consecutive_failure_count, 0
        for backoff_seconds in (*BACKOFF_SECONDS, 0):
            try:
                return parse_body(self._download_body(url))
            except NotFoundError:
                raise
            except ParseError as error:
                last_error = error
            if isinstance(last_error, _NonRetryableError):
                break
            self._schedule_next_request(backoff_seconds)
        self._consecutive_failure_count = previous_failure_count + 1
        raise last_error

    def resolve_url(self, url: str | httpx.URL) -> httpx.URL:
        """Return `url` with the scheme and host of the API URL override, if there is one."""
        if self._api_url is None:
            return httpx.URL(url)
        return self._api_url.copy_with(raw_path=httpx.URL(url).raw_path)

    def _schedule_next_request(self, seconds: float) -> None:
        self._next_request_time = max(self._next_request_time, time.monotonic() + seconds)

    def _prepare_request(self, request: httpx.Request) -> None:
        """Apply the URL override and the rate limit. httpx also calls this hook for redirects."""
        request.url = self.resolve_url(request.url)
        request.headers["Host"] = request.url.netloc.decode()
        time.sleep(max(0, self._next_request_time - time.monotonic()))
        self._schedule_next_request(self._interval_seconds)

    def _download_body(self, url: str) -> bytes:
        try:
            with self._http.stream("GET", self.resolve_url(url)) as response:
                self._check_status(response)
                return _read_body(response)
        except (httpx.TooManyRedirects, httpx.InvalidURL) as error:
            raise _NonRetryableError(f"has an invalid or looping redirect ({error})") from error
        except httpx.HTTPError as error:
            raise ParseError(
                f"gave no complete response ({error or type(error).__name__})"
            ) from error

    def _check_status(self, response: httpx.Response) -> None:
        if response.is_success:
            return
        status_code = response.status_code
        cause = f"answered {status_code} {httpx.codes.get_reason_phrase(status_code)}".strip()
        if status_code in (404, 410):
            raise NotFoundError(cause)
        if status_code < 500 and status_code not in _RETRYABLE_STATUS_CODES:
            raise _NonRetryableError(cause)
        retry_after_seconds = _parse_retry_after(response.headers.get("Retry-After", ""))
        if status_code == httpx.codes.TOO_MANY_REQUESTS:
            self._interval_seconds = min(
                self._interval_seconds * INTERVAL_GROWTH_FACTOR, MAX_INTERVAL_SECONDS
            )
            self._schedule_next_request(self._interval_seconds)
            if retry_after_seconds is None:
                retry_after_seconds = DEFAULT_RETRY_AFTER_SECONDS
        if retry_after_seconds is None:
            raise ParseError(cause)
        if retry_after_seconds > MAX_RETRY_AFTER_SECONDS:
            raise ServerUnavailableError(
                f"sent a Retry-After of {retry_after_seconds / 60:,.0f} minutes"
            )
        if retry_after_seconds > READ_TIMEOUT_SECONDS:
            print_message(
                f"The server {cause}. Waiting {retry_after_seconds:.0f} s before the next request."
            )
        self._schedule_next_request(retry_after_seconds)
        raise ParseError(cause)


def _read_body(response: httpx.Response) -> bytes:
    deadline = time.monotonic() + TOTAL_TIMEOUT_SECONDS
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > MAX_FILE_BYTES:
            raise _NonRetryableError(FILE_TOO_LARGE_MESSAGE)
        if time.monotonic() > deadline:
            raise ParseError(f"timed out after {TOTAL_TIMEOUT_SECONDS:.0f} s")
    return bytes(body)


def _parse_retry_after(retry_after: str) -> float | None:
    """Parse a `Retry-After` value, in seconds or as a date. Return None if it is neither."""
    with contextlib.suppress(ValueError):
        return max(0.0, float(retry_after))
    with contextlib.suppress(ValueError, OverflowError):
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    return None
