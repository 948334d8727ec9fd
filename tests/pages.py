"""What a person does on the server's page."""

import re

from playwright.sync_api import expect

expect.set_options(timeout=30_000)


def choose(page, files):
    """Add files, given as names with their text or bytes, to the form that shows."""
    uploads = [
        {"name": name, "mimeType": "", "buffer": data.encode() if isinstance(data, str) else data}
        for name, data in files.items()
    ]
    page.locator(".task:not([hidden]) [type=file]").set_input_files(uploads)
    expect(page.locator(".task:not([hidden]) .chosen")).to_contain_text(next(iter(files)))


def status(page):
    return page.locator(".task:not([hidden]) [role=status]")


def settle(page):
    """Wait until the result is that of the latest change."""
    expect(page.locator(".task:not([hidden]) [data-save=json]")).to_have_attribute(
        "href", re.compile("blob:")
    )


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def saved(page, format):
    """Return the name and the bytes of the file that is saved in a format, once it is ready."""
    settle(page)
    link = page.locator(f"[data-save={format}]:visible")
    if not link.count():
        page.locator(".menu summary:visible").click()
    return downloaded(page, link)
