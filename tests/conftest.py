"""Settings for the whole suite."""

import signal

from hypothesis import HealthCheck, settings

# A shell starts background jobs with Ctrl-C ignored, and the tests' children would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The same examples on every run and machine, however busy it is.
settings.register_profile(
    "belot",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("belot")
