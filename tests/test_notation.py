"""Spellings beyond the reference cases."""

import pytest
from hypothesis import given, settings, strategies as st

import belot
import strategies
from belot.cards.contracts import to_calls

DEAL = "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9"
RANKS = {
    "7": ["7", "seven", "седмица", "７", "7-ца"],
    "8": ["8", "eight", "осмица", "осмак"],
    "9": ["9", "nine", "деветка"],
    "T": ["T", "10", "ten", "десетка", "десятка", "１０", "10-ка"],
    "J": ["J", "jack", "вале", "В"],
    "Q": ["Q", "queen", "дама", "Д"],
    "K": ["K", "king", "поп", "К", "П"],
    "A": ["A", "ace", "асо", "туз", "А"],
}
SUITS = {
    "C": ["C", "♣", "♧", "♣\ufe0f", "club", "clubs", "спатия", "спатии", "С"],
    "D": ["D", "♦", "♢", "♦\ufe0e", "diamond", "diamonds", "каро", "кари"],
    "H": ["H", "♥", "♡", "❤\ufe0f", "heart", "hearts", "купа", "купи", "Н"],
    "S": ["S", "♠", "♤", "♠\ufe0f", "spade", "spades", "пика", "пики"],
}
SPELLINGS = {
    ("Card", "JH"): ["🂻", "Jack of Hearts", "\u200bJH\ufeff", "ВН", "vale kupa"],
    ("Card", "QC"): ["🃝"],
    ("Card", "TS"): ["10пика", "S10", "🂪"],
    ("Strain", "NT"): [
        "No Trump",
        "notrumps",
        "no_trumps",
        "без\u00a0коз",
        "Без–коз",
        "б.к.",
        "N/T",
    ],
    ("Strain", "AT"): ["all-trumps", "all trump", "ВСИЧКО  КОЗ", "вк", "АТ", "vsichko koz"],
    ("Call", "X"): ["Х", "×", "Dbl", "kontra"],
    ("Call", "XX"): ["xx", "ХХ", "re-contra", "Rdbl"],
    ("Call", "pass"): ["PASS", " Пас "],
    ("Seat", "N"): ["NORTH", "С"],
    ("Seat", "E"): ["east", "И", "Е"],
    ("Seat", "S"): ["south", "Ю"],
    ("Seat", "W"): ["West", "З"],
    ("Team", "NS"): ["ns", "N-S", "North–South", "Север-Юг"],
    ("Team", "EW"): ["E/W", "East West", "изток-запад"],
    ("Hand", "..."): ["...", "-.-.-.-", "…", "♠— ♥— ♦— ♣—"],
    ("Hand", "AJ9..T.87"): [
        "A J 9 . – . 10 . 8 7",
        "AJ9♠ 10♦ 87♣",
        "AJ9♠ -♥ 10♦ 87♣",
        "♠AJ9♥♦10♣87",
        "S: AJ9, H: void, D: T, C: 87",
        "SA SJ S9 DT C8 C7",
        "ASJS9STD8C7C",
        "A♠ ♠J 9♠ ♦10 8♣ ♣7",
        "♠A-J-9\n♦10\n♣8-7",
        "пики: асо, вале, деветка; каро: десетка; спатии: 8 и 7",
        "асо пика, вале пика, 9 пика, десятка каро, осмак спатия, седмица спатия",
        "ace, jack and nine of spades, ten of diamonds, 8 7 of clubs",
        "АВ9..10.87",
        "асо, вале и 9-ка пика, 10-ка каро, 8-ца и 7-ца спатия",
    ],
    ("Deal", DEAL): [
        DEAL.replace(" ", "\r\n"),
        DEAL.replace(" ", "\u00a0").replace(":", "："),
        DEAL.replace(" ", ", ").replace(":", " = "),
        DEAL.replace(" ", " | ").replace(":", " "),
        DEAL.replace(" ", "/"),
        f"'{DEAL}'",
        f"„{DEAL}“\n",
        "С:AJ9.K.AT.87 И:KQ.AJ9.87.A Ю:T87.QT.J9.K З:.87.KQ.QJT9",
        "West: .87.KQ.QJT9, AJ9.K.AT.87, KQ.AJ9.87.A, T87.QT.J9.K",
        "E: ♠KQ ♥AJ9 ♦87 ♣A; ♠1087 ♥Q10 ♦J9 ♣K; ♥87 ♦KQ ♣QJ109; ♠AJ9 ♥K ♦A10 ♣87",
        "N ♠AJ9 ♥K ♦A10 ♣87 E ♠KQ ♥AJ9 ♦87 ♣A S ♠1087 ♥Q10 ♦J9 ♣K W ♥87 ♦KQ ♣QJ109",
        "North S:AJ9 H:K D:AT C:87 East S:KQ H:AJ9 D:87 C:A "
        "South S:T87 H:QT D:J9 C:K West H:87 D:KQ C:QJT9",
        "N: AS JS 9S KH AD TD 8C 7C E: KS QS AH JH 9H 8D 7D AC "
        "S: QH TH JD 9D KC TS 8S 7S W: 8H 7H KD QD QC JC TC 9C",
    ],
}


@pytest.mark.parametrize("card", strategies.PACK)
def test_every_rank_with_every_suit(card):
    for rank in RANKS[card[0]]:
        for suit in SUITS[card[1]]:
            for text in (f"{rank} {suit}", f"{suit}\u00a0{rank}".upper(), f"\t{rank}–{suit}\n"):
                assert str(belot.Card(text)) == card, text


@pytest.mark.parametrize("suit", SUITS)
def test_every_suit_is_a_strain_and_a_call(suit):
    for text in SUITS[suit]:
        assert str(belot.Strain(text)) == str(belot.Call(text)) == suit, text


@pytest.mark.parametrize(("kind", "expected"), SPELLINGS)
def test_other_spellings(kind, expected):
    for text in SPELLINGS[kind, expected]:
        assert str(getattr(belot, kind)(text)) == expected, text


def test_calls_in_a_row():
    calls = to_calls("пас, без коз; X – all trumps  x XX no-trump")
    assert " ".join(map(str, calls)) == "pass NT X AT X XX NT"


@pytest.mark.parametrize(
    ("kind", "text", "cause"),
    [
        ("Card", "Т♠", "could be a ten or туз"),
        ("Card", "6H", "there is no rank 6"),
        ("Card", "kings", "'kings' is neither a rank nor a suit"),
        ("Card", "вале каре", "'каре' is neither"),
        ("Card", "JH QH", "one rank and one suit"),
        ("Card", "🂼", "neither a rank nor a suit"),
        ("Hand", "AJ9.K.АТ.87", "could be a ten or туз"),
        ("Hand", "AS JS AS", "AS is given twice"),
        ("Hand", "♠AJ9 K7♥", "keep to one way"),
        ("Hand", "A♠ ♥KQ", "a suit has no ranks before it"),
        ("Hand", "AJ9 K AT 87", "have no suit"),
        ("Hand", "AS.KH.QD.JC", "only ranks between the dots"),
        ("Hand", "hearts", "no ranks"),
        ("Hand", "", "no ranks"),
        ("Strain", "BK", "БК, no trumps, or ВК, all trumps"),
        ("Strain", "К", "каро or купа"),
        ("Strain", "каре", "four of a kind"),
        ("Strain", "pass", "use C, D, H, S, NT or AT"),
        ("Call", "П", "пас or пика"),
        ("Call", "Р", "a pass or реконтра"),
        ("Call", "X X", "two calls"),
        ("Seat", "NS", "use N, E, S or W"),
        ("Deal", DEAL.replace("E:KQ.AJ9", "E:KQ.AJ6"), "in East's hand, there is no rank 6"),
        (
            "Deal",
            DEAL.replace("W:.87", "W:.K7"),
            "^KH is in both North's and West's .*8H is missing$",
        ),
        ("Deal", DEAL[:-1], "^9C is missing; West has 7 cards, not 8$"),
        ("Deal", DEAL.replace("E:", "N:"), "North is named twice"),
        ("Deal", DEAL.replace("E:", ""), "East's hand is missing"),
        ("Deal", "N:AJ9.K.AT.87 KQ.AJ9.87.A", "4 hands must follow, not 2"),
        ("Deal", f"deal {DEAL}", "must start with a seat"),
    ],
)
def test_a_refusal_says_why(kind, text, cause):
    with pytest.raises(belot.NotationError, match=cause):
        getattr(belot, kind)(text)


@given(strategies.hands | strategies.deals())
def test_text_reads_back(value):
    assert type(value)(str(value)) == value


FRAGMENTS = [*"NESWCDHAKQJT987 10.:,;-\n♠♥️ТКВİ\0\ud800", "North", "вале", "of", "AJ9.K.AT.87"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join) | st.text(max_size=12))
def test_any_text_is_read_or_refused_cleanly(text):
    for build in (belot.Card, belot.Hand, belot.Deal, belot.Seat, belot.Call, belot.Declaration):
        try:
            value = build(text)
        except belot.NotationError as error:
            message = str(error)
        else:
            message = str(value)
            assert build(message) == value
        assert message.isprintable()
