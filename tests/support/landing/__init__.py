import pytest

pytest.register_assert_rewrite(
    "support.landing.command_sequences",
    "support.landing.fuzz_checks",
    "support.landing.interruptions",
)
