{# Map the feed's numeric game type `code` to its name. Null for preseason and exhibition games. #}
{% macro get_game_type_name(code) -%}
    case {{ code }} when 2 then 'regular' when 3 then 'playoff' end
{%- endmacro %}

{# Whether a row of fct_event locates the puck: an attempt, faceoff, hit, giveaway or takeaway. #}
{% macro is_on_puck() -%}
    (is_attempt or event_type in ('faceoff', 'hit', 'giveaway', 'takeaway'))
{%- endmacro %}

{#
    Return {column name: SQL type} for the fields that a correction may set: the non-key columns of
    the source `nhl.event`. dbt's `graph` is empty during parsing, when the result is empty too, and
    in unit tests, which must override this macro.
#}
{% macro list_correctable_fields() %}
    {% set types_by_field = {} %}
    {% if execute %}
        {% for name, column in graph.sources['source.rinkhouse.nhl.event'].columns.items() %}
            {% if name not in ('revision', 'game_id', 'event_id') %}
                {% do types_by_field.update({name: column.data_type}) %}
            {% endif %}
        {% endfor %}
    {% endif %}
    {{ return(types_by_field) }}
{% endmacro %}

{# Whether `field` is a correctable field, and `value` is null or casts to that field's type. #}
{% macro is_valid_correction(field, value) -%}
    case
        when {{ field }} is null then false
        {%- for name, type in list_correctable_fields().items() %}
        when {{ field }} = '{{ name }}' then {{ value }} is null or try_cast({{ value }} as {{ type }}) is not null
        {%- endfor %}
        else false
    end
{%- endmacro %}
