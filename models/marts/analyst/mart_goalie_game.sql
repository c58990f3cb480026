{{ config(materialized='by_game') }}

with goalie_records as (
    select
        game_id,
        goalie_id as player_id,
        strength,
        toi_seconds,
        sa as shots_against,
        ga as goals_against,
        ca,
        fa,
        xga,
        xga_flurry
    from {{ ref('int_on_ice') }}
    union all by name
    select
        game_id,
        goalie_id as player_id,
        case
            when is_5v5 then '5v5'
            when strength = 'pp' then 'sh'
            when strength = 'sh' then 'pp'
            else strength
        end as strength,
        (not is_goal)::integer as saves,
        is_high_danger::integer as hd_shots_against,
        (is_high_danger and is_goal)::integer as hd_goals_against
    from {{ ref('mart_shot') }}
    where is_on_goal
    union all by name
    select
        game_id,
        player_id,
        strength,
        goals,
        assists,
        penalty_minutes
    from {{ ref('int_player_game_individual_stats') }}
    where goals > 0 or assists > 0 or penalty_minutes > 0
),

counts as (
    select
        game_id,
        player_id,
        strength,
        {{ sum_columns(get_goalie_columns()) }}
    from ({{ expand_strength_rollups('goalie_records') }})
    group by all
),

-- Exclude a backup goalie who did not play.
goalies as (
    select
        *,
        unnest({{ list_strengths() }}) as strength
    from {{ ref('int_game_participant') }}
    semi join (
        select * from counts
        where toi_seconds > 0 or ca > 0 or goals > 0 or assists > 0
    ) as active_goalies using (game_id, player_id)
    where position = 'G'
),

goalie_games as (
    select
        team_games.game_id,
        team_games.season,
        team_games.game_type,
        team_games.game_date,
        goalies.player_id,
        goalies.player_name,
        goalies.position,
        team_games.team,
        team_games.opponent,
        team_games.is_home,
        goalies.strength,
        team_games.has_shifts,
        team_games.has_xg,
        {{ fill_counts_if_available('counts', get_goalie_columns()) }}
    from goalies
    inner join {{ ref('int_team_game') }} as team_games using (game_id, is_home)
    left join counts using (game_id, player_id, strength)
)

select
    *,
    xga - goals_against as gsax,
    {{ select_goalie_rates(pooled=false) }}
from goalie_games
order by game_id, player_id
