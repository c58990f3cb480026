{# Fails for each row where `condition` is false. A null passes. #}
{% test expression_is_true(model, condition) %}
    select * from {{ model }} where not ({{ condition }}) and {{ rinkhouse.filter_untested_games() }}
{% endtest %}
