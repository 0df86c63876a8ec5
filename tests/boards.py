"""A board that the test itself serves, and a way to ask it things."""

import http.client
import json
import re
import signal
import subprocess
import threading
from contextlib import contextmanager
from typing import NamedTuple

import belot
from belot.board import app, playing, server

DEAL = "N:AJ9.K.AT.87 E:KQ.AJ9.87.A S:T87.QT.J9.K W:.87.KQ.QJT9"
AUCTION = "pass H pass pass pass"


class Board(NamedTuple):
    address: str
    port: int

    def request(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return response, response.read()
        finally:
            connection.close()

    def post(self, path, body):
        response, text = self.request("POST", f"/api/{path}", body)
        answer = json.loads(text)
        assert response.status == (400 if "error" in answer else 200)
        return answer

    def ask(self, path, **fields):
        return self.post(path, json.dumps({name: str(value) for name, value in fields.items()}))


@contextmanager
def serving(host=None, opened=None):
    with server.listen(0) as listener:
        running = server.server_for(app.board_app(host or playing.Host(1), belot.Rules(), opened))
        board = Board(server.address_of(listener), listener.getsockname()[1])
        thread = threading.Thread(target=running.run, args=[[listener]])
        thread.start()
        try:
            yield board
        finally:
            running.should_exit = True
            thread.join()


@contextmanager
def started(*command, **options):
    """A board in a process of its own, which must end quietly on Ctrl-C."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--port", "0", "--no-browser"], **pipes, **options) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())
            assert address, process.stderr.read()
            yield Board(address[0], int(address[1]))
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.stderr.read().strip(), process.wait()) == ("", 130)


def played_round(seed, player="random", **terms):
    """A round in hearts that a bot has played to the end."""
    round, bot = belot.Round(seed=seed, calls=AUCTION, **terms), belot.bot(player, seed=seed)
    while not round.is_over:
        round = round.move(bot.choose(round.view(round.turn)))
    return round
