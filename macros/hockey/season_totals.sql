{# Select a group's number of games, and the numbers of those without shifts and without xG. #}
{% macro count_games() -%}
    count(*)::integer as games_played,
    (count(*) filter (where not has_shifts))::integer as games_without_shifts,
    (count(*) filter (where not has_xg))::integer as games_without_xg
{%- endmacro %}

{#
    Select one row per season, game type and player of `game_mart`, with his name, his latest
    position, and his teams in order of first game.
#}
{% macro select_player_seasons(game_mart) -%}
    select
        season,
        game_type,
        player_id,
        max(player_name) as player_name,
        arg_max(position, first_date) as position,
        string_agg(team, ', ' order by first_date) as team
    from (
        select
            season,
            game_type,
            player_id,
            team,
            max(player_name) as player_name,
            arg_max(position, game_date) as position,
            min(game_date) as first_date
        from {{ game_mart }}
        where strength = 'all'
        group by all
    )
    group by all
{%- endmacro %}
