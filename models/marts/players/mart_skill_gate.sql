-- One decision per component, for all seasons. Lift is summed over seasons, each predicted from
-- earlier games only. Pools overlap, so persistence is taken from the largest pool alone.
{% set one_sided_z = 1.645 %}

with validation_totals as (
    select
        component,
        xg_release,
        sum(shots)::integer as shots,
        arg_max(persistence, (pool_shots, season)) as persistence,
        arg_max(persistence_se, (pool_shots, season)) as persistence_se,
        sum(lift_sum) / nullif(sum(shots), 0) as lift,
        sqrt(sum(lift_variance)) / nullif(sum(shots), 0) as lift_se,
        sum(control_lift_sum) / nullif(sum(shots), 0) as control_lift,
        sqrt(sum(control_lift_variance)) / nullif(sum(shots), 0) as control_lift_se
    from {{ source('players', 'skill_evidence') }}
    group by all
)

select
    component,
    shots,
    persistence,
    persistence - {{ one_sided_z }} * persistence_se as persistence_low,
    lift,
    lift - {{ one_sided_z }} * lift_se as lift_low,
    lift + {{ one_sided_z }} * lift_se as lift_high,
    control_lift,
    coalesce(persistence_low > 0, false) as is_persistent,
    coalesce(lift_low > 0, false) as is_predictive,
    coalesce(control_lift <= 3 * control_lift_se, true) as is_control_clean,
    is_persistent and is_predictive and is_control_clean as ships,
    xg_release
from validation_totals
order by lift desc
