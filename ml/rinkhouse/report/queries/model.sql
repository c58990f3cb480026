-- name: choices
select distinct season, strength from mart_model_quality
order by season desc, list_position(['all', '5v5', 'ev', 'pp', 'sh', 'en'], strength);

-- name: quality
select
    season, strength, model, shots, goals as goals_scored, xg as total_xg, goals_per_xg, log_loss,
    auc,
    brier, ece, walk_forward_pct, walk_forward_pct < 100 as is_provisional, goals < 100 as is_small
from mart_model_quality;

-- name: seasons
select
    strength, season as row_season, model, shots, goals_per_xg, log_loss, auc, brier, ece,
    walk_forward_pct, goals < 100 as is_small
from mart_model_quality
order by season desc;

-- name: strengths
select season, strength as situation, shots, goals_per_xg, log_loss, auc, brier, ece, goals < 100 as is_small
from mart_model_quality
order by list_position(['all', '5v5', 'ev', 'pp', 'sh', 'en'], strength);

-- name: reliability
select season, strength, shots, mean_xg, goal_rate from mart_model_calibration
order by bin;

-- name: features
select replace(feature, '_', ' ') as feature, mean_abs_shap from mart_feature_importance
order by mean_abs_shap desc, feature asc
limit 14;

-- name: drift
select season, replace(measure, '_', ' ') as measure, learned, observed as this_season, change_pct, z_score, has_drifted
from mart_model_drift
order by abs(z_score) desc, measure;

-- name: suites
select
    suite, count(distinct subject) as subjects, count(*) as checks, count_if(not passed)::integer as failed,
    max(checked_at)::date as date
from mart_gate_result
group by suite
order by failed desc, suite asc;

-- name: gates
select passed, suite, subject, replace(expectation, '_', ' ') as expectation, evidence, row_count
from mart_gate_result
order by passed, suite, subject, position;

-- name: promotions
select
    decided_at::date as date, verdict, recipe, serving, lift, lift_low, lift_high,
    nullif(concat_ws(' Overruled: ', reasons, overrule), '') as reasons
from mart_promotion
order by entry desc;

-- name: skills
select component as metric, ships, persistence, lift, lift_low, lift_high from mart_skill_gate
order by lift desc;

-- name: rapm_prediction
select
    next_season as season, season as row_season, cohort, measure as rated, players as skaters,
    rapm_correlation,
    raw_correlation, players < 50 as is_small
from mart_rapm_prediction
order by cohort, measure;

-- name: win_quality
select season, 'period_' || period as stage, games, log_loss, auc, brier, games < 100 as is_small
from mart_win_probability_quality
where model = 'default' and game_type = 'regular'
order by period;

-- name: win_reliability
select season, 'period_' || period as stage, games, predicted, observed
from mart_win_probability_calibration
where model = 'default' and game_type = 'regular' and period > 0
order by period, bin;
