"""The page in a real browser, against a real server."""

import re
import shutil
from contextlib import ExitStack

import pytest
from serving import Served

from dawg_solver.board import read_cgp, read_gcg

sync_api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
expect = sync_api.expect
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
MARKUP = "<img/src=x/onerror=alert(1)>"
SEED, RACK, WORD, PHONY = 2, "IORSTTX", "riot", "xort"
PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
ROW = "15/15/15/15/15/15/15/{}/15/15/15/15/15/15/15"


class Tab:
    """A page, and what a user does with it."""

    def __init__(self, page, url):
        self.page, self.url = page, url

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def go(self, view):
        self.page.goto(f"{self.url}#{view}")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def square(self, name):
        return self[f"[data-square={name}]:visible"]

    def type(self, square, text, down=False):
        self.square(square).click()
        if self.square(square).get_attribute("data-cursor") != ("down" if down else "across"):
            self.square(square).click()
        self.page.keyboard.type(text)

    def shows(self, letters, kind=".cell:not(.fresh)"):
        """The letters on the board, row by row."""
        expect(self[f"{kind}:visible b"]).to_have_text(list(letters))

    def paste(self, text):
        self.press("Open")
        self["#open-dialog textarea"].fill(text)
        self.press("Open it")

    def saved(self, kind):
        self.press("Save")
        self["#save-dialog select"].select_option(kind)
        with self.page.expect_download() as download:
            self.press("Download")
        return download.value.path().read_text(encoding="utf-8")

    def start(self, seed, **options):
        """A game whose deal is known."""

        def seeded(route):
            route.continue_(post_data=route.request.post_data_json | {"seed": seed})

        self.page.route("**/api/game", seeded, times=1)
        self.go("play?new")
        for name, value in options.items():
            self[f"#lobby [name={name}][value={value}]"].check()
        self.press("Start the game")
        expect(self["#game-status:visible"]).to_contain_text("Your turn")

    def rack(self):
        return "".join(self["#game-rack b"].all_inner_texts())

    def fits(self):
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return width <= self.page.viewport_size["width"]


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with sync_api.sync_playwright() as playwright:
        yield (opened := playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET))
        opened.close()


@pytest.fixture
def visit(browser, server):
    """Open a view, and afterwards see that it asked no other site and met no error."""
    faults = []

    def note(message):
        if "Failed to load resource" not in message.text:  # as when bad input is refused
            faults.append(message.text)

    def open_tab(view, at=server, width=1280, **options):
        context = browser.new_context(viewport={"width": width, "height": 800}, **options)
        page = tabs.enter_context(context).new_page()
        page.on("request", lambda asked: at.url in asked.url or faults.append(asked.url))
        page.on("console", note)
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        (tab := Tab(page, at.url)).go(view)
        return tab

    with ExitStack() as tabs:
        yield open_tab
    assert faults == []


def test_words_come_as_they_are_typed(visit):
    tab = visit("words")
    expect(tab["#words-rack"]).to_be_focused()
    tab.page.keyboard.type("quizze?")
    expect(tab["#words-groups h2"].first).to_contain_text("Bingos")
    expect(tab[".bingos .word"]).to_have_text(["QUIZZEd33", "QUIZZEr33", "QUIZZEs33"])
    expect(tab[".bingos .blank"]).to_have_text(["d", "r", "s"])
    tab.press("QUIZ, 22 points")
    expect(tab["#word .tile b"]).to_have_text(["S"])
    tab["#words-filters summary"].click()
    tab.page.get_by_label("Must not have").fill("rs")
    tab.page.reload()
    expect(tab[".bingos .word"]).to_have_text(["QUIZZEd33"])
    tab["#words-rack"].fill("a1")
    expect(tab["#words-status"]).to_contain_text("'1'")
    tab.press("Draw a rack")
    expect(tab["#words-rack"]).to_have_value(re.compile(r"^[A-Z?]{7}$"))
    tab.go("words?pattern=*")
    expect(tab["#words-status"]).to_have_text("274,928 words.")
    assert tab[".word"].count() < 1500
    nines = tab["section.card:has(h2:text-is('9 letters'))"]
    nines.get_by_text("more").click()
    expect(nines.locator(".word")).to_have_count(348)


def test_a_board_is_set_up_advised_on_and_kept(visit, english):
    tab = visit("board")
    tab.type("D8", "kron")
    tab.page.keyboard.press("Shift+A")
    tab.type("E7", "cruisk", down=True)
    expect(tab["#board-notices p"]).to_contain_text(["CRUISK is not in", "2 K (the set has 1)"])
    expect(tab.square("D8")).to_have_class(re.compile("doubt"))
    tab.page.keyboard.press("Backspace")
    tab.page.keyboard.type("e\n")
    tab.page.keyboard.type("zebrast")
    tab["#board-score1"].fill("26")
    expect(tab["#board-notices"]).to_be_hidden()
    position = read_cgp(tab.saved("cgp"), english)
    assert (position.racks[0], position.scores) == ("ZEBRAST", (0, 26))
    assert position.board.tile_at("H8").blank
    advice = position.advise()
    expect(tab["#advice .choice"]).to_have_text(list(map(str, advice)))
    tab["#advice .choice"].nth(3).click()
    tab.shows([placed.tile for placed in advice[3].move.placed], ".fresh")
    tab.press(f"Play {advice[0]}")
    expect(tab["#board-score1"]).to_have_value(str(advice[0].score))
    tab["header a[href='#words']"].click()
    tab.page.go_back()
    tab.page.reload()
    expect(tab["#board-score0"]).to_have_value("26")
    tab.press("Undo")
    tab.shows("CKRONaUISE")
    expect(tab["#board-rack"]).to_have_value("zebrast")


def test_a_slow_answer_mixes_no_two_positions(visit):
    tab = visit("board")
    tab.paste(ROW.format("3KRONA7") + " CEIRSTU/ 10/28 0")
    tab.shows("KRONA")
    tab.page.route("**/api/position", lambda route: None, times=1)  # never answered
    tab["#board-typed"].fill("pass")
    with tab.page.expect_request("**/api/position"):
        tab.press("Play it")
    tab.page.get_by_label("Set up tiles").check()
    tab.type("A1", "z")
    tab["#board-rack"].fill("a1")
    expect(tab["#board-error"]).to_contain_text("'1'")
    expect(tab["#board-score0"]).to_have_value("28")
    tab.shows("KRONA")
    tab["#board-score1"].fill("99")
    tab.page.reload()
    expect(tab["#board-score1"]).to_have_value("99")


def test_what_was_typed_outlasts_a_reload_and_a_look_at_another_turn(visit):
    tab = visit("board")
    tab["#board-typed"].fill("8d krona")
    tab.shows("KRONA", ".fresh")
    tab.page.reload()
    tab.shows("KRONA", ".fresh")
    tab.press("Play it")
    tab.shows("KRONA")
    tab.type("A1", "qi")
    tab.page.reload()
    tab.shows("QI", ".fresh")
    tab["#board-rack"].fill("zebras")
    tab.press("Earlier turn")
    tab.shows("")
    tab.press("Undo")
    expect(tab["#board-rack"]).to_have_value("zebras")


def test_changing_sides_takes_up_the_other_rack(visit):
    tab = visit("board")
    tab.paste(ROW.format("3KRONA7") + " CEIRSTU/AEQ? 10/28 0")
    tab.shows("KRONA")
    for rack, known, score in ("AEQ?", "CEIRSTU", "28"), ("CEIRSTU", "AEQ?", "10"):
        tab.press("Change sides")
        expect(tab["#board-rack"]).to_have_value(rack)
        expect(tab["#board-opponent"]).to_have_value(known)
        expect(tab["#board-score0"]).to_have_value(score)


def test_a_move_is_rated_and_a_simulation_stopped(visit):
    tab = visit("board")
    expect(tab["#board-unseen"]).to_contain_text("100 unseen")
    tab.page.evaluate(PASTE, ROW.format("3KRONA7") + " CEIRSTU/ 0/28 0")
    tab.shows("KRONA")
    tab.page.get_by_label("Enter a move").check()
    tab.type("E7", "cue", down=True)
    expect(tab["#board-draft"]).to_have_text("E7 CRUE scores 6.")
    tab.press("Rate it")
    expect(tab["#advice-status"]).to_contain_text("E7 CRUE gives up")
    expect(tab["#advice tr"].last).to_contain_text("yours")
    tab["#advice-seconds"].select_option("120")
    tab.press("Simulate")
    expect(tab["#advice th"]).to_contain_text(["Wins"])
    expect(tab["#advice-progress"]).to_be_visible()
    with tab.page.expect_event("requestfailed"):
        tab.press("Stop")
    expect(tab["#advice-progress"]).to_be_hidden()
    expect(tab["#advice tr:has-text('yours')"]).to_contain_text("%")


def test_a_score_sheet_is_entered_saved_and_reviewed(visit):
    tab = visit("board")
    tab.press("New")
    tab.page.get_by_label("First player").fill(MARKUP)
    tab.press("Clear the board")
    tab["#board-rack"].fill("aeinrst")
    for count, play in enumerate(["8g rain", "i6 quiz", "pass", "9I ZOOQ"], 1):
        tab["#board-typed"].fill(play)
        tab["#board-typed"].press("Enter")
        expect(tab["#board-sheet li"]).to_have_count(count)
    expect(tab["#board-notices"]).to_contain_text("ZOOQ is not in the lexicon")
    tab.press("take it off")
    tab.shows("QURAINZ")
    expect(tab["#board-sheet h3"]).to_have_text([MARKUP, "Second"])
    record = read_gcg(tab.saved("gcg"))
    assert [event.total for event in record.events] == [8, 33, 8, 57, 33]
    tab["#board-sheet button"].first.click()
    expect(tab["#advice-status"]).to_contain_text("8G RAIN gives up")
    tab.press("Review the game")
    review = tab.page.frame_locator("iframe")
    expect(review.locator("h1")).to_contain_text(MARKUP)
    review.get_by_role("button", name="Next turn").click()
    expect(review.locator("#where")).to_contain_text("2")
    tab.page.go_back()
    expect(tab["#board-rack"]).to_have_value("AEINRST")


def test_a_file_is_opened_and_its_endgame_solved(visit, nearly_over, english):
    tab = visit("board")
    tab.type("H8", "qi")
    tab.paste("15/15/oops")
    expect(tab["#open-error"]).not_to_be_empty()
    tab.shows("QI")
    file = {"name": "game.gcg", "mimeType": "text/plain", "buffer": nearly_over.encode("utf-16")}
    tab["#open-dialog [type=file]"].set_input_files(file)
    tab.press("Solve")
    position = read_gcg(nearly_over).position(english)
    expect(tab["#advice td.figure"].first).to_have_text(
        f"{position.solve().value:+}".replace("-", "−")
    )
    assert tab.saved("grid") == f"{position.board}\n"


def test_a_game_by_keyboard_and_mouse(visit):
    tab = visit("words")
    tab.start(SEED, opponent="expert", common="on")
    assert tab.rack() == RACK
    tab["#game .typist"].focus()
    tab.page.keyboard.type(PHONY + "\n")
    expect(tab["#game-status"]).to_contain_text("not a valid word")
    tab.page.keyboard.press("Escape")
    for _ in range(5):
        tab.page.keyboard.press("ArrowLeft")
    tab.page.keyboard.type(WORD)
    expect(tab["#game-play"]).to_contain_text("Play for")
    tab.page.reload()
    tab.shows(WORD.upper(), ".fresh")
    tab["#game .typist"].press("Enter")
    expect(tab["#game-status"]).to_contain_text("Expert played")
    tab.press("Undo")
    tab.shows("")
    assert sorted(tab.rack()) == sorted(RACK)
    first = tab.rack()[0]
    tab["#game-rack button"].first.drag_to(tab.square("H8"))
    tab.shows(first, ".fresh")
    tab.square("H8").drag_to(tab["#game-rack button"].last)
    assert tab.rack()[-1] == first
    tab.press("Exchange")
    tab["#exchange-tiles button"].last.click()
    tab.press("Exchange them")
    expect(tab["#game-sheet .play"].first).to_have_text(f"swap {first}")
    expect(tab["#game-status"]).to_contain_text("Your turn")
    tab.press("Hint")
    expect(tab["#game-hints .choice"]).to_have_count(3)
    tab.press("Play")
    expect(tab["#game-sheet li"]).to_have_count(4)
    tab.start(1)
    tab.go("play?new")
    tab.page.get_by_role("link", name="against Expert").click()
    expect(tab["#game-sheet li"]).to_have_count(4)


def test_a_game_begun_by_keyboard_can_be_typed_in_at_once(visit):
    tab = visit("play?new")
    tab["#lobby .primary"].press("Enter")
    expect(tab["#game .typist"]).to_be_focused()
    first = tab.rack()[0].replace("?", "A")
    tab.page.keyboard.type(first.lower())
    expect(tab.square("H8")).to_have_class(re.compile("fresh"))


def test_a_game_by_touch_ends_in_a_review(visit):
    tab = visit("words", width=320, has_touch=True, is_mobile=True, color_scheme="dark")
    tab.start(SEED, opponent="greedy")
    tab.square("H8").tap()
    for letter in WORD.upper():
        tab[f"#game-rack [aria-label={letter}]"].first.tap()
    assert tab.fits()
    tab["#game-play"].tap()
    for turns in range(2, 100, 2):
        expect(tab["#game-sheet li"].nth(turns - 1)).to_be_attached()
        if tab["#game-end"].is_visible():
            break
        tab["#game-pass"].dispatch_event("click")
    expect(tab["#game-result"]).to_contain_text("Greedy won by")
    assert tab.fits()
    tab.page.reload()
    tab.press("Review the game")
    expect(tab.page.frame_locator("iframe").locator("h1")).to_contain_text("greedy")
    assert tab.fits()


def test_other_tiles_and_layout_and_a_restart(visit, tmp_path):
    words, layout = tmp_path / "words.txt", tmp_path / "small.toml"
    words.write_text(f"coche\t{MARKUP}\ncoches\nniño\ncalle\n", encoding="utf-8")
    layout.write_text('rack_size = 4\nsquares = """\n' + ". 2L . . . 4W .\n" * 7 + '"""')
    options = "--lexicon", words, "--tiles", "spanish", "--layout", layout
    with Served(*options) as first:
        tab = visit("words?rack=coche", first, width=320)
        tab[".bingos .word"].click()
        expect(tab[".definition"]).to_have_text(MARKUP)
        tab.go("board")
        tab.type("B4", "co?che")
        tab.type("C1", "ñ")
        tab.shows(["Ñ", "C", "O", "ch", "E"])
        tab.page.keyboard.press("Backspace")
        tab["#board-rack"].fill("alle")
        expect(tab["#advice .choice"]).to_contain_text(["B4 CALLE"])
        assert tab.fits()
    tab["#board-rack"].fill("s")
    expect(tab["#trouble"]).to_contain_text("not answering")
    with Served(*options, port=first.port):
        expect(tab["#advice .choice"]).to_have_text(["4B COchES"])
        expect(tab["#trouble"]).to_be_hidden()
