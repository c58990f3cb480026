from support.landing import fuzz_checks

EXAMPLE_COUNT = 100


def test_mutated_reports_are_parsed_or_rejected():
    fuzz_checks.check_mutated_reports(EXAMPLE_COUNT)


def test_mutated_archives_are_read_or_rejected(tmp_path):
    fuzz_checks.check_mutated_archives(EXAMPLE_COUNT, tmp_path)


def test_mutated_json_is_parsed_or_rejected(league):
    fuzz_checks.check_mutated_json(EXAMPLE_COUNT, league)
