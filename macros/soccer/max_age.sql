{# The maximum age in days, at a tournament's first day, of a usable record of this `kind`. #}
{% macro get_soccer_max_age_days(kind) -%}
    case {{ kind }}
        when 'goal' then 12 * 365
        when 'appearance' then 5 * 365
        when 'timeline' then 3 * 365
        when 'npxg' then 2 * 365
        when 'injury' then 365
        when 'predicted_lineup' then 180
        when 'confirmed_lineup' then 0
    end
{%- endmacro %}
