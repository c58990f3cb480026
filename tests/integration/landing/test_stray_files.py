"""Files that macOS or a sync tool adds to fits/ are not read as partitions."""

import shutil

import pandas as pd
import pytest

from rinkhouse.core import fit_store
from rinkhouse.core.home import Home
from rinkhouse.warehouse.build_state import compute_source_fingerprints

PARTITIONS = (
    "all",
    "20232024",
    "20232024-202310",
    "20232024-unplayed",
    "default-1-20232024",
    "mine [v2]-12-20232024",
    "shot_features-0123456789abcdef",
)
STRAY_STEMS = (
    "._{}",
    "{} 2",
    "{} (1)",
    "{} - Copy",
    "Copy of {}",
    "{}-DESKTOP-4F2K9",
    "{} (Ann's conflicted copy 2025-01-02)",
    "{}_conflict-20250102-030405",
    "{}.sync-conflict-20250102-030405-ABCDEFG",
)


@pytest.mark.parametrize("partition", PARTITIONS)
def test_copies_of_a_partition_are_ignored(new_home, partition):
    home = Home(new_home)
    fit_store.write_partition(home, "scores", pd.DataFrame({"xg": [0.5]}), partition)
    path, fingerprints = (
        fit_store.get_partition_path(home, "scores", partition),
        compute_source_fingerprints(home),
    )
    for stem in STRAY_STEMS:
        shutil.copy(path, path.with_stem(stem.format(partition)))
    shutil.copytree(path.parent, home.fits_directory / "scores (conflicted copy)")
    assert (
        len(fit_store.read_table(home, "scores"))
        == len(fit_store.read_table(home, "scores", partition))
        == 1
    )
    assert compute_source_fingerprints(home) == fingerprints


def test_a_partition_name_that_readers_would_ignore_is_rejected(new_home):
    with pytest.raises(ValueError, match="FIT_PART_PATTERN"):
        fit_store.write_partition(Home(new_home), "scores", pd.DataFrame({"xg": [0.5]}), "new kind")
