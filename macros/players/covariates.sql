{# Both macros need a window named `peers`: the skaters of one sample and position. #}

{# `total` / `exposure`, after adding 4 units of `exposure` at the peers' mean rate. #}
{% macro shrink_skater_rate(total, exposure) -%}
    ({{ total }} + 4 * sum({{ total }}) over peers / nullif(sum({{ exposure }}) over peers, 0))
    / ({{ exposure }} + 4)
{%- endmacro %}

{#
    Scales `column` to mean 0 and standard deviation 0.3 among the peers. With a standard normal
    prior on its coefficient, it is expected to explain about a tenth of the variance in talent.
#}
{% macro standardize_covariate(column) -%}
    round(
        0.3 * ({{ column }} - avg({{ column }}) over peers)
        / (stddev_pop({{ column }}) over peers + 1e-6),
        4
    )::decimal(8, 4)
{%- endmacro %}
