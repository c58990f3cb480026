-- Each team's for counts must equal its opponent's against counts, with `pp` matched to `sh`.
select
    home.game_id,
    home.strength
from {{ ref('mart_team_game') }} as home
inner join {{ ref('mart_team_game') }} as away
    on
        home.game_id = away.game_id
        and away.strength = case home.strength
            when 'pp' then 'sh' when 'sh' then 'pp' else home.strength
        end
where
    home.is_home
    and not away.is_home
    and {{ filter_untested_games('home.game_id') }}
    and (
        home.toi_seconds != away.toi_seconds
        {% for for_column, against_column, _ in get_shot_count_columns() %}
            or abs(home.{{ for_column }} - away.{{ against_column }}) > 0.001
            or abs(home.{{ against_column }} - away.{{ for_column }}) > 0.001
        {% endfor %}
    )
