"""The page of a game in a real browser."""

import shutil

import pytest

from dawg_solver import load
from dawg_solver.board import read_gcg, review_game
from dawg_solver.report import html_report

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    sync_api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture(scope="module")
def url(game, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    path.write_text(html_report(*game), encoding="utf-8")
    return path.as_uri()


@pytest.fixture(scope="module")
def tab(browser, url):
    """One for all the tests, since each new one starts a process. With it, what went wrong."""
    page, faults = browser.new_page(), []
    page.on("request", lambda asked: asked.url.startswith(url) or faults.append(asked))
    page.on("console", faults.append)
    page.on("pageerror", faults.append)
    return page, faults


@pytest.fixture
def visit(tab, url):
    """Open the page, and afterwards see that it asked for nothing else and met no error."""
    page, faults = tab
    faults.clear()

    def open_page(address="", width=1280, height=640):
        page.set_viewport_size({"width": width, "height": height})
        page.goto(url + address)
        return page

    yield open_page
    assert faults == []


def letters(page, within):
    return "".join(page.locator(f"{within} text[font-weight]:visible").all_text_contents())


def state(page):
    """The heading of the turn shown, the tiles that lie on the board, and those picked out."""
    heading = page.locator(".step:visible h2").inner_text()
    return heading, letters(page, ".layer"), letters(page, "#chosen")


def test_keys_buttons_and_the_chart_move_between_turns(visit):
    page = visit()
    page.keyboard.press("ArrowLeft")
    assert state(page) == ("1. Ann <b>One</b>", "", "RAIN")
    page.keyboard.press("ArrowRight")
    assert state(page) == ("2. Bo", "RAIN", "QUZ")
    page.click("#next")
    assert state(page)[1:] == ("RAINQUZ", "OO")
    page.click("#next")
    assert state(page) == ("4. Bo", "RAINQUZ", "")  # the withdrawn play is gone
    page.click("#last")
    assert state(page) == ("The record ends here", "RAINQUZiT", "")
    page.click(".stop[href='#turn-2']")
    page.locator(".step[data-address='turn-2']").wait_for()
    assert state(page) == ("2. Bo", "RAIN", "QUZ")


def test_the_address_keeps_the_turn(visit):
    page = visit("#turn-4")
    page.click("#previous")
    page.reload()
    assert (page.url[-7:], state(page)[2]) == ("#turn-3", "OO")
    visit("#turn-99").locator(".step[data-address='turn-1']").wait_for()
    assert state(page)[2] == "RAIN"


def test_a_chosen_move_is_drawn(visit, game):
    page = visit()
    advised = game[1][0].advised.move
    page.locator(".step:visible .options .choice").first.click()
    assert letters(page, "#chosen") == advised.word
    page.locator(".step:visible .bingos .choice", has_text="RETAINS").click()
    assert letters(page, "#chosen") == "RETAINS"
    assert page.locator(".step:visible [aria-pressed=true]").count() == 1


def test_a_turn_tells_all_and_its_text_stays_text(visit, hostile):
    page = visit()
    turn = page.locator(".step:visible")
    assert turn.locator("blockquote").inner_text() == hostile
    assert turn.locator(".rack").get_attribute("aria-label") == "Rack AEINRST"
    assert turn.locator(".verdict").inner_text().startswith("▼")
    assert "93 unseen" in turn.inner_text()
    assert "NASTIER, RETAINS" in page.inner_text("#missed")
    assert page.locator(".stop[href='#turn-1'] .costly").count() == 1
    assert page.title() == "Ann <b>One</b> v Bo"


def test_it_fits_a_phone_and_follows_the_colour_scheme(visit):
    page, backgrounds = visit(width=320), set()
    page.locator(".step:visible .bingos .choice").last.focus()
    board = page.locator("#board").bounding_box()
    assert page.evaluate("scrollY") > 100
    assert (
        0 <= board["y"] < board["y"] + board["height"] < page.locator(":focus").bounding_box()["y"]
    )
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
    assert len(backgrounds) == 2


def test_without_scripts_every_turn_is_shown(browser, url):
    page = browser.new_page(java_script_enabled=False)
    page.goto(url)
    assert page.locator(".step:visible").count() == 6


# Two blanks on every other turn, and at last a long word.
CROWDED = (
    "#player1 a Bartholomew-Featherstonehaugh\n"
    + ">a: AEINS?? -A +0 0\n>b: MMWWOHD -MWW +0 0\n" * 8
    + ">a: AEINRST 8B RETAINS +66 66\n>b: MMWWOHD - +0 0\n>a: DMMOOWW 8B .......WOMMWOD +134 200"
)
LOOK = """() => {
  const box = (selector) => document.querySelector(selector).getBoundingClientRect();
  const step = ".step:not([hidden])", board = box("#board"), verdict = box(`${step} .verdict`);
  const hit = document.elementFromPoint(verdict.left + 5, verdict.top + 5);
  const broken = [], walk = document.createTreeWalker(document.querySelector(step), 4);
  for (let text; (text = walk.nextNode()); ) {
    for (const word of text.data.matchAll(/[A-Za-z]+/g)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (range.getClientRects().length > 1) broken.push(word[0]);
    }
  }
  return {
    broken,
    boardInSight: board.top >= 0 && board.bottom <= innerHeight,
    verdictInSight: Boolean(hit?.closest(".verdict")) && verdict.bottom <= innerHeight,
    tableInCard: box(`${step} table`).right < box(step).right,
    pageFits: document.documentElement.scrollWidth <= innerWidth,
    wideTargets: box(".stop rect").width >= 24,
  };
}"""


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    record = read_gcg(CROWDED)
    path = tmp_path_factory.mktemp("report") / "crowded.html"
    path.write_text(html_report(record, review_game(record, load())), encoding="utf-8")
    return path


def test_two_blanks_make_no_large_page(crowded):
    assert crowded.stat().st_size < 300_000


@pytest.mark.parametrize("size", [(320, 568), (360, 540), (640, 320)])
def test_a_tap_on_the_chart_shows_the_verdict_and_the_board(browser, crowded, size):
    page = browser.new_page(viewport={"width": size[0], "height": size[1]})
    page.goto(crowded.as_uri())
    for turn in (19, 15, 2, 2):
        page.click(f".stop[href='#turn-{turn}']")
        page.locator(f".step[data-address='turn-{turn}']").wait_for()
        look = page.evaluate(LOOK)
        assert look == dict.fromkeys(look, True) | {"broken": []}
    page.close()


def test_a_greater_loss_has_a_greater_mark(browser, crowded):
    page = browser.new_page()
    page.goto(crowded.as_uri())
    widths = [mark.bounding_box()["width"] for mark in page.locator("#chart .costly").all()]
    assert max(widths) > 1.5 * min(widths)
