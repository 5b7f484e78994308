"""Drives a console process from outside: over HTTP, and in Chromium."""

import http.client
import json
import os
import shutil
import socket
from contextlib import closing, contextmanager
from urllib.parse import urlencode

from playwright.sync_api import expect, sync_playwright

from tests.stream.harness import PANJUE, RunningAgent, wait_for

expect.set_options(timeout=60_000)


class Console:
    def __init__(self, process):
        def listening():
            assert process.exit_code is None, process.log.read_text()
            return process.said("listening")

        self.process = process
        self.port = wait_for(listening)[-1]["port"]
        self.url = f"http://127.0.0.1:{self.port}/"

    def request(self, path, body=None, headers=None, **query):
        """The response, with its bytes as `body`. There is a POST where there is a body."""
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(
                "GET" if body is None else "POST", f"{path}?{urlencode(query)}", data, headers or {}
            )
            response = connection.getresponse()
            response.body = response.read()
            return response

    def call(self, path, body=None, headers=None, **query):
        response = self.request(f"/api/{path}", body, headers, **query)
        return response.status, json.loads(response.body)


@contextmanager
def services_down():
    """Settings that name a port which is held here and never listened on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{held.getsockname()[1]}"
        yield {"PANJUE_BROKER": address, "PANJUE_REDIS_URL": f"redis://{address}/0", "PANJUE_WEB_PORT": "0"}


@contextmanager
def console_alone(folder, **env):
    with services_down() as down:
        process = RunningAgent([*PANJUE, "console"], folder / "console.log", os.environ | down | env)
        try:
            yield Console(process)
        finally:
            process.stop(grace=0)


@contextmanager
def chromium():
    """The system's Chromium, or else the one that scripts/test had Playwright fetch."""
    path = os.environ.get("PANJUE_TEST_BROWSER") or shutil.which("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        with closing(browser):
            yield browser


@contextmanager
def visit(browser, url, locale="en-US"):
    """A page that must end with no script error, no breach of its policy and no request elsewhere."""
    faults = []
    site = url.partition("#")[0]
    with closing(browser.new_context(locale=locale, viewport={"width": 1360, "height": 860})) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
        page.on("request", lambda request: request.url.startswith(site) or faults.append(request.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        yield page
    assert not faults


def select_in_judgment(page, words):
    """Select the last place where the judgment has these words, as a drag of the mouse would."""
    page.locator(".judgment").click()
    assert page.evaluate(
        """words => {
            const text = document.querySelector(".judgment");
            getSelection().collapse(text, text.childNodes.length);
            return window.find(words, true, true);
        }""",
        words,
    )
