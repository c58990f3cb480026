{{ config(materialized='by_season') }}

with plays as (
    select
        probabilities.*,
        events.is_goal,
        events.assist1_id,
        events.assist2_id,
        events.drawn_by_id,
        attempts.goalie_in_net_id,
        attempts.point_in_time_xg
    from {{ ref('fct_event_win_probability') }} as probabilities
    inner join {{ ref('fct_event') }} as events using (game_id, event_id)
    left join {{ ref('int_winprob_attempt') }} as attempts using (game_id, event_id)
    where events.is_attempt or events.event_type = 'penalty'
),

credits as (
    select
        game_id,
        player_id,
        if(event_type = 'penalty', 'penalties', 'shooting') as component,
        win_probability_added as probability_added
    from plays
    union all
    select
        game_id,
        drawn_by_id as player_id,
        'penalties' as component,
        -win_probability_added as probability_added
    from plays
    where drawn_by_id is not null
    union all
    -- A goalie is credited with xG minus goals allowed, weighted by the attempt's goal_value.
    select
        game_id,
        goalie_in_net_id as player_id,
        'goaltending' as component,
        (point_in_time_xg - is_goal::integer) * goal_value as probability_added
    from plays
    where goalie_in_net_id is not null
    union all
    select
        game_id,
        unnest([assist1_id, assist2_id]) as player_id,
        'assists' as component,
        win_probability_added as probability_added
    from plays
    where is_goal
),

player_games as (
    select
        game_id,
        player_id,
        sum(if(component = 'shooting', probability_added, 0)) as shooting,
        sum(if(component = 'penalties', probability_added, 0)) as penalties,
        sum(if(component = 'goaltending', probability_added, 0)) as goaltending,
        sum(if(component = 'assists', probability_added, 0)) as assists
    from credits
    group by game_id, player_id
)

select
    games.season,
    games.game_type,
    dressed.player_id,
    arg_max(dressed.player_name, games.game_date) as player_name,
    arg_max(dressed.position, games.game_date) as position,
    count(*) filter (where dressed.position != 'G' or player_games.game_id is not null)::integer
        as games_played,
    round(coalesce(sum(player_games.shooting), 0), 6) as shooting_added,
    round(coalesce(sum(player_games.penalties), 0), 6) as penalties_added,
    round(coalesce(sum(player_games.goaltending), 0), 6) as goaltending_added,
    round(coalesce(sum(player_games.assists), 0), 6) as assists_added,
    round(shooting_added + penalties_added + goaltending_added, 6) as win_probability_added
from {{ ref('int_game_player') }} as dressed
inner join {{ ref('dim_game') }} as games using (game_id)
left join player_games using (game_id, player_id)
where games.game_id in (select plays.game_id from plays)
group by games.season, games.game_type, dressed.player_id
having games_played > 0
