{#
    The exponentially decayed sum of the expression `value` over strictly earlier dates, with
    `half_life` in games. The calling select must define the window `prior_dates` with
    build_prior_dates_window, and read a column `decay_time` from compute_decay_time.
#}
{% macro compute_decayed_sum(value, half_life) -%}
    (
        coalesce(sum(({{ value }}) * pow(2, decay_time / {{ half_life }})) over prior_dates, 0)
        / pow(2, decay_time / {{ half_life }})
    )
{%- endmacro %}

{# The decayed mean of `value` over games where it is not null, shrunk by `prior_games` zeros. #}
{% macro compute_decayed_mean(value, half_life, prior_games) -%}
    {{ compute_decayed_sum(value, half_life) }}
    / ({{ compute_decayed_sum('(' ~ value ~ ' is not null)::integer', half_life) }} + {{ prior_games }})
{%- endmacro %}

{# A window over the rows of one `partition_key` from `lookback` before game_date to the day before. #}
{% macro build_prior_dates_window(partition_key, lookback='unbounded') -%}
    partition by {{ partition_key }} order by game_date
    range between {{ lookback }} preceding and interval 1 day preceding
{%- endmacro %}

{# The time axis of the decay: earlier games played by `partition_key`, plus 20 per off-season. #}
{% macro compute_decay_time(partition_key) -%}
    count(*) filter (where is_played) over ({{ build_prior_dates_window(partition_key) }})
    + 20 * (season // 10000 - 2010)
{%- endmacro %}
