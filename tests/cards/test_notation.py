"""Spellings beyond the reference cases."""

import io
import random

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
    ("Strain", "AT"): [
        "all-trumps",
        "all trump",
        "ВСИЧКО  КОЗ",
        "вк",
        "АТ",
        "vsichko koz",
        "Всички козове",
        "всичко",
    ],
    ("Call", "X"): ["Х", "×", "Dbl", "kontra"],
    ("Call", "XX"): ["xx", "ХХ", "re-contra", "Rdbl"],
    ("Call", "pass"): ["PASS", " Пас "],
    ("Seat", "N"): ["NORTH", "С"],
    ("Seat", "E"): ["east", "И", "Е"],
    ("Seat", "S"): ["south", "Ю"],
    ("Seat", "W"): ["West", "З"],
    ("Team", "NS"): [
        "ns",
        "N-S",
        "North–South",
        "Север-Юг",
        "Ние",
        "Наши",
        "Юг и Север",
        "Ю/С",
        "N & S",
        "we",
        "We",
    ],
    ("Team", "EW"): ["E/W", "East West", "изток-запад", "ВИЕ", "Запад/Изток", "З-И", "W-E", "they"],
    ("Hand", ".J9.."): [
        "вале и 9ка купа",
        "ВАЛЕ И 9КА КУПА",
        "vale, 9ka kupa",
        "Вале, 9-ка на купа",
        "j9 hearts",
        "в9 купа",
        "♠ ♥J9 ♦ ♣",
    ],
    ("Hand", ".AK9.."): [
        "9KA купа",
        "К А 9 купа",
        ".9КА..",
        "♥9ka",
        "ак9 купа",
        "hearts: a k 9",
        "Ah kh 9H",
    ],
    ("Hand", "AT.8.."): ["at spades, 8 hearts", "sat h8", "AS, ten of spades, 8ца купа"],
    ("Hand", ".9.."): ["9КА купа", "9КА КУПА", "9ka kupa", "9-ka kupa", "9KA KUPA", "купа 9Ка"],
    ("Hand", "..T."): ["10КА каро", "10ka karo"],
    ("Hand", "A..."): ["ас пика", "Ас пика", "АС ПИКА", "пика ас", "ас на пика", "ас♠", "as pika"],
    ("Hand", "AK.A.."): ["ас и поп пика, ас купа", "AS KS, aso kupa"],
    ("Hand", ".9..AQ"): ["АС ДС 9 купа", "ас дс 9 купа"],
    ("Hand", ".87.."): ["7-8 купа", "♥8-7"],
    ("Hand", "J9.AT.K8.Q7"): ["♠J-9 ♥A-10 ♦K-8 ♣Q-7"],
    ("Hand", "AJ9.T7.."): ["♠A-J-9 ♥10-7", "AS-JS-9S-10H-7H"],
    ("Card", "AS"): ["ас пика", "as pika"],
    ("Card", "AC"): ["АС", "ас спатия"],
    ("Card", "9H"): ["9КА купа", "9ka kupa", "9ка♥"],
    ("Declaration", "QS KS AS"): [
        "майорна терца пика",
        "Терца майорна на пика",
        "майорна терца до асо пика",
        "терца до ас пика",
        "major tierce in spades",
        "mayorna terca pika",
    ],
    ("Declaration", "TD JD QD KD AD"): ["майорна квинта каро", "майорно сто кари"],
    ("Outcome", "made"): ["изкарана"],
    ("Outcome", "inside"): ["Вътре"],
    ("Outcome", "hanging"): ["висяща"],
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
        DEAL.replace(" W:.87.KQ.QJT9", ""),
        DEAL.replace("KQ.AJ9.87.A", "?"),
        "N:AJ9.K.AT.87 ? T87.QT.J9.K .87.KQ.QJT9",
        "N:AJ9.K.AT.87 KQ.AJ9.87.A T87.QT.J9.K",
        "North S:AJ9 H:K D:AT C:87 East S:KQ H:AJ9 D:87 C:A West H:87 D:KQ C:QJT9",
        "N:SAJ9.HK.DAT.C87 SKQ.HAJ9.D87.CA ST87.HQT.DJ9.CK S.H87.DKQ.CQJT9",
        {"N": "AJ9.K.AT.87", "E": "KQ.AJ9.87.A", "S": "T87.QT.J9.K"},
        {"N": "?", "E": "KQ.AJ9.87.A", "S": "T87.QT.J9.K", "W": ".87.KQ.QJT9"},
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
    calls = to_calls("пас, без коз; X – all trumps/x-XX,no-trump, всичко коз, всичко, X")
    assert " ".join(map(str, calls)) == "pass NT X AT X XX NT AT AT X"


@pytest.mark.parametrize(
    "text", ["- H pass", "H - - -", "pass H - X", "H - X", "pass, -, H", "H--X", "-", ",H", "_ H"]
)
def test_a_dash_that_could_be_a_pass_is_refused(text):
    with pytest.raises(belot.NotationError, match="could be a pass"):
        belot.Round("W", deal=DEAL).call(text)


def test_a_dash_in_a_tally_is_no_pass():
    (tally,) = belot.read(io.StringIO('[Tally "H by E - contra - 76:86"]'))
    assert tally.contract == belot.Contract("H", "E", 2)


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
        ("Hand", "A♠ ♥ K♦", "a suit has no ranks before it"),
        ("Hand", "купа вале, дама пика", "keep to one way"),
        ("Hand", "пика A J 9 купа", "keep to one way"),
        ("Hand", "J9 сп, A10 купа", "спатия or its king"),
        ("Hand", "дама в купа", "'в' could be a word"),
        ("Hand", "A jack of hearts", "'A' could be a word"),
        ("Hand", "АВ9 пика, 9КА купа", "one card or three"),
        ("Hand", "j9 pika, 9ka kupa", "one card or three"),
        ("Hand", "9 КА купа", "one card or three"),
        ("Hand", "9КА♥", "'9КА♥' could be a word"),
        ("Hand", "7-10 купа", "could mean a range"),
        ("Hand", "♥ A – 10", "could mean a range"),
        ("Hand", "7♥-10♥", "could mean a range"),
        ("Hand", "H7-HT", "could mean a range"),
        ("Hand", "A.7-10..", "could mean a range"),
        ("Declaration", "майорна терца до поп пика", "with its top card"),
        ("Declaration", "майорна терца", "only a kind"),
        ("Hand", ".J9ка..", "'J9ка' could be a word"),
        ("Hand", "9 ка купа", "one card or three"),
        ("Hand", "jacks", "'jacks' could be a word"),
        ("Hand", "А в купа", "'в' could be a word"),
        ("Hand", "♥J9 had", "'had' is not cards"),
        ("Hand", "НА НК", "must stand before a suit"),
        ("Hand", "HK.SAJ9.DAT.C87", "spades first"),
        ("Team", "WE", "or West-East"),
        ("Team", "Север-Изток", "use NS or EW"),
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
        ("Deal", DEAL.replace("E:", ""), "in North's hand, .* not 7 suits"),
        ("Deal", DEAL[:27], "South's hand is missing, and so is West's"),
        ("Deal", DEAL[:40], "West's hand is missing, .*: South has 7 cards"),
        ("Deal", DEAL[:40] + "A", "West's hand is missing, .*: AC is in both"),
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


@pytest.mark.parametrize(
    ("text", "hand"),
    [
        ("a k H, j 9 S", "J9.AK.."),
        ("S a j 9 H k D a 10 C 8 7", "AJ9.K.AT.87"),
        ("В 9 а купа, к д пика", "KQ.AJ9.."),
        ("J 9 a hearts, k spades", "K.AJ9.."),
        ("AJ9 . K . at . 87", "AJ9.K.AT.87"),
    ],
)
def test_small_ranks_may_stand_among_capitals_that_do_not_set_them_apart(text, hand):
    assert belot.Hand(text) == belot.Hand(hand)


@pytest.mark.parametrize("calls", ["pass; ; H", "pass;;H", "H / / pass", "pass | | H"])
def test_an_empty_place_between_any_separators_could_be_a_pass(calls):
    with pytest.raises(belot.NotationError, match="could be a pass"):
        belot.Round(seed=1).call(calls)


@pytest.mark.parametrize(("text", "rank"), [("150", "9"), ("200", "J"), ("каре 10-ки", "T")])
def test_a_four_is_named_by_its_points_or_a_numeral(text, rank):
    assert belot.Declaration(text) == belot.Declaration(".".join(rank * 4))


STRAY_WORDS = (
    "a at as ah ad had has hat cat sat sad ask that task cash dash 9th the with my "
    "а в с са да два ад над нас вас пас пак как сп ка вк имам коз"
)


def written_hand(hand, chance):
    """The words of a hand in one of the usual layouts, each in any of its spellings."""
    by_card, suits_first = chance.random() < 0.3, chance.random() < 0.5
    groups = {}
    for card in chance.sample(list(hand), len(hand)):
        groups.setdefault(card if by_card else card.suit, []).append(card)
    words = []
    for cards in groups.values():
        ranks = [chance.choice(RANKS[card.rank]) for card in cards]
        suit = chance.choice(SUITS[str(cards[0].suit)])
        words += [suit, *ranks] if suits_first else [*ranks, suit]
        words[-1] += chance.choice(["", ",", ";"])
    return words


def test_stray_words_never_make_another_hand():
    chance, read = random.Random(1), 0
    for deal in belot.deals(1500, seed=1):
        hand = belot.Hand(chance.sample(list(deal["N"]), chance.randint(3, 7)))
        words = written_hand(hand, chance)
        for strays in range(3):
            text = " ".join(words)
            words.insert(chance.randint(0, len(words)), chance.choice(STRAY_WORDS.split()))
            try:
                assert belot.Hand(text) == hand, text
                read += not strays
            except belot.NotationError:
                pass
    assert read > 1400  # Refusing everything would pass otherwise.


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
