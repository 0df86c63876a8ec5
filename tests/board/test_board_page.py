"""The board's page in Chromium, with its figures checked against the Python API.

Without Playwright and Chromium these tests are skipped, unless BELOT_CHROMIUM names the browser.
"""

import io
import json
import os
import random
import re
import shutil
import threading
from contextlib import ExitStack
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from urllib.parse import urlencode

import pytest

import belot
from belot.board import analysis
from belot.board.fields import Fields, fields_of, reply_json
from belot.board.match import SharedMatch
from belot.display.forms import to_json
from boards import AUCTION, DEAL, LIVE_BELOT, TYPOS, played_round, serving

CHROMIUM = os.environ.get("BELOT_CHROMIUM")
if not CHROMIUM:
    pytest.importorskip("playwright")
    CHROMIUM = shutil.which("chromium") or pytest.skip("needs Chromium", allow_module_level=True)

from playwright.sync_api import expect, sync_playwright  # noqa: E402

expect.set_options(timeout=30_000)
OPENED = belot.Round(deal=DEAL, calls=AUCTION)
WAIT_FOR_SLOW_REQUESTS = "import('./js/api.js').then(({ask}) => ask('match/hint').catch(() => 0))"
MARKUP = '<img src="x"><b>Петък</b>'
# However the networks judge, South is wrong to let the jack of diamonds win the seventh trick.
BLUNDERED = {
    "deal": "N:AJT98.KT..A E:K.AQJ98.JT. S:7..Q987.Q87 W:Q.7.AK.KJT9",
    "bidding_hands": "N:AJT9...A E:.AQJ98.. S:7..87.87 W:Q.7.AK.K",
    "calls": AUCTION,
    "played": "7S KS TS QS 8S 7H 7D QH TD TH KD 9D AC JC QC 8H "
    "9H KH KC 8C JH AS AD 7C JD 9S 9C 8D AH JS TC QD",
}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def shared():
    return SharedMatch(seed=1)


@pytest.fixture
def visit(browser, shared, tmp_path, monkeypatch):
    """Opens the page at a state. It must raise no error, and ask nothing of another address."""
    monkeypatch.chdir(tmp_path)
    problems = []

    def visit(state=(), **settings):
        board = opened.enter_context(serving(shared))
        page = opened.enter_context(browser.new_page(**{"locale": "en-GB", **settings}))
        page.on("pageerror", problems.append)
        page.on("request", lambda sent: board.address in sent.url or problems.append(sent.url))
        page.goto(f"{board.printed}#{urlencode(state)}")
        return page

    with ExitStack() as opened:
        yield visit
    assert problems == []


@pytest.fixture
def hold(monkeypatch):
    """Keeps the server's answers about one moment back, until the event is set."""
    may_answer = threading.Event()

    def hold(module, name, at):
        answer = getattr(module, name)

        def held(fields):
            assert fields["at"] != str(at) or may_answer.wait(60)
            return answer(fields)

        monkeypatch.setattr(module, name, held)
        return may_answer

    return hold


def signed(number, digits=0):
    return (
        f"{number:+z.{digits}f}".replace("-", "−") if round(number, digits) else f"{0:.{digits}f}"
    )


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).last.click()


def move(page, name):
    return page.locator(f'.card-table button[data-move="{name}"]')


def moves_on(page, selector):
    return page.locator(f".card-table {selector}").evaluate_all(
        "all => all.map((c) => c.dataset.move)"
    )


def expect_values(page, values):
    for name, text in values.items():
        expect(move(page, name).locator(".value")).to_have_text(text)
    assert page.locator(".card-table .value").count() == len(values)


def expect_margins(page, round):
    margins = belot.solve_cards(round.position)
    expect_values(page, {card: signed(margin) for card, margin in margins.items()})


def expect_advice(page, view, samples):
    advice = belot.advise(view, samples=samples, seed=1)
    shown, rows = [option for option in advice if option.is_natural], ".option:visible summary"
    expect(page.locator(rows)).to_have_count(len(shown))
    for option, text in zip(shown, page.locator(rows).all_inner_texts(), strict=True):
        figures = re.findall(r"[-+]?\d+\.\d", text.replace("−", "-"))
        wanted = [option.value, *filter(None, [option.high - option.value])]
        assert list(map(float, figures[: len(wanted)])) == pytest.approx(wanted, abs=0.051)
    assert set(moves_on(page, ".best")) == {str(advice.best), *to_json(advice)["just_as_good"]}
    return advice


def record_file(rounds):
    belot.write(contents := io.BytesIO(), rounds)
    return {"name": "club.belot", "mimeType": "text/plain", "buffer": contents.getvalue()}


def test_analysing_a_pasted_deal(visit):
    page = visit()
    page.get_by_label("Paste a deal").fill(DEAL.replace("N:", "Север: "))
    button(page, "Open").click()
    for strain, row in belot.table(DEAL, leader="S").items():
        written = [f"{s.ns}:{s.ew}{s.outcome}" for s in (row.ns_declares, row.ew_declares)]
        cells = [f"{row.points.ns}:{row.points.ew}", signed(row.margin), *written]
        expect(page.locator(f'[data-strain="{strain}"] td')).to_have_text(cells)
    par = belot.par(DEAL)
    summary = f"{par.contract.declarer.name} · {par.score.ns}:{par.score.ew}"
    expect(page.locator("[data-key=par]")).to_contain_text(summary)

    page.locator('[data-key="H EW"]').click()
    expect_margins(page, OPENED)
    move(page, "JD").click()
    expect_margins(page, OPENED.play("JD"))
    move(page, "7D").focus()
    page.keyboard.press("Enter")
    expect_margins(page, OPENED.play("JD 7D"))
    expect(move(page, "AD").or_(move(page, "TD")).and_(page.locator(":focus"))).to_have_count(1)

    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")
    move(page, "KC").click()
    expect_margins(page, OPENED.play("KC"))
    page.reload()
    expect_margins(page, OPENED.play("KC"))
    button(page, "Back to the real line").click()
    expect_margins(page, OPENED)
    page.keyboard.press("ArrowRight")
    expect_margins(page, OPENED.play("JD"))
    with page.expect_download() as saving:
        button(page, "Save as a record").click()
    assert list(belot.read(saving.value.path())) == [OPENED.play("JD 7D")]


def test_a_bookmark_holds_no_token_and_works_only_in_a_browser_that_was_let_in(browser):
    with serving() as board, browser.new_context() as own, browser.new_context() as other:
        page = own.new_page()
        page.goto(f"{board.printed}#{urlencode(fields_of(OPENED) | {'at': 5})}")
        expect_margins(page, OPENED)
        bookmark = page.url
        assert board.token not in bookmark
        (later := own.new_page()).goto(bookmark)
        expect_margins(later, OPENED)
        (stranger := other.new_page()).goto(bookmark)
        expect(stranger.locator("body")).to_contain_text("Open the address that belot board")


def test_the_star_is_on_the_card_that_writes_most(visit):
    round = belot.Round(deal=LIVE_BELOT, calls="AT pass pass pass")
    page = visit(fields_of(round) | {"at": 4})
    expect_margins(page, round)
    assert moves_on(page, ".best") == ["7H"]


def test_changing_a_deal_by_clicking_cards(visit):
    page = visit({"deal": DEAL})
    follow(page, "Change cards")
    for seat, card in ("S", "KC"), ("E", "AC"):
        page.locator(f'.seat[data-seat={seat}] button[data-move="{card}"]').click()
        expect(page.locator(f'.pack button[data-move="{card}"]')).to_be_visible()
    for seat, card in ("E", "KC"), ("S", "AC"):
        page.locator(f'.pack button[data-move="{card}"]').click()
        expect(page.locator(f'.seat[data-seat={seat}] [data-move="{card}"]')).to_be_visible()
    page.locator("[data-key=finish]").click()
    page.locator('[data-key="C NS"]').click()
    swapped = "N:AJ9.K.AT.87 E:KQ.AJ9.87.K S:T87.QT.J9.A W:.87.KQ.QJT9"
    expect_margins(page, belot.Round(deal=swapped, calls="C pass pass pass"))


def test_a_small_share_of_deals_is_not_shown_as_none(visit, monkeypatch):
    advice = analysis.advice

    def rarely_losing(fields):
        answer = advice(fields)
        for reason in answer["reasons"].values():
            reason.update(loses=0.004, gains=0)
        return answer

    monkeypatch.setattr(analysis, "advice", rarely_losing)
    page = visit({"mode": "seat", "seat": "S", "samples": 12})
    page.get_by_label("First five").first.fill("AJ9.K.A.")
    page.keyboard.press("Enter")
    expect(page.locator(".option").last).to_contain_text("loses in <1% of deals and gains in 0%")


def test_bluffs_are_shown_only_on_request(visit):
    page = visit({"mode": "seat", "hand": "J9.J.AT.", "samples": 4})
    advice = expect_advice(page, belot.View("S", "J9.J.AT."), 4)
    page.get_by_label("Show bluffs").check()
    expect(page.locator(".option:visible")).to_have_count(len(advice))
    expect(page.locator('[data-option="C"] summary')).to_contain_text("†")


def test_exact_advice_has_no_intervals_and_gives_its_reasons_in_bulgarian(visit):
    round = belot.Round(**BLUNDERED)
    page = visit(fields_of(round) | {"mode": "seat", "at": 32}, locale="bg-BG")
    expect(page.locator(".advice")).to_contain_text("от всички възможни раздавания")
    expect(page.locator(".advice")).not_to_contain_text("±")
    expect(page.locator('[data-option="8D"] .reason')).to_have_text(
        re.compile("^[^a-z]*Q♦[^a-z]*$")
    )


def test_one_seat_typed_in_with_a_typical_deal(visit):
    page = visit({"mode": "seat", "seat": "N", "samples": 12})
    for label, text in {
        "First five": "AJ9.K.AT.87",
        "Calls": "пас купа пас пас пас",
        "Cards played": "JD 7D AD QD",
        "Declarations heard": "W: кварта",
        "Match score": "140:120",
    }.items():
        page.get_by_label(label).first.fill(text)
    page.keyboard.press("Enter")
    heard = {"declarations": {"W": ["fifty"]}, "totals": (140, 120)}
    view = belot.View("N", "AJ9.K.AT.87", calls=AUCTION, played="JD 7D AD QD", **heard)
    advice = expect_advice(page, view, 12)
    read = "all => all.map((td) => [...td.dataset.holder.split(' '), Number(td.innerText) || 0])"
    cells = page.locator("[data-holder]").evaluate_all(read)
    assert len(cells) == 3 * len(advice.holders)
    assert all(abs(100 * advice.holders[card][seat] - shown) <= 0.51 for card, seat, shown in cells)
    expect(page.locator(".seat[data-side=S]")).to_have_attribute("data-seat", "N")
    expect(page.get_by_label("Calls")).to_have_value("pass hearts pass pass pass")

    why = max((advice.explain(option.move) for option in advice), key=lambda why: why.loses)
    row = page.locator(f'[data-option="{why.move}"]')
    row.locator("summary").click()
    expect(row).to_contain_text(f"loses in {why.loses:.0%} of deals")
    row.get_by_role("link", name="Open that deal").click()
    margins = belot.solve_cards(view.position(why.deal))
    expect_values(page, {card: signed(margin) for card, margin in margins.items()})
    expect(page.locator(".card-table .next")).to_have_attribute("data-move", str(why.move))
    page.keyboard.press("Escape")
    expect(page.locator(".card-table .next")).to_have_attribute("data-move", str(why.best))
    page.go_back()
    expect(page.get_by_label("Declarations heard")).to_have_value("W: кварта")


def test_one_seat_clicked_in_as_the_deal_goes_on(visit):
    page = visit({"mode": "seat", "seat": "E", "hand": "AH JH 9H", "samples": 4})

    def click(*names):
        for name in names:
            before = page.url
            page.locator(f'#tray button:is([data-move="{name}"], [data-key="{name}"])').click()
            expect(page).not_to_have_url(before)

    click("KS", "QS", "pass")
    expect_advice(page, belot.View("E", "KQ.AJ9..", calls="pass"), 4)
    click("H", "pass", "pass", "pass", "8D", "7D", "AC", "JD", "tierce")
    told = {"played": "JD", "declarations": {"S": ["tierce"]}}
    expect_advice(page, belot.View("E", "KQ.AJ9.87.A", calls=AUCTION, **told), 4)


def expect_study(rows, studies):
    """The rows have each study's chances and score, with intervals unless it is exact."""
    for place, study in enumerate(studies):
        numbers = 100 * study.makes.value, 100 * study.capot.value, study.score.value
        makes, capot, score = (Decimal(n).quantize(Decimal("0.1"), ROUND_HALF_UP) for n in numbers)
        figures = [f"{makes}%", f"{capot}%", signed(score, 1)]
        ends = "$$$" if study.is_exact else [r"\([\d.]+–[\d.]+\)$"] * 2 + ["±"]
        texts = [re.compile(f"^{re.escape(f)}{end}") for f, end in zip(figures, ends, strict=True)]
        expect(rows.nth(place).locator("td")).to_have_text(texts)
    expect(rows).to_have_count(len(studies))


def test_studying_cards_that_are_clicked_in(visit):
    page = visit({"S": "JS 9S AH", "deals": 20}, viewport={"width": 360, "height": 700})
    follow(page, "Study all the ways that the rest can lie")
    page.locator('#tray [data-move="xS"]').click()
    expect(page.get_by_label("South", exact=True).last).to_have_value("J9x.A..")
    button(page, "Solve").click()
    studies = belot.study({"S": "J9x.A.."}, samples=20, seed=1)
    expect_study(page.locator(".study tbody tr"), studies.values())
    button(page, "Spades").click()
    groups = studies["S"].by(lambda deal: len(deal["N"]["S"]))
    expect_study(page.locator(".groups tbody tr"), groups.values())
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_studying_every_lead_in_all_the_deals_of_typed_hands(visit):
    hands = {"N": "AJ9.K..87", "E": "KQ.AJ9.87.A", "S": "T87.QT.J9.K", "W": ".87..QJT9"}
    page = visit({"mode": "study", "strain": "H", "declarer": "E", "deals": 4})
    page.locator("#study-form [name=N]").fill("xxxxxxxxx...")
    page.keyboard.press("Enter")
    expect(page.locator("#study-form [name=N]")).to_have_accessible_description(re.compile("9 c"))
    for seat, pattern in hands.items():
        page.locator(f"#study-form [name={seat}]").fill(pattern)
    page.keyboard.press("Enter")
    button(page, "Solve all 6 deals").click()
    cards = belot.study_cards(hands, belot.Contract("H", declarer="E"))
    expect(page.locator(".study").first).to_contain_text("Exact")
    ranked = sorted(cards.values(), key=lambda study: -study.score.value)
    expect_study(page.locator(".leads tbody tr"), ranked)


def test_reviewing_a_round_of_a_record(visit, hold):
    may_answer = hold(analysis, "verdicts", at="")
    first, round = played_round(1, dealer="N"), belot.Round(**BLUNDERED, tags={"Event": MARKUP})
    match = belot.Match(rounds=[first, round])
    page = visit({"samples": 4})
    page.locator("[type=file]").set_input_files(record_file(match))
    page.get_by_label("Choose a round").select_option(index=2)
    expect(page.locator(".about dd").last).to_have_text(MARKUP)
    assert page.locator("main img, main b").count() == 0

    asked = []
    page.on("request", lambda sent: "verdicts" in sent.url and asked.append(sent))
    follow(page, "Review")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("status")).to_contain_text("East to play")
    may_answer.set()
    review = belot.review(round, totals=belot.Match(rounds=[first]).totals, samples=4, seed=1)
    assert review[32].verdict == "mistake"
    verdicts = [v for v in ("mistake", "unclear", "bad luck") for d in review if d.verdict == v]
    expect(page.locator(".findings strong")).to_have_text([v.capitalize() for v in verdicts])
    expect(page.locator(".moves .sign")).to_have_count(len(verdicts))
    blunder = page.locator('[data-key="finding 32"]')
    expect(blunder).to_contain_text(f"Better was Q♦ (+{review[32].cost:.1f}")
    blunder.click()
    expect_margins(page, belot.Round(**BLUNDERED | {"played": review[32].view.played}))
    expect(page.locator(".card-table .next")).to_have_attribute("data-move", "8D")
    expect(blunder).to_be_focused()
    assert len(asked) == 4  # once for each seat, however the page moved meanwhile


def test_the_graph_has_the_round_s_values_and_its_marks_lead_to_their_moves(visit):
    round = belot.Round(**BLUNDERED)
    page = visit(fields_of(round) | {"mode": "review", "who": "S", "samples": 4})
    par, title = belot.par(round.deal).score, page.locator(".graph h2")
    expect(title).to_have_text(f"The round's value: {signed(par.ns - par.ew)}")
    page.get_by_role("button", name="Mistake · Trick 7 · South: eight of diamonds").click()
    expect(page.locator(".card-table .next")).to_have_attribute("data-move", "8D")
    before = belot.Round(**BLUNDERED | {"played": round.played[:27]})
    best = belot.solve(before.position, goal="score").score
    expect(title).to_have_text(f"The round's value: {signed(best.ns - best.ew)}")

    plot = page.locator(".plot")
    plot.click(position={"x": plot.bounding_box()["width"] - 1, "y": 50})
    expect(page.locator(".outcome")).to_contain_text(f"{round.score.ns}:{round.score.ew}")
    expect(title).to_have_text(f"The round's value: {signed(round.score.ns - round.score.ew)}")
    expect(page.locator(".review .legend dt")).to_have_text(["?", "?!", "~"])


def test_names_stand_at_the_seats_as_text_and_fit_a_phone(visit):
    names = {"South": "<b>Иван</b>", "Изток": "Ш" * 200, "West": "\u202e<img src=x>"}
    round = belot.Round(**BLUNDERED, tags=names)
    page = visit(fields_of(round) | {"samples": 2}, viewport={"width": 360, "height": 700})
    for tab, last in ("Analyse", ".values"), ("One seat", ".holders"), ("Review", ".findings"):
        follow(page, tab)
        page.locator(last).wait_for()
        shown = ["<b>Иван</b>", "Ш" * 15 + "…", "North", "<img src=x>"]
        expect(page.locator(".seat .name")).to_have_text(shown)
        assert page.locator("main img, main b").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("progress")).to_have_count(0)  # Every seat's findings are listed.
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.locator(".moves button").last.click()
    expect(page.locator(".card-table")).to_be_in_viewport(ratio=0.9)
    follow(page, "Play")
    expect(page.locator(".seat .name")).to_have_text(["South", "East", "North", "West"])


def test_playing_a_match(visit, shared, tmp_path):
    page = visit({"mode": "play", "samples": 2})
    button(page, "Start a match").wait_for()
    page.evaluate("document.forms['match-form'].rules.add(new Option('', 'target=1', true, true))")
    page.evaluate("localStorage.quickBots = 'yes'")
    page.get_by_label("Partner").select_option(label="Club player")
    page.get_by_label("Opponents").select_option(label="Strong")
    button(page, "Start a match").click()
    button(page, "Hint").click()
    session = shared._session
    assert [bot.name for bot in session.bots.values()] == ["heuristic", "network", "network"]
    advice = expect_advice(page, session.round.view("S", totals=(0, 0)), 2)
    worse = advice.options[1].move
    expect(page.locator(f'[data-option="{worse}"] .reason')).to_have_text(
        advice.explain(worse).reason
    )

    def make_a_move():
        """The highest call, so that the round is not thrown in, or the last card."""
        chosen = page.locator(".card-table button[data-move]").last.element_handle()
        chosen.click()
        chosen.wait_for_element_state("hidden")
        page.locator(".card-table button[data-move], #tray strong").first.wait_for()

    before = session.round
    make_a_move()
    button(page, "Undo").click()
    expect(page.locator(".moves td .move")).to_have_count(len(before.auction.calls))
    assert session.round == before
    while not session.match.is_over:
        make_a_move()

    (match,) = belot.read_matches(next(tmp_path.iterdir()))
    expect(page.locator("[data-total]")).to_have_text([str(total) for total in match.totals])
    expect(page.locator("#tray")).to_contain_text("win" if str(match.winner) == "NS" else "lose")
    follow(page, "Review this round")
    expect(page.get_by_label("Whose moves")).to_have_value("S")
    page.keyboard.press("End")
    expect(page.locator(".outcome")).to_contain_text(f"{match.totals.ns}:{match.totals.ew}")
    expect(page.locator(".centre .card")).to_have_count(4)


def test_one_seat_hides_the_others_and_its_slow_advice_is_not_drawn_on_another_position(
    visit, hold
):
    may_answer = hold(analysis, "advice", at=5)
    page = visit(fields_of(OPENED.play("JD 7D AD")) | {"mode": "seat", "samples": 4, "at": 5})
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert belot.Hand(moves_on(page, ".card[data-move]")) == OPENED.hand("S")
    expect(page.locator("button.move.ahead")).to_have_text(["·"] * 3)

    page.keyboard.press("ArrowRight")
    expect(page.get_by_role("status")).to_contain_text("East to play")
    may_answer.set()
    page.evaluate(WAIT_FOR_SLOW_REQUESTS)
    expect(page.locator(".value, .option, progress")).to_have_count(0)
    expect(page.get_by_role("status")).to_contain_text("East to play")
    page.keyboard.press("ArrowLeft")
    expect_advice(page, OPENED.view("S"), 4)


def test_late_values_are_not_drawn_on_a_later_position(visit, hold):
    may_answer = hold(analysis, "open_position", at=6)
    page = visit(fields_of(OPENED.play("JD 7D")) | {"at": 5})
    expect_margins(page, OPENED)
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect_margins(page, OPENED.play("JD 7D"))
    may_answer.set()
    with page.expect_download():  # which gives the late answer time to come
        button(page, "Save as a record").click()
    expect_margins(page, OPENED.play("JD 7D"))


def test_bad_input_is_explained_beside_its_field_and_kept(visit):
    page = visit({"deal": "N:nonsense"})
    expect(page.get_by_role("alert")).to_contain_text("is not a deal")
    assert "nonsense" in page.url

    text = page.locator("textarea")
    text.fill(typed := DEAL.replace("QJT9", "QJTK"))
    button(page, "Open").click()
    with pytest.raises(belot.NotationError) as cause:
        belot.Deal(typed)
    expect(text).to_have_accessible_description(str(cause.value))
    file = page.locator("[type=file]")
    file.set_input_files(record_file(OPENED) | {"buffer": f'[Deal "{MARKUP}"]'.encode()})
    expect(file).to_have_accessible_description(re.compile("club.belot, line 1"))
    expect(text).to_have_value(typed)

    follow(page, "One seat")
    facts = {"hand": "T87.QT.J9.K", "calls": AUCTION, "played": "AS"}
    for name, value in facts.items():
        page.locator(f"[name={name}]").fill(value)
    page.keyboard.press("Enter")
    expect(page.locator("[name=played]")).to_have_accessible_description(re.compile("not hold AS"))
    button(page, "Български").click()
    expect(page.get_by_role("navigation")).to_contain_text("Анализ")
    assert {name: page.input_value(f"[name={name}]") for name in facts} == facts

    button(page, "Приложи").click()
    expect(page.locator("[name=played]")).to_have_accessible_description(re.compile("Юг.*няма A♠"))
    errors = """async (slips) => {
      const { ask } = await import("./js/api.js");
      return Promise.all(slips.map(([path, fields]) => ask(path, fields).catch((e) => e.message)));
    }"""
    for (*_, words), message in zip(TYPOS, page.evaluate(errors, TYPOS), strict=True):
        assert words in message
        assert not re.search("[a-z]{2}", message)


def damaged_files(count):
    """Records and score sheets with one word dropped, doubled or replaced by another."""
    tests, chance = Path(__file__).parents[1], random.Random(1)
    paths = [*(tests / "cases" / "untidy").glob("*.[bc]*"), tests / "samples" / "typed.belot"]
    texts = [path.read_bytes().decode(errors="replace") for path in sorted(paths)]
    texts.append(record_file(played_round(1, rules="official", hanging=9))["buffer"].decode())
    texts.append(f'[Deal "{DEAL}"][Auction "{AUCTION}"][Declared "W: fifty to QC"][Claim "S"]')
    texts = [re.split(r"(\w+)", text) for text in texts]
    words = [word for text in texts for word in text[1::2]]
    for text in chance.choices(texts, weights=map(len, texts), k=count):
        at = chance.randrange(len(text))
        new = chance.choice(["", f"{text[at]} {text[at]}", chance.choice(words)])
        yield "".join([*text[:at], new, *text[at + 1 :]]).encode()


def test_what_is_wrong_with_a_file_is_said_in_bulgarian(visit):
    messages = []
    for contents in damaged_files(1500):
        try:
            analysis.uploaded(contents, Fields({}))
        except belot.BelotError as error:
            messages.append(reply_json(error))
    assert '"invalid"' not in json.dumps(messages)
    translate = "(all) => import('./js/language.js').then(({translated}) => translated(all))"
    sentences = visit(locale="bg-BG").evaluate(translate, messages)
    own_words = {re.sub(r"„.*“|\d+", "", sentence) for sentence in sentences}
    assert len(own_words) > 100
    assert [text for text in own_words if re.search("undefined|object|[a-z]{2} [a-z]", text)] == []


@pytest.mark.parametrize("edit", [{"tags": '{"Deal": "x"}'}, {"tags": '{"a": 1}'}])
def test_an_error_in_an_edited_address_is_said_in_bulgarian(visit, edit):
    page = visit({"deal": DEAL} | edit, locale="bg-BG")
    expect(page.get_by_role("alert")).to_contain_text("невалидна стойност")


def test_a_bulgarian_phone_in_the_dark(visit):
    phone = {"viewport": {"width": 360, "height": 700}, "locale": "bg-BG", "color_scheme": "dark"}
    page = visit(
        fields_of(OPENED.play("JD 7D AD QD")) | {"at": 9, "seat": "N", "samples": 2}, **phone
    )
    expect(page.get_by_role("status")).to_contain_text("Купа · Изток")
    expect(page.locator(".seat .said")).to_have_text("петдесет до Q♣")
    for tab, last in ("Анализ", ".values"), ("Моята ръка", ".holders"), ("Игра", "#match-form"):
        follow(page, tab)
        page.locator(last).wait_for()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    shapes = page.evaluate("""async () => {
      const shape = (words) => Object.entries(words).map(([key, word]) => [key, typeof word === "object" ? shape(word) : typeof word]);
      return Promise.all(["bg", "en"].map(async (code) => shape((await import(`./js/words/${code}.js`)).default)));
    }""")  # noqa: E501
    assert shapes[0] == shapes[1]

    expect(page.locator("body")).to_have_css("background-color", "rgb(18, 22, 20)")
    page.locator("#theme").click()
    button(page, "English").click()
    page.reload()
    expect(page.get_by_role("navigation")).to_contain_text("Analyse")
    expect(page.locator("body")).to_have_css("background-color", "rgb(243, 240, 232)")


def open_report(page, tmp_path, *games):
    belot.write(path := tmp_path / "evening.belot", games)
    page.locator(".source input").set_input_files(path)
    return path


@pytest.mark.parametrize("width", [1280, 360])
def test_a_report_leads_to_a_review_and_to_the_mistakes_again(visit, tmp_path, width):
    page = visit({"mode": "report"}, viewport={"width": width, "height": 800})
    path = open_report(page, tmp_path, belot.Round(**BLUNDERED, tags={"South": MARKUP}))
    report = belot.report(path, seed=1)
    expect(page.locator(".mistakes")).to_have_count(4)
    losses = [f"{player.loss.value:.1f}" for player in report.players]
    expect(page.locator(".players td strong")).to_have_text(losses)
    expect(page.locator(".matches td").first).to_have_text(signed(report.matches[0].result))
    assert page.locator("main img, main b").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= width

    own, worst = page.locator(".mistakes", has_text="<img"), report[MARKUP].mistakes[0]
    own.locator("li a").first.click()
    expect(page.locator(".findings [aria-current]")).to_contain_text(worst.reason)
    page.go_back()
    own.locator("a.primary").click()
    move(page, worst.move).click()
    expect(page.locator(".puzzle")).to_contain_text("is wrong.")
    expect(page.locator(".puzzle")).to_contain_text(worst.reason)
    for _ in report[MARKUP].mistakes:
        title = page.locator(".puzzle h2").text_content()
        page.locator("[data-key=next]").click()
        expect(page.locator(".puzzle h2")).not_to_have_text(title)
    expect(page.locator(".puzzle")).to_contain_text("no more mistakes")


def test_a_score_sheet_gets_no_report_but_a_message(visit, tmp_path):
    page = visit({"mode": "report"}, locale="bg")
    open_report(page, tmp_path, belot.Round(deal=DEAL))
    expect(page.locator(".error")).to_contain_text("Няма обяви и карти за разбор")


def test_the_report_of_the_match_just_played(visit, shared):
    def act(action, **fields):
        step = shared.state(Fields({}))["step"]
        return shared.change(action, Fields({"step": step, **fields}))["match"]

    match = act("start", partner="network", opponents="heuristic")
    while not match["sheet"]:
        legal = match["table"]["legal"]
        match = act("move", move=str(legal[0])) if legal else act("bot")
    page = visit({"mode": "play"}, locale="bg")
    follow(page, "Отчет за мача")
    expect(page.locator(".mistakes")).to_have_count(3)
    expect(page.locator(".matches")).to_contain_text("Юг, Силен (бот)")
    assert not re.search("[A-Za-z]{2}", page.locator("#lead").inner_text())


@pytest.mark.parametrize(("width", "locale"), [(1280, "en-GB"), (360, "bg")])
def test_puzzles_are_answered_and_explained(visit, width, locale):
    state = {"mode": "puzzles", "number": 5, "grade": "hard"}
    page = visit(state, viewport={"width": width, "height": 800}, locale=locale)
    first, second = (next(belot.puzzles(seed=seed, grade="hard")) for seed in (5, 6))
    expect(move(page, first.answers[0])).to_be_visible()
    assert page.locator(".card-table .value").count() == 0
    move(page, first.answers[0]).click()
    expect(page.locator(".verdict.right")).to_be_visible()
    expect_values(page, {card: "✓" if card in first.answers else "✗" for card in first.reasons})
    page.locator("[data-key=next]").click()
    expect(page.locator(".verdict")).to_have_count(0)
    wrong = next(card for card in second.reasons if card not in second.answers)
    move(page, wrong).click()
    expect(page.locator(".verdict:not(.right)")).to_be_visible()
    if locale == "bg":
        expect(page.locator(".puzzle")).to_contain_text("Решени: 1 от 2")
        assert not re.search("[A-Za-z]{2}", page.locator("#lead").inner_text())
    else:
        expect(page.locator(".puzzle")).to_contain_text(second.reasons[wrong])
    assert page.evaluate("document.documentElement.scrollWidth") <= width
