"""Helpers for the tests of pages, which use the fixture `browser`."""

import re
from contextlib import contextmanager

PHONE = {"viewport": {"width": 360, "height": 740}}
MARKUP = "</p><script>document.title='ran'</script><img src=x onerror=alert(1)> &amp; {{7*7}} \"'"


@contextmanager
def visit(browser, url, *, home=None, **settings):
    """Open a page, and fail if it has an error or asks for anything that is not under `home`."""
    faults = []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with browser.new_context(**settings) as context:
        context.route(re.compile(f"^(?!{re.escape(home or url)})"), refuse)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", note)
        page.goto(url)
        yield page
    assert faults == []


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
