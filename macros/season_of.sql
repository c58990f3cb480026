{# The season of `game_id`, whose first four digits are the starting year: 2023020001 is in 20232024. #}
{% macro get_season(game_id) -%}
    ({{ game_id }} // 1000000 * 10001 + 1)::integer
{%- endmacro %}
