"""The live page of `judge serve`, in Chromium."""

import http.client
import signal
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from batches import WRONG, problems
from harness import wait_until
from packages import ECHO, data, package
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

pytestmark = pytest.mark.native

MARKUP = "<img src=x onerror=alert(1)>"


class Page:
    def __init__(self, browser):
        self.browser, self.driver, self.one = browser, browser.driver, browser.one
        self.script = browser.driver.execute_script

    def open(self, url):
        self.driver.get(url)

    def text(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])]"
        script += ".filter((e) => e.checkVisibility()).map((e) => e.textContent).join(' ')"
        return self.script(script, selector)

    def shows(self, selector, phrase):
        wait_until(lambda: phrase in self.text(selector))

    def keys(self):
        rows = "document.querySelectorAll('section:not([hidden]) .rows > *')"
        return self.script(f"return [...{rows}].map((row) => row.dataset.key)")

    def lists(self, ids):
        wait_until(lambda: self.keys() == ids)

    def press(self, label, within="//main"):
        path = f"{within}//*[self::button or self::a][.='{label}'][not(ancestor::*[@hidden])]"
        path += "[not(@aria-disabled='true' or @aria-busy)]"
        wait_until(lambda: self.driver.find_elements(By.XPATH, path))[0].click()

    def answer(self, label):
        self.press(label, "//dialog")
        wait_until(lambda: not self.browser.all("dialog"))

    def choose(self, name, value):
        wait_until(lambda: self.browser.all(f"[name={name}] [value={value}]"))
        Select(self.one(f"[name={name}]")).select_by_value(value)

    def point_at(self, selector):
        ActionChains(self.driver, duration=0).move_to_element(self.one(selector)).perform()

    def sign_in(self, token):
        self.shows("form [role=alert]", "token")
        self.one("[type=password]").send_keys(token + "\n")


@pytest.fixture
def page(judge, browser):
    problems(judge)
    yield Page(browser)
    # The browser itself logs each refusal and outage.
    assert [text for text in browser.complaints() if "Failed to load resource" not in text] == []


def idle_server(site):
    """With no worker, all that it is sent stays in the queue."""
    nats = site.nats()
    return site.server("--queue", nats.url), nats


def row(submission):
    return f"[data-key='{submission}']"


@pytest.fixture
def proxy():
    """Gives a function that puts a server below /contest/judge/, and gives that address."""
    prefix = "/contest/judge"

    class Forwarder(BaseHTTPRequestHandler):
        def forward(self):
            if not self.path.startswith(prefix):
                return self.send_error(404)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            upstream = http.client.HTTPConnection("127.0.0.1", front.upstream_port, timeout=60)
            try:
                path = self.path.removeprefix(prefix) or "/"
                upstream.request(self.command, path, body, dict(self.headers))
                reply = upstream.getresponse()
                content = reply.read()
            except (OSError, http.client.HTTPException):
                return self.send_error(502)
            finally:
                upstream.close()
            self.send_response(reply.status)
            self.send_header("Content-Type", reply.getheader("Content-Type", "text/plain"))
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = do_DELETE = forward  # noqa: N815

    def before(server):
        front.upstream_port = server.port
        return f"http://127.0.0.1:{front.server_port}{prefix}/"

    with ThreadingHTTPServer(("127.0.0.1", 0), Forwarder) as front:
        threading.Thread(target=front.serve_forever, daemon=True).start()
        yield before
        front.shutdown()


def test_a_link_survives_signing_in_and_reloading_behind_a_proxy(judge, site, page, proxy):
    judge.environment["JUDGE_TOKEN"] = "sesame"
    server = site.server()
    submission = server.done(server.submit(f"{WRONG} # {MARKUP}", author=MARKUP))["id"]
    link = f"{proxy(server)}#submission={submission}"
    page.open(link)
    page.sign_in("wrong")
    page.shows("form", "That is not the token.")
    assert page.text(".board") == ""
    page.sign_in("sesame")
    page.shows(".source", MARKUP)
    assert page.driver.current_url == link and page.text("form") == ""
    page.driver.refresh()
    page.shows(".result", "secret/1: wrong answer")
    page.press("Rejudge")
    page.shows(".notice", "will be graded again")
    page.press("Submissions")
    page.shows(row(submission), MARKUP)
    assert page.one(f"{row(submission)} a").get_attribute("href") == link
    assert page.browser.all("img") == []
    server.stop()
    page.shows(".health", "status 502")
    server.start()
    page.shows(".health", "Live")
    page.press("Sign out")
    page.shows("form", "needs its token")


def test_updates_go_on_after_a_click_on_a_tile(site, page):
    server = site.server()
    first = server.submit()
    page.open(server.url)
    page.lists([first])
    page.one("[data-status=done]").click()
    second = server.submit(WRONG)
    page.lists([second, first])
    page.shows("[data-status=done][aria-pressed=true] b", "2")
    assert page.driver.switch_to.active_element == page.one("[data-status=done]")


def test_a_long_queue_shows_its_head_and_a_search_finds_the_oldest(site, page):
    server, _ = idle_server(site)
    oldest = server.submit(author="Ada & co")
    others = [server.submit(author="bob") for _ in range(210)]
    page.open(server.url)
    page.lists(others[:-51:-1])
    page.press("Older")
    page.lists(others[-51:-101:-1])
    page.one("[name=search]").send_keys("Ada & c")
    page.lists([oldest])
    page.press("Queue")
    page.lists([oldest, *others[:49]])
    page.shows(".caption", "The first 50 of 211 jobs")
    page.press("Cancel")
    assert server.done(oldest)["verdict"] == "JE"
    page.shows(row(oldest), "over")
    page.point_at("h1")
    page.lists(others[:50])


def test_nothing_moves_under_the_reader(site, page):
    server, _ = idle_server(site)
    ids = [server.submit(author="ada")]
    first = row(ids[0])
    page.open(server.url)
    page.lists(ids)

    def stays_put():
        place = page.one(first).location
        ids.insert(0, server.submit())
        page.shows(".catch-up", f"Show {len(ids) - 1} new")
        assert page.one(first).location == place

    page.point_at(first)
    stays_put()
    page.one(f"{first} summary").send_keys(Keys.ENTER)
    page.point_at("h1")
    page.shows(".source", "import sys")
    page.script("getSelection().selectAllChildren(arguments[0])", page.one(".source pre"))
    server.call("POST", f"/v1/submissions/{ids[-1]}/cancel")
    stays_put()
    page.shows(f"{first} .state", "JE")
    assert "import sys" in page.script("return String(getSelection())")
    assert page.driver.switch_to.active_element == page.one(f"{first} summary")
    page.press("Show new result")
    page.shows(".result", "cancelled")
    page.press("Show 2 new")
    page.lists(ids)
    page.browser.emulate(360, "dark")
    assert page.script("return document.documentElement.scrollWidth") <= 360


def test_a_scrolled_list_stays_put_and_its_rows_stay_true(site, page):
    server, _ = idle_server(site)
    ids = [server.submit() for _ in range(40)][::-1]
    page.open(f"{server.url}/#status=queued")
    page.lists(ids)
    page.script("scrollTo(0, 500)")
    server.call("POST", f"/v1/submissions/{ids[0]}/cancel")
    server.call("DELETE", f"/v1/submissions/{ids[1]}")
    newest = server.submit()
    page.shows(row(ids[0]), "JE")
    page.shows(row(ids[1]), "deleted")
    page.shows(".catch-up", "Show 1 new")
    assert (page.keys(), page.script("return scrollY")) == (ids, 500)
    page.script("scrollTo(0, 0)")
    page.lists([newest, *ids[2:]])


def test_an_outage_is_told_and_then_forgotten(site, page):
    server = site.server()
    submission = server.done(server.submit(WRONG))["id"]
    page.open(server.url)
    page.lists([submission])
    server.stop()
    page.one(f"{row(submission)} summary").send_keys(Keys.ENTER)
    page.shows(".health", "Out of date The server cannot be reached.")
    server.start()
    page.shows(".result", "wrong answer")
    page.shows(".health", "Live")
    assert "cannot be reached" not in page.text("main")


def test_a_hung_server_does_not_look_healthy(site, page):
    server = site.server()
    page.open(server.url)
    page.shows(".health", "Live")
    server.process.send_signal(signal.SIGSTOP)
    page.shows(".health", "Out of date The server does not answer.")
    assert page.driver.title.startswith("Out of date")
    server.process.send_signal(signal.SIGCONT)
    page.lists([server.submit()])
    page.shows(".health", "Live")


def test_the_page_says_when_nats_is_down(site, page):
    server, nats = idle_server(site)
    page.open(server.url)
    page.shows(".health", "No worker is running.")
    nats.stop()
    submission = server.submit()
    page.shows(".health", "NATS is down.")
    page.shows(row(submission), "queued")
    nats.start()
    site.worker(server, nats)
    page.shows(f"{row(submission)} .state", "AC")
    page.shows(".health", "Live")


def test_a_row_shows_its_progress_and_times(judge, site, page):
    files = {"problem.yaml": "", ".timelimit": "500"} | data("secret/2", "secret/3", text="2\n")
    package(judge, files, name="problems/patient")
    server = site.server("-j", 1)
    stuck = server.submit("import time\nif input() != '1': time.sleep(1000)\nprint(1)", "patient")
    server.await_tests(stuck)  # Until its problem is prepared, another would pass it.
    waiting = server.submit()
    page.open(server.url)
    page.shows(f"{row(stuck)} .state", "1/3")
    page.shows(row(stuck), "runs ")
    page.shows(row(waiting), "waits ")
    server.call("DELETE", f"/v1/submissions/{stuck}")
    page.shows(row(waiting), "took ")


def test_rejudging_cancelling_and_deleting(site, page):
    server, _ = idle_server(site)
    chosen, other = server.submit(), server.submit(problem="other")
    server.call("POST", f"/v1/submissions/{other}/cancel")
    page.open(f"{server.url}/#submission={chosen}")
    page.press("Cancel")
    page.press("Rejudge")
    page.shows("p.state", "JE queued again")
    page.press("Cancel")
    server.done(chosen)

    page.press("Submissions")
    page.choose("problem", "echo")
    page.press("Rejudge matches…")
    page.shows("dialog", "problem “echo”")
    page.answer("Go back")
    assert server.status(chosen) == "done"
    page.press("Rejudge matches…")
    page.answer("Rejudge")
    page.shows(".notice", "1 submission will be graded again.")
    assert (server.status(chosen), server.status(other)) == ("queued", "done")
    page.press("Queue")
    page.press("Cancel all rejudgings")
    page.answer("Cancel them")
    server.done(chosen)
    page.point_at("h1")
    run = server.call("POST", "/v1/runs", {"language": "python3", "source": ECHO})[1]["id"]
    page.lists([run])
    page.press("Delete")
    page.answer("Delete")
    page.shows(".notice", "Deleted the run")
    assert server.call("GET", f"/v1/runs/{run}")[0] == 404

    page.press("Submissions")
    page.press(chosen[:8])
    page.press("Delete")
    page.answer("Delete")
    page.shows("p.state", "There is no such submission.")
    assert server.call("GET", f"/v1/submissions/{chosen}")[0] == 404


def test_a_solution_is_tried_on_the_samples(judge, site, page):
    package(judge, data("sample/1", text="4711\n"), name="problems/sampled")
    package(judge, {"data/sample/1.in.statement": "1\n"}, name="problems/shown")
    server = site.server()
    page.open(f"{server.url}/#view=try")
    page.choose("samples_of", "sampled")
    page.shows(".about", "4711")
    page.choose("run_language", "python3")
    page.one("textarea").send_keys(WRONG, Keys.CONTROL, Keys.ENTER)
    page.shows(".try .state", "WA")
    page.shows(".outcome", "4711")
    page.one("[type=file]").send_keys(str(judge.folder / judge.file("a.py", ECHO)))
    wait_until(lambda: page.one("textarea").get_property("value") == ECHO)
    page.press("Run on the samples")
    page.shows(".try .state", "AC")
    page.choose("samples_of", "echo")
    page.press("Run on the samples")
    page.shows(".notice", "echo has no samples")
    page.choose("samples_of", "shown")
    page.shows(".about", "they cannot be run")
    assert server.get("/v1/submissions")["submissions"] == []
