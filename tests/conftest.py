import pytest
from hypothesis import HealthCheck, settings

# Seeded, so that a run can be repeated. For a wider search: --hypothesis-profile=thorough
settings.register_profile(
    "quick", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=5_000
)
settings.load_profile("quick")


def load_the_kernel():
    """Run a large job, after which this process plays even the smallest on the kernel."""
    from war_engine.simulation import is_compiled, simulate

    simulate(100_000)
    assert is_compiled()


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Fill the kernel's cache before the workers start, or each would compile it."""
    load_the_kernel()


@pytest.fixture(scope="session")
def kernel():
    load_the_kernel()


@pytest.fixture(autouse=True)
def _kernel_tests_run_the_kernel(request):
    if request.node.get_closest_marker("kernel"):
        request.getfixturevalue("kernel")
