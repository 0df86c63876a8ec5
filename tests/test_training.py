"""A small run of the training command, and its agreement with the forward pass in Rust."""

import importlib
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import belot
from belot import _core
from belot.rules.bidding import stage_table
from belot.solver.networks import WEIGHTS, equity_table, player

pytest.importorskip("jax")
pytestmark = pytest.mark.skipif(
    not hasattr(_core, "self_play"),
    reason="needs the Cargo feature `training`, which `dev` enables",
)


@pytest.fixture
def training(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent)
    return lambda name: importlib.import_module(f"training.{name}")


def test_a_small_run_learns_resumes_and_writes_weights_that_play(training, tmp_path):
    checkpoint = training("checkpoint")
    untrained = checkpoint.Run.new(seed=1)
    untrained.ship(tmp_path / "untrained.npz")

    def train(rounds):
        options = f"--rounds {rounds} --generation 256 --report-every 512 --rate 0.006 --rival"
        arguments = [str(tmp_path / "run"), *options.split(), str(tmp_path / "untrained.npz")]
        result = CliRunner().invoke(training("__main__").main, arguments, catch_exceptions=False)
        return result.output.splitlines()

    first, resumed = train(1024), train(2048)
    assert resumed[: len(first)] == first
    curve = checkpoint.Run.load(tmp_path / "run" / "checkpoint.npz").curve
    assert [point["rounds"] for point in curve] == [512, 1024, 1536, 2048]
    assert curve[-1]["gain"] > curve[-1]["reach"]
    assert curve[-1]["holders"] < curve[0]["holders"]
    assert (tmp_path / "run" / "curve.png").read_bytes().startswith(b"\x89PNG")
    with np.load(tmp_path / "run" / "player.npz") as new, np.load(WEIGHTS) as shipped:
        assert {name: new[name].shape for name in new} == {n: shipped[n].shape for n in shipped}


def test_jax_and_rust_rate_a_first_call_alike(training):
    model, rules = training("model"), belot.Rules()
    outside_a_match = np.full((80, 3), -1, np.int32)
    terms = equity_table(), _core.Scoring(0, 1, rules), rules, True
    examples = _core.self_play(player(), *terms, outside_a_match, 1, 0.1, 99, 0, 1).calls
    with np.load(WEIGHTS) as weights:
        parameters = model.floating_point("calls", weights)
    # The first shared facts say where the auction stands, and every round begins alike.
    stages = examples.inputs[:, 4 * examples.suit_features :][:, :7]
    opening = min(stages.tolist())
    compared = 0
    for inputs in examples.inputs[(stages == opening).all(axis=1)]:
        parts = np.split(inputs, examples.suit_features * np.arange(1, 5))
        held = sum(
            int(row % 2) << 8 * suit + rank
            for suit in range(4)
            for rank, row in enumerate(parts[suit][:8])
        )
        seen = _core.InfoSet(0, held, 0, b"", b"", [([], [])] * 4, 0, rules, True, None, 0)
        adviser = _core.Adviser(player(), seen)
        if len(ratings := adviser.ratings()) > 1:
            sums = np.stack([np.asarray(parameters["rows"])[part].sum(axis=0) for part in parts])
            expected = training("losses").by_call(model.outputs(parameters, sums))[0]
            assert [worth for _, worth in ratings] == pytest.approx(
                [float(expected[call]) for call, _ in ratings], abs=0.05
            )
            compared += 1
    assert compared > 20


def test_weights_stay_within_what_the_core_can_hold(training):
    model, learner = training("model"), training("learner")
    with np.load(WEIGHTS) as shipped:
        weights = dict(shipped)
    start = learner.Learner.of(model.floating_point("calls", weights))
    stepped = learner._step(start, start.weights, 1e4).weights
    assert abs(stepped["own"]).max() == pytest.approx(2, abs=0.001)
    assert _core.Player(weights | model.fixed_point("calls", stepped), stage_table())
    with pytest.raises(ValueError, match="calls"):
        _core.Player(weights | {"calls.own": weights["calls.own"] | 0x4000}, stage_table())


def test_match_equities_follow_from_the_results_of_deals(training):
    def table(*results):
        return training("equity").equity_table(np.array([(1000, 1000), *results]))

    coin = table((16, 0), (0, 16))
    assert coin[1, 16, 32] == coin[0, 16, 32] == 0.75
    assert table((16, 0))[:, 32, 32].tolist() == [0, 1]
    with np.load(WEIGHTS) as weights:
        shipped = weights["match_chances"]
    assert shipped[0] + shipped[1].T == pytest.approx(np.ones_like(shipped[0]), abs=1e-5)
