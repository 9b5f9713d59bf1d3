"""The HTML report, in a browser."""

import json

import pytest
from audits import sound
from batches import batch, inline, manifest, read_lines
from contest import contest, render
from harness import ROOT, wait_until
from packages import ECHO, data, echo, package
from selenium.webdriver.common.keys import Keys

pytestmark = pytest.mark.native

TOP_OF = "return arguments[0].getBoundingClientRect().top"


def show(judge, browser, *arguments):
    browser.driver.get(judge.file("report.html", render(judge, "html", *arguments)).as_uri())


def test_a_contests_report(judge, browser):
    contest(judge)
    show(judge, browser)
    everything = [f"s{number}" for number in range(1, 10)]
    assert browser.listed() == everything
    assert browser.texts(".tile b") == ["2", "4", "1", "1", "1"]
    assert browser.texts("tbody tr:first-child > *") == [
        "Zoë",
        "2",
        "100",
        "AC",
        "",
        "AC 100 2 tries",
    ]
    assert browser.texts("tfoot td")[-1] == "1 of 2"

    search = browser.one("input[type=search]")
    search.send_keys("ZOE")
    assert browser.listed() == ["s1", "s2", "s3"] and browser.texts("tbody th") == ["Zoë"]
    browser.one("[data-outcome=AC]").send_keys(Keys.SPACE)
    assert browser.listed() == ["s1", "s3"]
    browser.one("[data-outcome=AC]").click()
    search.send_keys(Keys.BACKSPACE * 3)
    browser.one("select").send_keys("scored")
    assert browser.listed() == ["s2", "s3", "s5"]
    browser.one("select").send_keys(Keys.HOME)
    browser.one("[title='Sort by Submission']").send_keys(Keys.ENTER * 2)
    assert browser.listed() == everything[::-1]
    browser.one("[title='Sort by Author']").click()
    assert browser.texts("tbody th")[-2:] == ["b", "Zoë"]

    browser.one("[title='Open s4']").send_keys(Keys.ENTER)
    wait_until(lambda: browser.all(".details"))
    assert browser.driver.execute_script(TOP_OF, browser.one(".entry")) < 200
    assert browser.texts(".details figcaption")[:5] == [
        "Input",
        "Expected",
        "Actual",
        "Standard error",
        "The checker's picture",
    ]
    assert browser.texts(".differs") == ["777\n"] and browser.texts("mark") == [
        "777",
        "(ends here)",
    ]
    assert browser.texts(".details .strip span") == ["✓", "✗"]
    assert "S=1" in browser.one(".details tbody").text and len(browser.all(".gauge")) == 4
    assert wait_until(lambda: browser.one("img").get_property("naturalWidth")) == 40
    assert browser.complaints() == []


def test_text_stays_text_and_fits_a_phone_in_either_scheme(judge, browser):
    contest(judge)
    show(judge, browser)
    for summary in browser.all(".entry > summary"):
        summary.send_keys(Keys.ENTER)
    wait_until(lambda: len(browser.all(".details")) == 9)
    assert len(browser.all("script")) == 2
    assert browser.all("svg, [onerror], main b:not(.tile b), img:not([src^='data:'])") == []
    assert any("<img src=x onerror=alert(1)></script>" in text for text in browser.texts("pre"))
    backgrounds = set()
    for scheme in ("light", "dark"):
        browser.emulate(360, scheme)
        assert browser.one("html").get_property("scrollWidth") <= 360
        backgrounds.add(browser.one("body").value_of_css_property("background-color"))
    assert len(backgrounds) == 2 and browser.complaints() == []


def test_a_large_report_draws_a_page_and_filters_all(judge, browser):
    contest(judge)
    line = read_lines(judge)["s4"]
    lines = (json.dumps(line | {"id": f"n{n}", "author": f"a{n}"}) + "\n" for n in range(10_000))
    show(judge, browser, judge.file("large.jsonl", "".join(lines)))
    assert len(browser.listed()) == 100 and browser.texts(".tile b") == ["10,000"]
    browser.one("input[type=search]").send_keys("a9999")
    assert browser.listed() == ["n9999"] and browser.complaints() == []


def test_a_long_strip_counts_the_tests_that_agree(judge, browser):
    verdict = judge.run(package(judge), echo(judge))
    patterns = [["AC"] * 30 + ["WA"] + ["SKIP"] * 9, ["AC", "WA"] * 20]
    lines = [
        verdict | {"tests": [verdict["tests"][0] | {"verdict": name} for name in pattern]}
        for pattern in patterns
    ]
    show(judge, browser, judge.file("a.json", json.dumps(lines)))
    assert browser.texts(".row .strip span") == ["✓ 30", "✗", "· 9", "✓ 20", "✗ 20"]


def test_a_verifications_report(judge, browser):
    path = sound(judge, {"submissions/accepted/bad.py": "print(0)"}, name="p")
    judge.call("verify", path, "--report", "report.html")
    browser.driver.get((judge.folder / "report.html").as_uri())
    assert browser.texts("section h2") == ["✗ FAILED p"]
    assert browser.texts(".finding b") == ["unexpected-verdict"]
    assert browser.texts("section thead th") == ["Solver", "Expected", "Result", "sample", "secret"]
    assert browser.texts("section td:nth-child(2)") == ["✗ missed AC", "✓ AC"]
    assert browser.complaints() == []


def test_a_quick_verifications_report_says_what_was_not_checked(judge, browser):
    path = sound(judge, {"submissions/wrong_answer/zero.py": "print(0)"})
    judge.call("verify", path, "--quick", "--report", "report.html")
    browser.driver.get((judge.folder / "report.html").as_uri())
    assert browser.texts(".unchecked") == ["wrong_answer/zero.py: --quick did not check 3 tests."]
    assert browser.all(".recommendation") == [] and browser.complaints() == []


def opened(browser):
    return [text.split()[0] for text in browser.texts(".entry[open] > summary > :first-child")]


def box_of(browser, selector):
    return browser.driver.execute_script(
        "return arguments[0].getBoundingClientRect()", browser.one(selector)
    )


def test_the_address_holds_the_filter_the_order_and_what_is_open(judge, browser):
    contest(judge)
    show(judge, browser)
    browser.one("input[type=search]").send_keys("b")
    assert browser.listed() == ["s4", "s5", "s8", "s9"], "only the author of that very name"
    browser.one("[data-key=s5] summary").click()
    browser.one("[title='Sort by Submission']").send_keys(Keys.ENTER * 2)
    wanted = (["s9", "s8", "s5", "s4"], ["s5"])
    assert (browser.listed(), opened(browser)) == wanted
    link = browser.driver.current_url
    browser.driver.refresh()
    assert (browser.listed(), opened(browser)) == wanted
    assert browser.one("input[type=search]").get_property("value") == "b"
    for _ in range(3):
        browser.driver.back()
    wait_until(lambda: (browser.listed(), opened(browser)) == (["s4", "s5", "s8", "s9"], []))
    browser.driver.back()
    wait_until(lambda: len(browser.listed()) == 9)
    browser.driver.get("about:blank")
    browser.driver.get(link)
    assert (browser.listed(), opened(browser)) == wanted and browser.complaints() == []


def test_a_far_wrong_token_and_a_crashed_line_are_marked_and_in_view(judge, browser):
    numbers = " ".join(map(str, range(5000)))
    tests = [{"input": "5000\n", "output": numbers}]
    wrong = "print(*[-1 if n == 4000 else n for n in range(5000)])"
    batch(
        judge, manifest(judge, inline("w", wrong, tests=tests), inline("c", "\n" * 200 + "1 / 0"))
    )
    show(judge, browser)
    for width in (1280, 360):
        browser.emulate(width, "light")
        browser.driver.get(browser.driver.current_url.split("#")[0] + "#open=w&open=c")
        browser.driver.refresh()
        assert wait_until(lambda: browser.texts("mark")) == ["4000", "-1"]
        assert browser.texts(".source .differs") == ["1 / 0\n"]
        assert browser.one(".source .differs").get_attribute("data-line") == "201"

        def is_within(inner, outer, sides):
            inner, outer = box_of(browser, inner), box_of(browser, outer)
            return outer[sides[0]] <= inner[sides[0]] and inner[sides[1]] <= outer[sides[1]]

        wait_until(lambda: is_within("mark", "pre:has(mark)", ("left", "right")))
        wait_until(
            lambda: is_within(".source .differs", ".source pre:has(.differs)", ("top", "bottom"))
        )


def test_lost_points_are_no_success_and_scores_sort_across_problems(judge, browser):
    half = "import sys; open(sys.argv[3] + 'score_multiplier.txt', 'w').write(input()); exit(42)"
    package(judge, {"output_validator/c.py": half}, "type: scoring", name="problems/scored")
    package(judge, name="problems/plain")
    tries = [("plain", ECHO), ("scored", "print(0.5)"), ("plain", ""), ("scored", ECHO)]
    entries = [
        {"id": n, "author": f"a{n}", "problem": problem, "language": "python3", "source": text}
        for n, (problem, text) in enumerate(tries)
    ]
    batch(judge, manifest(judge, *entries))
    show(judge, browser)
    assert browser.texts(".tile") == ["2Accepted", "1Accepted in part", "1Wrong answer"]
    assert sum(map(int, browser.texts("tbody td:nth-child(2)"))) == 2
    browser.one(".heading [title='Sort by Score']").click()
    assert browser.listed() == ["0", "3", "1", "2"]
    browser.one("[data-key='1'] summary").click()
    assert (
        wait_until(lambda: browser.texts(".details h3"))[0]
        == "AC 50 / 100 secret/1 score 50 out of 100"
    )
    assert browser.all("[data-key='1'] .strip .good, [data-key='1'] .badge.good") == []


def test_headings_stay_over_their_columns_on_a_phone(judge, browser):
    contest(judge)
    show(judge, browser)
    browser.emulate(360, "light")
    frame = browser.one(".scroll")
    browser.driver.execute_script("arguments[0].scrollLeft = 90", frame)
    assert frame.get_property("scrollLeft") == 90
    for column in (1, 3):
        lefts = {
            box_of(browser, f"{part} tr > :nth-child({column})")["left"]
            for part in ("thead", "tbody", "tfoot")
        }
        assert len(lefts) == 1
    for column in (2, 3, 4):
        assert (
            len(
                {
                    box_of(browser, f"{row} > :nth-child({column})")["left"]
                    for row in (".heading", "summary.row")
                }
            )
            == 1
        )


def test_a_dialogue_says_who_spoke(judge, browser):
    interactor = {"output_validator/i.py": "print('<b>', flush=True); input(); exit(43)"}
    problem = package(judge, interactor, "type: interactive")
    judge.run(problem, judge.file("a.py", "input(); print('no')"), "--report", "r.html")
    browser.driver.get((judge.folder / "r.html").as_uri())
    assert wait_until(lambda: browser.texts(".turn")) == ["interactor<b>\n", "submissionno\n"]
    assert browser.texts(".source figcaption") == ["a.py"]


def test_a_sound_verification_is_green_and_plots_every_run(judge, browser):
    path = sound(
        judge, {"submissions/wrong_answer/one.py": "print(1)"} | data("secret/4", text="4\n")
    )
    judge.call("verify", path, "--report", "report.html")
    browser.driver.get((judge.folder / "report.html").as_uri())
    assert browser.texts(".tile") == ["2As expected"] and browser.all(".tile.bad") == []
    assert (len(browser.all("circle.good")), len(browser.all("circle.bad"))) == (7, 3)
    assert box_of(browser, "circle")["right"] < box_of(browser, "line.limit")["left"]
    assert browser.texts(".recommendation")[0].startswith("Recommended time limit: 1 s.")
    assert browser.complaints() == []


def test_a_report_with_no_room_for_every_source_says_so(judge, browser):
    [line] = batch(judge, manifest(judge, inline("a"))).values()
    lines = (
        json.dumps(line | {"id": n, "sources": {"a.py": f"{n:<60000}"}}) + "\n" for n in range(600)
    )
    show(judge, browser, judge.file("large.jsonl", "".join(lines)))
    assert (judge.folder / "report.html").stat().st_size < 32 * 2**20
    assert "The sources of 111 submissions are left out" in browser.texts(".omissions")[0]
    browser.driver.get(browser.driver.current_url + "#open=0&open=599")
    wait_until(lambda: len(browser.all(".details")) == 2)
    assert len(browser.all("[data-key='0'] .source")) == 1
    assert "left out" in browser.texts("[data-key='599'] .details")[0]


@pytest.mark.parametrize("name", ["run-1.json", "batch-1.jsonl", "verify-1.json"])
def test_results_of_the_first_release_open(judge, browser, name):
    show(judge, browser, judge.file(name, (ROOT / "tests/e2e/stored" / name).read_bytes()))
    browser.driver.execute_script(
        "for (const one of document.querySelectorAll('.entry')) one.open = true"
    )
    wait_until(lambda: len(browser.all(".details")) == len(browser.listed()))
    assert "Expected" in browser.texts("figcaption") and "Input" not in browser.texts("figcaption")
    assert browser.all(".differs") and browser.complaints() == []


def test_a_baselines_changes_lead_to_their_submission_and_author(judge, browser):
    contest(judge)
    lines = read_lines(judge)
    lines["s1"]["verdict"] = "TLE"
    del lines["s4"]
    before = judge.file("before.json", json.dumps([*lines.values()]))
    show(judge, browser, "out.jsonl", "--baseline", before)
    assert browser.texts("[aria-label=Changes] tbody tr > *") == [
        *["s1", "Zoë", "checked", "TLE", "AC"],
        *["s4", "b", "checked", "absent", "WA"],
    ]
    browser.one("[aria-label=Changes] [title='Show only b']").click()
    assert browser.listed() == ["s4", "s5", "s8", "s9"]
    browser.one("[aria-label=Changes] [title='Open s4']").click()
    assert opened(browser) == ["s4"] and browser.complaints() == []


def test_a_public_report_with_no_samples_says_so(judge, browser):
    judge.run(package(judge), judge.file("a.py", "print(0)"), "--public", "--report", "r.html")
    browser.driver.get((judge.folder / "r.html").as_uri())
    assert "no samples" in wait_until(lambda: browser.texts(".finding"))[0]
    assert browser.all("pre") == []
