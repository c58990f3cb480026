import pandas as pd
import pyarrow.parquet as pq

from rinkhouse.core import fingerprint, fit_store
from rinkhouse.core.fingerprint import FitMethod, compute_fingerprint
from rinkhouse.core.home import Home

FRAME = pd.DataFrame({"game_id": [1, 2], "xg": [0.1, 0.2]})


def test_a_frame_is_hashed_by_its_values_and_not_their_order():
    assert compute_fingerprint(FRAME) == compute_fingerprint(FRAME[::-1])
    assert compute_fingerprint(FRAME) != compute_fingerprint(FRAME.assign(xg=[0.2, 0.1]))


def test_data_settings_code_and_suites_each_change_the_fingerprint(tmp_path, monkeypatch):
    source, suite = tmp_path / "subject/learners/trees.py", tmp_path / "expectations/design.json"
    for path in (source, suite):
        path.parent.mkdir(parents=True)
        path.write_text("1")
    monkeypatch.setenv("DBT_PROJECT_DIR", str(tmp_path))
    monkeypatch.setattr(fingerprint, "PACKAGE_DIRECTORY", tmp_path)
    monkeypatch.setattr(fingerprint, "_hash_package", fingerprint._hash_package.__wrapped__)
    method = FitMethod("subject", suites=("design",))
    original = method.compute_fingerprint(FRAME, {"eta": 0.1})
    assert method.compute_fingerprint(FRAME, {"eta": 0.1}) == original

    results = [
        original,
        method.compute_fingerprint(FRAME.head(1), {"eta": 0.1}),
        method.compute_fingerprint(FRAME, {"eta": 0.2}),
    ]
    for path in (source, suite):
        path.write_text("2")
        results.append(method.compute_fingerprint(FRAME, {"eta": 0.1}))
    assert len(set(results)) == 5


def test_a_stored_fit_records_its_fingerprint_and_the_package_version(tmp_path):
    home = Home(tmp_path)
    fit_store.write_partition(home, "rating", FRAME, fingerprint="abc")
    assert fit_store.is_current(home, "rating", "abc")
    assert not fit_store.is_current(home, "rating", "abd")
    metadata = pq.read_schema(fit_store.get_partition_path(home, "rating")).metadata
    assert metadata[b"package_version"].decode() == fingerprint.get_package_version()
