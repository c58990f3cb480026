{#
    Convert `clock_text`, such as '12:34', to seconds. Null if it is not a valid time. Casting it to
    `time`, as hours and minutes, is three times as fast in DuckDB as splitting the string.
#}
{% macro parse_clock_seconds(clock_text) -%}
    (epoch_us(try_cast({{ clock_text }} as time)) // 60000000)::integer
{%- endmacro %}

{# The game second at which `period` begins. #}
{% macro get_period_start(period) -%}
    (({{ period }} - 1) * 1200)
{%- endmacro %}

{#
    Whether the game's overtime lasts five minutes and is followed by a shootout. That holds in the
    regular season and in the 2020 round robin, which has playoff ids 2019030001 to 2019030019.
#}
{% macro has_shootout(game_id, game_type) -%}
    ({{ game_type }} = 'regular' or {{ game_id }} between 2019030001 and 2019030019)
{%- endmacro %}

{# Skaters per team in overtime with no penalty. Five-minute overtime was 4-on-4 before 2015-16. #}
{% macro get_overtime_skaters(game_id, game_type) -%}
    case
        when not {{ has_shootout(game_id, game_type) }} then 5
        when {{ get_season(game_id) }} < 20152016 then 4
        else 3
    end
{%- endmacro %}
