{# Coordinates are feet from centre ice, with the net under attack at (89, 0). #}
{% macro compute_distance_to_net(x, y) -%}
    sqrt((89 - {{ x }}::double) ** 2 + {{ y }}::double ** 2)
{%- endmacro %}

{# Degrees from the rink's long axis, with the sign of y. The magnitude exceeds 90 behind the net. #}
{% macro compute_bearing_from_net(x, y) -%}
    degrees(atan2({{ y }}, 89 - {{ x }}::double))
{%- endmacro %}

{#
    Seconds from `earlier` to `later`, clamped to [6, cap]. Scorers timestamp goals about two
    seconds later than other shots, so short gaps leak the outcome. A floor of 4 s is too low: in
    2024-25, rebounds at 4 s and 5 s score 2.1 and 1.5 times their xG.
#}
{% macro clamp_event_gap(later, earlier, cap) -%}
    greatest(least({{ later }} - {{ earlier }}, {{ cap }}), 6)
{%- endmacro %}
