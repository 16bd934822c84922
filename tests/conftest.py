from hypothesis import HealthCheck, settings

# Seeded, so that a run can be repeated. For a wider search: --hypothesis-profile=thorough
settings.register_profile(
    "quick", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=5_000
)
settings.load_profile("quick")
