{#
    The formula of each rate. Arguments are SQL expressions, except the Jinja boolean `pooled`.
    With `pooled=false` a macro computes the rate of one row. With `pooled=true` it is an aggregate
    over a group, and a row with a null numerator or denominator is excluded from both sums.
#}

{# `numerator / denominator`, or null if the denominator is 0. #}
{% macro safe_divide(numerator, denominator, pooled) -%}
    {% if pooled -%}
        sum(if({{ denominator }} is not null, {{ numerator }}, null))
        / nullif(sum(if({{ numerator }} is not null, {{ denominator }}, null)), 0)
    {%- else -%}
        ({{ numerator }}) / nullif({{ denominator }}, 0)
    {%- endif %}
{%- endmacro %}

{#
    `scale * numerator / denominator`. A single-row rate is rounded to 3 decimals, which compresses
    much better, unless `full_precision` is true. A pooled rate is never rounded.
#}
{% macro scale_ratio(scale, numerator, denominator, pooled, full_precision=false) -%}
    {% if pooled or full_precision -%}
        {{ scale }} * ({{ safe_divide(numerator, denominator, pooled) }})
    {%- else -%}
        round({{ scale }} * ({{ safe_divide(numerator, denominator, pooled) }}), 3)
    {%- endif %}
{%- endmacro %}

{# `numerator` as a percentage of `denominator`. #}
{% macro compute_percentage(numerator, denominator, pooled) -%}
    {{ scale_ratio(100, numerator, denominator, pooled) }}
{%- endmacro %}

{# `count_for` as a percentage of `count_for + count_against`. #}
{% macro compute_share_pct(count_for, count_against, pooled, full_precision=false) -%}
    {{ scale_ratio(100, count_for, count_for ~ ' + ' ~ count_against, pooled, full_precision) }}
{%- endmacro %}

{# The share of expected goals, from 0 to 100, unrounded. #}
{% macro compute_xgf_pct(pooled, xgf='xgf', xga='xga') -%}
    {{ compute_share_pct(xgf, xga, pooled, full_precision=true) }}
{%- endmacro %}

{# `count` per 60 minutes of `toi_seconds`. #}
{% macro compute_per_60(count, pooled) -%}
    {{ scale_ratio(3600, count, 'toi_seconds', pooled) }}
{%- endmacro %}

{# The percentage of `shots` that were not `goals`. #}
{% macro compute_save_pct(shots, goals, pooled) -%}
    {{ compute_percentage(shots ~ ' - ' ~ goals, shots, pooled) }}
{%- endmacro %}

{# Select the shares of attempts, goals and xG. #}
{% macro select_share_rates(pooled) -%}
    {{ compute_share_pct('cf', 'ca', pooled) }} as cf_pct,
    {{ compute_share_pct('gf', 'ga', pooled) }} as gf_pct,
    {{ compute_xgf_pct(pooled) }} as xgf_pct
{%- endmacro %}

{# Select the rates of the columns of get_on_ice_columns(). #}
{% macro select_on_ice_rates(pooled) -%}
    {{ compute_share_pct('cf', 'ca', pooled) }} as cf_pct,
    {{ compute_share_pct('ff', 'fa', pooled) }} as ff_pct,
    {{ compute_share_pct('sf', 'sa', pooled) }} as sf_pct,
    {{ compute_share_pct('gf', 'ga', pooled) }} as gf_pct,
    {{ compute_share_pct('hdcf', 'hdca', pooled) }} as hdcf_pct,
    {{ compute_xgf_pct(pooled) }} as xgf_pct,
    {{ compute_share_pct('xgf_flurry', 'xga_flurry', pooled) }} as xgf_flurry_pct,
    {{ compute_share_pct('cf_adj', 'ca_adj', pooled) }} as cf_adj_pct,
    {{ compute_share_pct('ff_adj', 'fa_adj', pooled) }} as ff_adj_pct,
    {{ compute_share_pct('xgf_adj', 'xga_adj', pooled) }} as xgf_adj_pct,
    {{ compute_per_60('cf', pooled) }} as cf60,
    {{ compute_per_60('ca', pooled) }} as ca60,
    {{ compute_per_60('ff', pooled) }} as ff60,
    {{ compute_per_60('fa', pooled) }} as fa60,
    {{ compute_per_60('sf', pooled) }} as sf60,
    {{ compute_per_60('sa', pooled) }} as sa60,
    {{ compute_per_60('gf', pooled) }} as gf60,
    {{ compute_per_60('ga', pooled) }} as ga60,
    {{ compute_per_60('xgf', pooled) }} as xgf60,
    {{ compute_per_60('xga', pooled) }} as xga60,
    {{ compute_percentage('gf', 'sf', pooled) }} as on_ice_shooting_pct,
    {{ compute_save_pct('sa', 'ga', pooled) }} as on_ice_save_pct,
    {{ compute_percentage('gf', 'sf', pooled) }} + {{ compute_save_pct('sa', 'ga', pooled) }} as pdo,
    {{ compute_share_pct('oz_starts', 'dz_starts', pooled) }} as oz_start_pct
{%- endmacro %}

{# Select the rates of the skater marts: individual, relative to the team, and on-ice. #}
{% macro select_skater_rates(pooled) -%}
    {{ compute_percentage('goals', 'shots_on_goal', pooled) }} as shooting_pct,
    {{ compute_share_pct('faceoffs_won', 'faceoffs_lost', pooled) }} as faceoff_pct,
    {{ compute_per_60('goals', pooled) }} as goals60,
    {{ compute_per_60('assists', pooled) }} as assists60,
    {{ compute_per_60('points', pooled) }} as points60,
    {{ compute_per_60('primary_points', pooled) }} as primary_points60,
    {{ compute_per_60('shots_on_goal', pooled) }} as shots_on_goal60,
    {{ compute_per_60('icf', pooled) }} as icf60,
    {{ compute_per_60('ixg', pooled) }} as ixg60,
    {{ compute_share_pct('cf', 'ca', pooled) }} - {{ compute_share_pct('off_cf', 'off_ca', pooled) }} as cf_pct_rel,
    {{ compute_share_pct('gf', 'ga', pooled) }} - {{ compute_share_pct('off_gf', 'off_ga', pooled) }} as gf_pct_rel,
    {{ compute_xgf_pct(pooled) }} - {{ compute_share_pct('off_xgf', 'off_xga', pooled) }} as xgf_pct_rel,
    {{ select_on_ice_rates(pooled) }}
{%- endmacro %}

{# Select the rates of the goalie marts. #}
{% macro select_goalie_rates(pooled) -%}
    {{ compute_percentage('saves', 'shots_against', pooled) }} as save_pct,
    {{ compute_save_pct('hd_shots_against', 'hd_goals_against', pooled) }} as hd_save_pct,
    {{ compute_per_60('goals_against', pooled) }} as goals_against60,
    {{ compute_per_60('shots_against', pooled) }} as shots_against60,
    {{ compute_per_60('xga', pooled) }} as xga60,
    {{ compute_per_60('gsax', pooled) }} as gsax60
{%- endmacro %}

{# Select the rates of the team marts: special teams, faceoffs and on-ice. #}
{% macro select_team_rates(pooled) -%}
    {{ compute_percentage('pp_goals', 'pp_opportunities', pooled) }} as pp_pct,
    {{ compute_save_pct('times_shorthanded', 'pp_goals_against', pooled) }} as pk_pct,
    {{ compute_share_pct('faceoffs_won', 'faceoffs_lost', pooled) }} as faceoff_pct,
    {{ select_on_ice_rates(pooled) }}
{%- endmacro %}

{#
    Aggregate the mean of a metric over a player's teammates, weighted by `seconds`. `unit_sum` and
    `unit_count` cover the unit's non-null values, and the player's `player_value` is removed from both.
#}
{% macro average_over_teammates(player_value, unit_sum, unit_count, seconds) -%}
    {% set numerator %}{{ seconds }} * ({{ unit_sum }} - coalesce({{ player_value }}, 0)){% endset -%}
    {% set denominator %}{{ seconds }} * ({{ unit_count }} - if({{ player_value }} is null, 0, 1)){% endset -%}
    {{ safe_divide(numerator, denominator, pooled=true) }}
{%- endmacro %}
