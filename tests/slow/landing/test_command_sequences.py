from support.landing.command_sequences import check_command_sequences


def test_any_sequence_equals_importing_the_remaining_files(tmp_path, versions):
    check_command_sequences(tmp_path, versions, example_count=100)
