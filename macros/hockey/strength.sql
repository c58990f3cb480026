{# Format two skater counts, extra attackers included, as a string such as '5v4'. #}
{% macro format_strength_state(team_skaters, opponent_skaters) -%}
    ({{ team_skaters }} || 'v' || {{ opponent_skaters }})
{%- endmacro %}

{#
    The most specific strength that applies: en, 5v5, ev, pp or sh. Six skaters with the goalie in
    net are an overlapping line change, so counts are capped at 5. A penalty shot (1v0) is `ev`.
#}
{% macro classify_strength(team_skaters, opponent_skaters, either_net_empty) -%}
    case
        when {{ either_net_empty }} then 'en'
        when {{ team_skaters }} = 5 and {{ opponent_skaters }} = 5 then '5v5'
        when least({{ team_skaters }}, {{ opponent_skaters }}) = 0 then 'ev'
        when least({{ team_skaters }}, 5) > least({{ opponent_skaters }}, 5) then 'pp'
        when least({{ team_skaters }}, 5) < least({{ opponent_skaters }}, 5) then 'sh'
        else 'ev'
    end
{%- endmacro %}

{# Like classify_strength, with `5v5` merged into `ev`. The four results partition `all`. #}
{% macro classify_disjoint_strength(team_skaters, opponent_skaters, either_net_empty) -%}
    replace({{ classify_strength(team_skaters, opponent_skaters, either_net_empty) }}, '5v5', 'ev')
{%- endmacro %}

{# A SQL list of every value of the marts' `strength` column. #}
{% macro list_strengths() -%}
    ['all', '5v5', 'ev', 'pp', 'sh', 'en']
{%- endmacro %}

{# classify_strength for a row of fct_event or fct_stint, for the home team if `is_home`, else the away team. #}
{% macro classify_side_strength(is_home) -%}
    {{ classify_strength(
        'if(' ~ is_home ~ ', home_skaters, away_skaters)',
        'if(' ~ is_home ~ ', away_skaters, home_skaters)',
        'home_net_empty or away_net_empty',
    ) }}
{%- endmacro %}

{# A SQL list of the mart strengths that include `strength`, a result of classify_strength. #}
{% macro list_rollup_strengths(strength) -%}
    if({{ strength }} = '5v5', ['all', 'ev', '5v5'], ['all', {{ strength }}])
{%- endmacro %}

{# Select each row of `relation` once per mart strength that includes the row's `strength`. #}
{% macro expand_strength_rollups(relation) -%}
    select
        * exclude (strength),
        unnest({{ list_rollup_strengths('strength') }}) as strength
    from {{ relation }}
{%- endmacro %}

{# Whether the team `is_home` has more than half of `penalties`, a list like int_penalty_box.active_penalties. #}
{% macro is_outnumbered(penalties, is_home) -%}
    (2 * len(list_filter({{ penalties }}, lambda entry: entry.is_home = ({{ is_home }}))) > len({{ penalties }}))
{%- endmacro %}

{# Encode two skater counts as one integer, such as 54. Null unless both are between 3 and 5. #}
{% macro encode_strength(home_skaters, away_skaters) -%}
    if(
        {{ home_skaters }} between 3 and 5 and {{ away_skaters }} between 3 and 5,
        10 * {{ home_skaters }} + {{ away_skaters }},
        null
    )
{%- endmacro %}
