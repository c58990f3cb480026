{# The rank of a row within `window`. Tied rows get the mean of their ranks. #}
{% macro compute_mean_rank(window) -%}
    (rank() over {{ window }} + count(*) over {{ window }}) / 2
{%- endmacro %}

{# An aggregate: the AUC in its Mann-Whitney form, from each row's `mean_rank` and its 0 or 1 `label`. #}
{% macro compute_auc(mean_rank, label) -%}
    (sum({{ mean_rank }} * {{ label }}) - sum({{ label }}) * (sum({{ label }}) + 1) / 2)
    / nullif(sum({{ label }}) * sum(1 - {{ label }}), 0)
{%- endmacro %}
