"""A board that the test itself serves, and a way to ask it things."""

import http.client
import json
import os
import re
import signal
import subprocess
import threading
from contextlib import contextmanager
from typing import NamedTuple

import belot
from belot.board import server
from belot.board.match import SharedMatch

DEAL = "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9"
AUCTION = "pass H pass pass pass"
# In all trumps, South's lead of Q♦ has the best margin, and 7♥ the best written score.
LIVE_BELOT = "N:AK7.JT.97.9 E:T98.Q8..QJT S:.97.AKQ8.K7 W:QJ.AK.JT.A8"

# Mistakes that users make: the path, the fields, and part of the message in Bulgarian.
_SEEN = {"seat": "N", "hand": "AJ9.K.AT.87", "calls": AUCTION, "played": "JD 7D AD QD"}
TYPOS = [
    *(
        ("pasted", {"text": text}, words)
        for text, words in {
            "боклук": "започнете с играча",
            DEAL.replace("QJT9", "QJTK"): "K♣ е и у Юг, и у Запад; липсва 9♣",
            DEAL.replace("QJT9", "QJT"): "Запад има 7 карти вместо 8",
            DEAL.replace("QJT9", "QJT6"): "в ръката на Запад „6“ не е карта",
            DEAL.replace("QJT9", "QJTT"): "10♣ се повтаря",
            DEAL[:27]: "поне на трима",
            f'[Dealer "W"]\n[Deal "{DEAL}"]\n[Auction "{AUCTION}"]\n[Play "JD AC"]': (
                "ред 4: взятка 1: Изток трябва да отговори на боята с 8♦ или 7♦"
            ),
        }.items()
    ),
    *(
        ("seat/line", _SEEN | {field: text}, words)
        for field, text, words in [
            ("hand", "AJ9.K.AT", "четири бои"),
            ("hand", "AJ9.K.AT.8", "ръката е от 7 карти"),
            ("extra", "асо пика", "A♠ се повтаря"),
            ("calls", "пас кпуа", "„кпуа“ не се разчита: напишете пас, спатия"),
            ("calls", "к", "„к“ може да значи различни неща"),
            ("calls", "пика купа", "Изток не може да обяви купа, а само пас, без коз"),
            ("calls", f"{AUCTION} pass", "наддаването е свършило"),
            ("played", "JD JD", "J♦ вече е изиграна"),
            ("played", "AS", "на ход е Юг, но A♠ е във вашата ръка"),
            ("played", "JD 7D KH", "Север трябва да отговори на боята с A♦ или 10♦"),
            ("declared", "Запад: трица", "„трица“ не е анонс"),
            ("declared", "Запад: каре валета", "Запад не може да има такъв анонс"),
            ("belots", "7D", "с 7♦ не може да е казан белот"),
            ("totals", "много", "напишете две числа"),
            ("totals", "160:20", "мачът до 151 вече е свършил"),
            ("hanging", "-1", "напишете цяло число"),
        ]
    ),
    ("study/hands", {"S": "J9x.A"}, "„J9x.A“ не се разчита"),
    ("study/hands", {"S": "Jxxxx...", "N": "xxxx..."}, "в ръцете има 8 x от пика"),
    ("study/hands", {"S": "Jx...", "N": "J..."}, "J♠ е и у"),
    ("seat/advice", {"deal": DEAL, "samples": "9999"}, "най-много 5000"),
]


class Board(NamedTuple):
    port: int
    token: str
    host: str = "127.0.0.1"

    @property
    def address(self):
        return f"http://{self.host}:{self.port}/"

    @property
    def printed(self):
        return f"{self.address}?token={self.token}"

    def request(self, method, path, body=None, **headers):
        """With the token, where the page would send it."""
        if method == "GET":
            return self.send(method, f"{path}?token={self.token}", body, **headers)
        return self.send(method, path, body, Authorization=f"token {self.token}", **headers)

    def send(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection(self.host, self.port)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response, response.read()
        finally:
            connection.close()

    def head(self, path, length):
        """The bytes of a request up to its body."""
        headers = (
            f"Host: localhost\r\nAuthorization: token {self.token}\r\nContent-Length: {length}"
        )
        return f"POST /api/{path} HTTP/1.1\r\n{headers}\r\n\r\n".encode()

    def post(self, path, body):
        response, text = self.request("POST", f"/api/{path}", body)
        answer = json.loads(text)
        assert response.status == (400 if "error" in answer else 200)
        return answer

    def ask(self, path, **fields):
        return self.post(path, json.dumps({name: str(value) for name, value in fields.items()}))


@contextmanager
def serving(shared=None, opened=None):
    with server.listen("127.0.0.1", 0) as listener:
        app = server.Board(shared or SharedMatch(1), belot.Rules(), opened)
        running, board = server.Server(app), Board(listener.getsockname()[1], app.token)
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        try:
            yield board
        finally:
            running.should_exit = True
            thread.join()


def board_of(process):
    """The board at the address that a process prints."""
    address = re.search(r"http://127\.0\.0\.1:(\d+)/\?token=(\w+)", process.stdout.readline())
    assert address, process.stderr.read()
    return Board(int(address[1]), address[2])


@contextmanager
def started(*command, **options):
    """A board in a process of its own, which must end quietly on Ctrl-C."""
    # Windows cannot send Ctrl-C to one process alone, so there it is ended by force.
    stop, status = (signal.SIGTERM, 1) if os.name == "nt" else (signal.SIGINT, 130)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--port", "0", "--no-browser"], **pipes, **options) as process:
        try:
            yield board_of(process)
        finally:
            process.send_signal(stop)
        assert (process.stderr.read().strip(), process.wait()) == ("", status)


def played_round(seed, **terms):
    """A round in hearts, played to the end with the first legal card each time."""
    round = belot.Round(seed=seed, calls=AUCTION, **terms)
    while not round.is_over:
        round = round.play(round.legal_cards[0])
    return round
