"""Routing each request through the proxy that the environment selects for its URL."""

from urllib.request import getproxies, proxy_bypass

import httpx

from rinkhouse.core.errors import RinkhouseError


class EnvironmentProxyTransport(httpx.BaseTransport):
    """Validates a proxy setting only when a request uses it.

    httpx parses every setting when a client is created, and raises on `NO_PROXY=[::1]`.
    """

    def __init__(self) -> None:
        self._proxies = getproxies()
        self._transports: dict[str | None, httpx.HTTPTransport] = {}

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        proxy_key = self._select_proxy_key(request.url)
        if proxy_key not in self._transports:
            self._transports[proxy_key] = self._create_transport(proxy_key)
        try:
            return self._transports[proxy_key].handle_request(request)
        except httpx.TransportError as error:
            if proxy_key is None:
                raise
            raise httpx.ProxyError(
                f"through the proxy in {proxy_key.upper()}_PROXY: {error}"
            ) from error

    def close(self) -> None:
        for transport in self._transports.values():
            transport.close()

    def _select_proxy_key(self, url: httpx.URL) -> str | None:
        """Return `http`, `https` or `all`, or None for a direct connection."""
        proxy_key = next((key for key in (url.scheme, "all") if self._proxies.get(key)), None)
        if proxy_key is None or proxy_bypass(url.netloc.decode()):
            return None
        return proxy_key

    def _create_transport(self, proxy_key: str | None) -> httpx.HTTPTransport:
        proxy = _parse_proxy(proxy_key, self._proxies[proxy_key]) if proxy_key else None
        try:
            return httpx.HTTPTransport(proxy=proxy)
        except ImportError as error:
            raise RinkhouseError(
                f"{str(proxy_key).upper()}_PROXY is a SOCKS proxy, which requires the socksio "
                "package. Install socksio, or set the variable to an HTTP proxy."
            ) from error
        except OSError as error:
            raise RinkhouseError(
                f"Could not load the CA certificates ({error.strerror or error}). "
                "Check SSL_CERT_FILE and SSL_CERT_DIR."
            ) from error


def _parse_proxy(proxy_key: str, address: str) -> httpx.Proxy:
    # The message omits `address`, which may contain a password.
    invalid_proxy = RinkhouseError(
        f"{proxy_key.upper()}_PROXY (or {proxy_key}_proxy) is not a valid proxy URL. "
        "Set it to a URL like http://proxy.example.com:3128, or unset it."
    )
    try:
        proxy = httpx.Proxy(address if "://" in address else f"http://{address}")
        encoded_host = proxy.url.host.encode("idna")
    except (httpx.InvalidURL, ValueError) as error:
        raise invalid_proxy from error
    if not encoded_host or (proxy.url.port or 0) not in range(65_536):
        raise invalid_proxy
    return proxy
