"""Player ratings in builds and experiments that need a home of their own."""

import shutil
import weakref

from rinkhouse.gates import suites
from support.harness import query_frame, query_scalar, run_cli


def test_pool_skips_missing_season_and_war_is_null_without_shifts(demo_home, tmp_path):
    home, league = tmp_path / "home", demo_home / "league"
    run_cli(home, "import", league / "20102011/play-by-play", league / "20122013")
    run_cli(home, "build")
    pools = query_frame(home, "select distinct season, seasons_pooled from mart_rapm")
    assert pools.to_numpy().tolist() == [[20122013, 1]]
    assert query_scalar(home, "select max(seasons_pooled) from mart_player_skill") == 2
    skaters = query_frame(home, "from mart_player_value where position != 'G'")
    assert skaters.groupby("season")["war"].count().astype(bool).tolist() == [False, True]


def test_promote_rejects_identity_recipe_and_accepts_joint_fit(home):
    identity = run_cli(home, "promote", "--recipe", "identity", "--overrule", "x", check=False)
    assert "shooter_id is an identity column" in identity.stderr
    joint = run_cli(home, "promote", "--recipe", "joint", "--overrule", "x", "--dry-run")
    assert "would be promoted" in joint.stdout


def test_backfit_finds_simulated_talent_and_each_ablation_changes_the_model(home):
    sweep_table, ablation_table = run_cli(home, "backfit").stdout.strip().split("\n\n")
    header, *sweep_rows = (line.split() for line in sweep_table.splitlines()[1:])
    sweeps = [dict(zip(header, map(float, row), strict=True)) for row in sweep_rows]
    assert all(sweep["lift"] > 0 for sweep in sweeps)
    assert sweeps[-1]["change"] < sweeps[0]["change"] / 2
    ablation_rows = [line.split()[-4:] for line in ablation_table.splitlines()[2:]]
    assert len(ablation_rows) == 6
    for lift, lift_low, lift_high, goals_per_xg in (map(float, row) for row in ablation_rows):
        # Comparing a model with itself would give an interval of zero width.
        assert lift_low < lift_high
        assert abs(lift) < 0.005
        assert 0.85 < goals_per_xg < 1.15


def test_pool_frame_is_freed_before_next_pool_is_read(home, monkeypatch):
    run_suite, frame_references, live_frame_counts = suites.run_suite, [], []

    def count_live_frames(name, frame, parameters):
        if name == "skill_design":
            live_frame_counts.append(sum(ref() is not None for ref in frame_references))
            frame_references.append(weakref.ref(frame))
        return run_suite(name, frame, parameters)

    monkeypatch.setattr(suites, "run_suite", count_live_frames)
    shutil.rmtree(home / "fits" / "rapm_rating")
    run_cli(home, "build")
    assert live_frame_counts == [0, 0, 0]
