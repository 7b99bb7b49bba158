from tests.faults.host import hosts  # noqa: F401
