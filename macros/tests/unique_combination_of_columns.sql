{# Fails if the columns in `key` repeat a combination of values, or contain a null. #}
{% test unique_combination_of_columns(model, key) %}
    select {{ key | join(', ') }}, count(*) as row_count
    from {{ model }}
    {% if 'game_id' in key %}where {{ rinkhouse.filter_untested_games() }}{% endif %}
    group by all
    having count(*) > 1 or {{ key | join(' is null or ') }} is null
{% endtest %}
