"""Settings for the whole suite."""

from hypothesis import HealthCheck, settings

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
