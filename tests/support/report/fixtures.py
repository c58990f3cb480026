import shutil

import duckdb
import pytest
from playwright.sync_api import sync_playwright

from support.harness import run_cli

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


class ReportBrowser:
    """A Playwright page that records console output, errors and network requests in `errors`."""

    def __init__(self, page):
        self.page, self.errors, self.scroll_widths = page, [], []
        page.on("console", lambda message: self.errors.append(message.text))
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("requestfailed", lambda request: self.errors.append(request.url))
        page.on("request", self._record_network_request)

    def _record_network_request(self, request):
        if not request.url.startswith(("file:", "data:")):
            self.errors.append(request.url)

    def open_page(self, home, url="index.html"):
        self.page.goto(f"{(home / 'report').as_uri()}/{url}")
        return self.wait_for_text()

    def open_link(self, link):
        with self.page.expect_navigation():
            link.click()
        return self.wait_for_text()

    def select_options(self, **options):
        for name, option in options.items():
            self.page.select_option(f"select[name={name}]", str(option))
            self.wait_for_text()

    def wait_for_text(self):
        """Wait until the page is drawn, record its scroll width, and return its text."""
        self.page.wait_for_selector("main[aria-busy=false]")
        self.scroll_widths.append(self.page.evaluate("document.documentElement.scrollWidth"))
        return self.page.inner_text("body")

    def find_panel(self, title):
        return self.page.locator("section:visible", has=self.page.locator("h2", has_text=title))

    def read_column(self, label, within=None):
        """Return the cells under `label` in the first table of the locator `within` or the page."""
        header, *rows = (
            (within or self.page)
            .locator("table")
            .first.evaluate("t => [...t.rows].map(r => [...r.cells].map(c => c.textContent))")
        )
        return [row[header.index(label)] for row in rows]

    def read_numbers(self, label, within=None):
        cells = self.read_column(label, within)
        return [float(cell.replace("−", "-").replace(",", "")) for cell in cells]

    def visit_pages(self, home):
        """Return the text of one page of each type that is reachable by links, by file name."""
        text_by_name, queue = {}, ["index.html"]
        while queue:
            url = queue.pop(0)
            if (name := url.split("?")[0]) not in text_by_name:
                text_by_name[name] = self.open_page(home, url)
                assert self.page.locator("#empty-state").is_hidden() or name == "index.html", url
                assert not {"NaN", "undefined", "null"} & set(text_by_name[name].split()), url
                queue += self.page.evaluate(
                    "[...document.links].filter(a => a.offsetParent)"
                    ".map(a => a.getAttribute('href'))"
                )
        return text_by_name


# Module scope, because Playwright's event loop would conflict with tests in other modules.
@pytest.fixture(scope="module")
def chromium():
    if not CHROMIUM:
        pytest.skip("Chromium is absent: apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def browser(chromium):
    """An offline `ReportBrowser`. The test fails if it records any error."""
    with chromium.new_context(offline=True) as context:
        report_browser = ReportBrowser(context.new_page())
        yield report_browser
    assert report_browser.errors == []


@pytest.fixture
def make_patched_home(demo_home, tmp_path):
    """`make_patched_home(sql)` returns a home with the demo's marts after `sql`, and a report."""

    def make_home(sql, write_report=True):
        home = tmp_path / "Zoë's home #1"
        home.mkdir()
        with duckdb.connect(shutil.copy(demo_home / "marts.duckdb", home)) as marts:
            marts.execute(sql)
        if write_report:
            run_cli(home, "report")
        return home

    return make_home
